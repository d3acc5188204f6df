import { expect, test } from "bun:test";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { readIfPresent } from "../../src/system/files.ts";
import { createFleet, recorded, SECRET } from "../support/fleet.ts";
import { bash, inTurn, use } from "../support/model.ts";
import { until, writeFiles } from "../support/sandbox.ts";
import { createWorld, gate, perPrompt, put, writes } from "../support/world.ts";

const always = { remote: { checks: "always", wait: "2m" } };

/** Which machine ran each check, in order. */
const placesOf = async (world) => (await recorded(world, "check_ran")).map(({ data }) => data.worker ?? "here");

/** A check that, on a machine with the file `hold` in its home, writes its pid there and waits until that goes. */
const HELD = 'if [ -e "$HOME/hold" ]; then echo $$ > "$HOME/pid"; while [ -e "$HOME/hold" ]; do sleep 0.05; done; fi';
const hold = (machine) => writeFiles(machine.home, { hold: "" });
const release = (machine) => rmSync(join(machine.home, "hold"));
const heldPid = (machine) => until(() => Number(readIfPresent(join(machine.home, "pid"))));

test("checks run on a worker, with unpushed commits and the worker's own `copy` files, and are logged here", async () => {
  const recipe = { check: 'cat unpushed.txt; grep -q worker .env && echo "in $HOME"', copy: [".env"] };
  await using fleet = await createFleet({ recipe, files: { ".gitignore": ".env\n" }, config: always });
  const { laptop } = fleet;
  const box = await fleet.addWorker("box");
  writeFiles(laptop.repo, { ".env": "of the laptop" });
  writeFiles(box.repo, { ".env": "of the worker" });
  await laptop.commit({ "unpushed.txt": "only on the laptop\n" });

  const epic = await laptop.run({ greet: {} });

  expect(epic).toMatchObject({ status: "complete", notes: [], remote: null, tasks: [{ checked: true }] });
  expect(new Set(await placesOf(laptop))).toEqual(new Set(["box"]));
  const { stdout } = await laptop.hekate("logs", "greet");
  expect(stdout).toContain("# on box");
  expect(stdout).toContain(`in ${box.home}`);
  expect((await laptop.status()).remote_workers).toEqual([{ name: "box", checks: 0, epics: 0 }]);
  expect((await box.status()).alerts).toEqual([]);

  expect(await box.stop()).toBe(0);
  expect((await laptop.status()).remote_workers).toEqual([]);
  expect(await box.worktrees()).toEqual([]);
  expect(await box.git("for-each-ref", "--format=%(refname)")).toBe("refs/heads/main");
});

test("with overflow, a check leaves only while this machine's places are taken", async () => {
  await using fleet = await createFleet({
    check: HELD,
    config: { remote: { checks: "overflow" }, checks: { parallel: 1 } },
  });
  const { laptop } = fleet;
  await fleet.addWorker("box");
  await laptop.run({ alone: {} });
  expect(new Set(await placesOf(laptop))).toEqual(new Set(["here"]));

  hold(laptop);
  const blocking = await laptop.begin({ blocking: {} });
  await heldPid(laptop);
  const epic = await laptop.run({ second: {} });
  expect(epic.status).toBe("complete");
  const ofSecond = (await recorded(laptop, "check_ran")).filter((event) => event.epic === epic.id);
  expect(new Set(ofSecond.map(({ data }) => data.worker))).toEqual(new Set(["box"]));
  release(laptop);
  expect((await laptop.wait(blocking)).code).toBe(0);
});

test("an agent's own `hekate check` reaches a worker, although its shell has no secret", async () => {
  await using fleet = await createFleet({ check: 'echo "in $HOME"; env', config: always });
  const box = await fleet.addWorker("box");
  await fleet.laptop.run({ greet: { does: inTurn(put("a.txt"), bash("env; hekate check")) } });

  const { lastResult } = fleet.laptop.requests("greet").at(-1);
  expect(lastResult).toContain("HEKATE_TASK=");
  expect(lastResult).not.toContain("HEKATE_REMOTE_SECRET");
  expect(new Set(await placesOf(fleet.laptop))).toEqual(new Set([box.name]));
});

test("a red from a worker counts only if it is red here too", async () => {
  await using fleet = await createFleet({
    check: 'test ! -e bad.txt && ! test -e "$HOME/broken" -a -e good.txt',
    config: always,
  });
  const { laptop } = fleet;
  const box = await fleet.addWorker("box");
  const mended = await laptop.run({ bad: { does: perPrompt(writes("bad.txt"), inTurn(bash("mv bad.txt fine.txt"))) } });
  expect(mended.task("bad").outcomes).toEqual(["check_failed", "landed"]);
  const reds = (await recorded(laptop, "check_ran")).filter(({ data }) => !data.passed);
  expect(reds.map(({ data }) => data.worker)).toEqual([undefined, undefined]);

  writeFiles(box.home, { broken: "" });
  const epic = await laptop.run({ good: {} });
  expect(epic.task("good").outcomes).toEqual(["landed"]);
  expect(epic.notes).toEqual([expect.stringContaining("failed on box and passed here")]);
});

test.each([
  ["is killed", ({ box }) => box.stop("SIGKILL")],
  ["freezes", ({ box }) => box.child.kill("SIGSTOP")],
  ["loses Redis", ({ fleet }) => fleet.redis.kill()],
  ["finds Redis hung", ({ fleet }) => fleet.redis.hang()],
  ["is stopped twice", ({ box }) => until(() => void box.child.kill() ?? box.child.exitCode !== null)],
])("a check runs here when its worker %s", async (_what, fault) => {
  await using fleet = await createFleet({ check: HELD, config: always });
  const box = await fleet.addWorker("box");
  hold(box);
  const epic = await fleet.laptop.begin({ greet: {} });
  await heldPid(box);
  await fault({ fleet, box });

  expect((await fleet.laptop.wait(epic)).task("greet")).toMatchObject({ outcomes: ["landed"], checked: true });
  expect(new Set(await placesOf(fleet.laptop))).toEqual(new Set(["here"]));
});

