import { expect, test } from "bun:test";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createFleet, recorded, watchedFleet } from "../support/fleet.ts";
import { addGitHub } from "../support/github.ts";
import { bash, inTurn } from "../support/model.ts";
import { testWith } from "../support/programs.ts";
import { createSandbox } from "../support/sandbox.ts";
import { writes } from "../support/world.ts";

const always = { remote: { checks: "always", wait: "2m" } };
const onBox = ["--on", "box"];
const noise = () => crypto.getRandomValues(new Uint8Array(60_000));
const ranRemotely = async (world) => (await recorded(world, "check_ran")).some(({ data }) => data.worker);

test("code over the limit does not go to a worker, until the remedy has been taken", async () => {
  await using fleet = await createFleet({
    check: "true",
    config: { remote: { ...always.remote, max_bundle_mb: 0.03 } },
  });
  const { laptop } = fleet;
  const box = await fleet.addWorker("box");
  await laptop.commit({ "noise.bin": noise() });

  expect(await laptop.run({ here: {} })).toMatchObject({
    code: 0,
    notes: [expect.stringContaining("over the limit of 0.03 MB")],
  });
  const epic = await laptop.run({ there: {} }, ...onBox);
  expect(epic).toMatchObject({
    code: 3,
    status: "paused",
    reason: expect.stringContaining("git fetch in the worker's clone"),
  });
  await laptop.quiet();

  await box.git("fetch", "-q", laptop.repo, "main:fetched");
  await laptop.hekate("resume", epic.id);
  expect(await laptop.wait(epic)).toMatchObject({ code: 0, remote: { worker: "box" } });
});

/** A fleet whose laptop has a large bundle to send. `onUpload` is given the size of each of its commands to Redis. */
async function fleetWithBundle(onUpload) {
  const fleet = await watchedFleet({}, (words, name) => name === "laptop" && onUpload(Buffer.concat(words).length));
  await fleet.addWorker("box");
  await fleet.laptop.commit({ "a.bin": noise(), "b.bin": noise(), "c.bin": noise() });
  return fleet;
}

test("code reaches a worker over an uplink of 30 KB a second", async () => {
  await using fleet = await fleetWithBundle((bytes) => Bun.sleep(bytes / 30));
  const { laptop } = fleet;

  const epic = await laptop.begin({ greet: {} }, ...onBox);

  expect(epic.remote).toMatchObject({ worker: "box", taken: true });
  expect((await laptop.wait(epic)).code).toBe(0);
});

test("a link that goes silent in the middle of a bundle is reported as lost, and the code goes once it is back", async () => {
  let wasCut = false;
  await using fleet = await fleetWithBundle((bytes) => {
    if (bytes < 30_000 || wasCut) return;
    wasCut = true;
    fleet.relays.laptop.cut();
  });
  const { laptop, relays } = fleet;

  const epic = await laptop.begin({ greet: {} }, ...onBox);
  expect(epic.stderr).toContain(`the connection to Redis at ${relays.laptop.url} was lost`);

  relays.laptop.mend();
  expect(await laptop.wait(epic)).toMatchObject({ code: 0, remote: { worker: "box" } });
});

test("a result over the limit is never merged in part, and comes once the limit is raised", async () => {
  await using fleet = await createFleet({ config: { remote: { max_bundle_mb: 0.1 } } });
  const { laptop } = fleet;
  await fleet.addWorker("box");
  const large = {
    files: ["data.txt"],
    depends_on: ["small"],
    does: inTurn(bash("head -c 300000 /dev/urandom | base64 > data.txt")),
  };
  const epic = await laptop.run({ small: {}, large }, ...onBox);
  expect(epic).toMatchObject({ status: "complete", remote: { problem: expect.stringContaining("over the limit") } });

  for (const command of ["merge", "try", "diff"])
    expect(await laptop.hekate(command)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("raise [remote] max_bundle_mb"),
    });
  laptop.reconfigure({ remote: {} });
  expect((await laptop.hekate("merge")).code).toBe(0);
  expect((await laptop.fileOn("main", "data.txt")).length).toBeGreaterThan(400_000);
});

testWith("git-lfs")("without the LFS content on the worker, checks and epics stay here and say why", async () => {
  await using fleet = await createFleet({ check: "grep -q real data.bin", config: always });
  const { laptop } = fleet;
  const box = await fleet.addWorker("box");
  await laptop.git("lfs", "install", "--local");
  await laptop.commit({ ".gitattributes": "*.bin filter=lfs diff=lfs merge=lfs -text\n", "data.bin": "real\n" });

  expect((await laptop.run({ first: {} })).notes).toEqual([
    expect.stringContaining("lacks the LFS content of data.bin"),
  ]);
  await box.git("lfs", "install", "--local");
  const epic = await laptop.run({ second: {} }, ...onBox);
  expect(epic).toMatchObject({
    code: 0,
    remote: null,
    stderr: expect.stringMatching(/runs on the machine that it was started on.*LFS/),
  });
  expect(await ranRemotely(laptop)).toBe(false);

  const objectsOf = ({ repo }) => join(repo, ".git", "lfs", "objects");
  cpSync(objectsOf(laptop), objectsOf(box), { recursive: true });
  const adding = await laptop.run({ third: { files: ["new.bin"], does: writes("new.bin") } }, ...onBox);
  expect(adding).toMatchObject({ code: 0, remote: { worker: "box" } });
  expect(await laptop.hekate("merge", adding.id)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("only on box"),
  });
  cpSync(objectsOf(box), objectsOf(laptop), { recursive: true });
  expect((await laptop.hekate("merge", adding.id)).code).toBe(0);
  expect(readFileSync(join(laptop.repo, "new.bin"), "utf8")).toBe("new.bin\n");
});

test("the same goes for a submodule that the worker cannot fetch", async () => {
  await using fleet = await createFleet({ check: "test -f lib/README.md", config: always });
  await using library = await createSandbox();
  const { laptop } = fleet;
  const box = await fleet.addWorker("box");
  await laptop.git("config", "--global", "protocol.file.allow", "always");
  await laptop.git("submodule", "add", "-q", library.repo, "lib");
  await laptop.commit({});

  const epic = await laptop.run({ first: {} }, ...onBox);
  expect(epic).toMatchObject({ code: 0, remote: null });
  expect(epic.notes.join()).toContain("lacks the submodule lib");
  expect(await ranRemotely(laptop)).toBe(false);

  await box.git("config", "--global", "protocol.file.allow", "always");
  expect(await laptop.run({ second: {} }, ...onBox)).toMatchObject({ code: 0, remote: { worker: "box" } });
});

testWith("gh")("`pr` pushes a remote epic from here, and `pr --fix` sends its owner the feedback", async () => {
  await using fleet = await createFleet({ check: "true" });
  const { laptop } = fleet;
  await fleet.addWorker("box");
  const hub = await addGitHub(laptop);
  const epic = await laptop.run({ greet: {} }, ...onBox);
  expect((await laptop.hekate("pr")).code).toBe(0);
  const [{ headRefName, body }] = hub.requests();
  expect(body).toContain("Do greet");

  await hub.push(headRefName, { "suggestion.txt": "a reviewer's\n" });
  hub.set({
    checks: [{ __typename: "StatusContext", context: "ci", state: "FAILURE", targetUrl: "https://ci.example/7" }],
  });
  expect((await laptop.hekate("pr", "--fix")).stdout).toContain("Added");
  expect((await laptop.wait(epic)).code).toBe(0);
  expect((await laptop.hekate("pr")).code).toBe(0);
  expect(await hub.git("diff", "--name-only", "main", headRefName)).toMatch(
    /^ci-\w+\.txt\ngreet\.txt\nsuggestion\.txt$/,
  );
  expect(laptop.requests()).toEqual([]);
});