test("a check that a worker has only begun runs here from its first command", async () => {
  const recipe = { checks: [{ run: "touch built" }, { run: `${HELD}; test -e built` }] };
  await using fleet = await createFleet({ recipe, config: always });
  const box = await fleet.addWorker("box");
  hold(box);
  const epic = await fleet.laptop.begin({ greet: {} });
  await heldPid(box);
  await fleet.redis.kill();
  expect((await fleet.laptop.wait(epic)).status).toBe("complete");
});

test("a check that no worker takes soon runs here, and a worker that is stopped first finishes its own", async () => {
  await using fleet = await createFleet({ check: HELD, config: always });
  const { laptop } = fleet;
  const box = await fleet.addWorker("box", { args: ["--checks", "1"], env: { HEKATE_TIME_SCALE: "1" } });
  hold(box);
  const first = await laptop.begin({ first: {} });
  await heldPid(box);
  await until(async () => (await laptop.status()).remote_workers[0]?.checks === 1);

  laptop.reconfigure({ remote: { checks: "always", wait: "200ms" } });
  expect((await laptop.run({ second: {} })).status).toBe("complete");
  expect(new Set(await placesOf(laptop))).toEqual(new Set(["here"]));

  const stopped = box.stop();
  await until(() => box.said.includes("Finishing 1 check"));
  release(box);
  expect(await stopped).toBe(0);
  expect((await laptop.wait(first)).code).toBe(0);
  expect((await placesOf(laptop)).filter((place) => place === "box")).toHaveLength(1);
});

test("a check that is no longer wanted is stopped, and one that a killed worker left ends at its restart", async () => {
  await using fleet = await createFleet({ check: HELD, config: always });
  const box = await fleet.addWorker("box");
  hold(box);
  const epic = await fleet.laptop.begin({ greet: {} });
  const unwanted = await heldPid(box);
  await fleet.laptop.hekate("cancel", epic.id);
  await until(() => !box.processes().includes(unwanted));

  rmSync(join(box.home, "pid"));
  await fleet.laptop.begin({ other: {} });
  const orphan = await heldPid(box);
  await box.stop("SIGKILL");
  expect(box.processes()).toContain(orphan);
  await box.serve();
  expect(box.processes()).not.toContain(orphan);
});

test("a prefetch on a worker stops when its agent edits on, and a tree that is red there is not sent again", async () => {
  const check = `if [ -e draft.txt ]; then ${HELD}; fi; if [ -e red.txt ]; then echo >> "$HOME/reds"; exit 1; fi`;
  await using fleet = await createFleet({ check, config: { checks: { parallel: 1 } } });
  const { laptop } = fleet;
  // With the laptop's one place taken, a prefetch can only go to the worker.
  hold(laptop);
  await laptop.begin({ blocking: {} }, "--check", HELD);
  await heldPid(laptop);
  laptop.reconfigure({ ...always, review: { enabled: false, prefetch: true } });
  const box = await fleet.addWorker("box");
  hold(box);
  const [drafted, red] = [gate(), gate()];
  const write = (file_path) => use("Write", { file_path, content: "\n" });
  const steps = [
    write("draft.txt"),
    drafted.before(bash("rm draft.txt")),
    write("red.txt"),
    red.before(bash("hekate check; rm red.txt")),
  ];
  const epic = await laptop.begin({ greet: { does: inTurn(...steps, put("greet.txt")) } });

  const draft = await heldPid(box);
  drafted.open();
  await until(() => existsSync(join(box.home, "reds")) && !box.processes().includes(draft));
  release(box);
  release(laptop);
  await until(() => existsSync(join(laptop.home, "reds")));
  red.open();
  expect((await laptop.wait(epic)).task("greet").outcomes).toEqual(["landed"]);
  expect(readFileSync(join(box.home, "reds"), "utf8")).toBe("\n");
});

test("one worker shares its places among its clones, and takes nothing for another repository", async () => {
  await using fleet = await createFleet({ check: "true", config: always });
  await using stranger = await createWorld({
    check: "true # of another project",
    env: { HEKATE_REMOTE_SECRET: SECRET },
    config: { ...always, redis: { url: fleet.redis.url } },
  });
  const box = await fleet.addWorker("box");
  await stranger.run({ first: {} });
  expect(new Set(await placesOf(stranger))).toEqual(new Set(["here"]));

  await box.stop();
  await box.git("clone", "-q", stranger.repo, join(box.dir, "second"));
  await box.serve("--repo=second", "--checks", "1");
  await Promise.all([stranger.run({ second: {} }), fleet.laptop.run({ third: {} })]);
  expect((await placesOf(stranger)).at(-1)).toBe("box");
  expect(new Set(await placesOf(fleet.laptop))).toEqual(new Set(["box"]));
});

test.each([
  ["no [remote] table", { check: "true" }, () => ({})],
  ["an exclusive check", { check: "true", exclusive: true }, () => always],
  ["remote = false", { check: "true" }, (repo) => ({ ...always, repos: { [repo]: { remote: false } } })],
])("with %s, nothing is queued", async (_what, recipe, tables) => {
  await using fleet = await createFleet({ recipe });
  fleet.laptop.reconfigure(tables(fleet.laptop.repo));
  await fleet.addWorker("box");
  expect((await fleet.laptop.run({ greet: {} })).status).toBe("complete");
  expect((await fleet.redis.keys()).filter((key) => /^hekate:jobs:.*:id$/.test(key))).toEqual([]);
});
