import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/compile.ts";
import { createFleet, recorded, SECRET } from "../support/fleet.ts";
import { testWith } from "../support/programs.ts";
import { startRedis } from "../support/redis.ts";
import { writeFiles } from "../support/sandbox.ts";
import { writes } from "../support/world.ts";

const findingsOf = async (world, ...flags) => {
  const { json } = await world.hekate("doctor", "--json", ...flags);
  return json.checks.filter(({ part }) => part === "remote").map(({ status, detail }) => `${status}: ${detail}`);
};

test("the documented Redis user can do it all, and doctor tries the whole way", async () => {
  const rule = /^ACL SETUSER .*/m.exec(readFileSync(join(root, "docs", "redis.md"), "utf8"))[0];
  async function through(_name, redis) {
    await redis.call(...rule.split(" "));
    return `redis://team:password@127.0.0.1:${redis.port}/2`;
  }
  await using fleet = await createFleet({
    check: "true",
    through,
    config: { remote: { checks: "always", wait: "2m" } },
  });
  const { laptop, redis } = fleet;
  expect(await findingsOf(laptop, "--quick")).toEqual(["ok: Redis evicts no keys", "broken: no worker is there"]);

  await fleet.addWorker("box");
  await laptop.commit({ "unpushed.txt": "\n" });
  expect(await findingsOf(laptop)).toEqual([
    "ok: Redis evicts no keys",
    expect.stringMatching(/^ok: box \(Hekate .*\) answers, and runs epics on .*glm/),
    "ok: box checked out HEAD and ran a trial check",
  ]);
  await laptop.run({ here: {} });
  expect((await recorded(laptop, "check_ran")).filter(({ data }) => !data.worker)).toEqual([]);
  // This user's password is also the task's id, and must not be masked on the way.
  expect(
    (await laptop.run({ password: { files: ["a.txt"], does: writes("a.txt") } }, "--on", "box")).task("password").stage,
  ).toBe("landed");
  expect(await redis.call("ACL", "LOG")).toEqual([]);
  expect(await redis.keys(0)).toEqual([]);

  await redis.call("CONFIG", "SET", "maxmemory-policy", "allkeys-lru");
  expect((await findingsOf(laptop, "--quick"))[0]).toStartWith("broken: Redis's eviction policy is allkeys-lru");
  await redis.call("ACL", "SETUSER", "team", "-info");
  expect((await findingsOf(laptop, "--quick"))[0]).toStartWith("note: Redis does not tell its eviction policy");
});

testWith("openssl")("a single task and its check both travel over TLS", async () => {
  await using secure = await startRedis({ tls: true, password: "p@ss:word" });
  const env = { NODE_EXTRA_CA_CERTS: secure.certificate };
  await using fleet = await createFleet({
    check: "true",
    env,
    through: () => secure.url,
    config: { remote: { checks: "always", wait: "2m" } },
  });
  const { laptop } = fleet;
  const box = await fleet.addWorker("box", { env });

  expect((await laptop.hekate("run", "--single", "greet", "--on", "any", "--json")).json.status).toBe("complete");
  expect(box.requests("greet")).not.toBeEmpty();
  await laptop.run({ wave: {} });
  expect(box.said).toContain("passed: true");
});

test("a worker starts before Redis does, and serves once that is there", async () => {
  await using fleet = await createFleet();
  const box = await fleet.addMachine("box", { env: { HEKATE_REMOTE_SECRET: "" } });
  writeFiles(box.state, { "keys/remote-secret": `\ufeff${SECRET}\r\n` });
  await fleet.redis.kill();
  await box.serve();
  expect(box.said).toContain("the connection was refused");
  const epic = await fleet.laptop.begin({ greet: {} }, "--on", "box");
  expect(epic.reason).toContain("Redis cannot be reached");

  await fleet.redis.restart();
  expect(await fleet.laptop.wait(epic)).toMatchObject({ code: 0, remote: { worker: "box" } });
  expect(box.said).toContain("Redis is back");
});

test("what cannot work is refused with its remedy, and nothing is started", async () => {
  await using fleet = await createFleet();
  const { laptop } = fleet;
  await fleet.addWorker("box");
  const noSecret = { env: { HEKATE_REMOTE_SECRET: "" } };
  await laptop.git("clone", "-q", ".", "../twin");
  const slips = [
    [["worker"], "--repo is missing"],
    [["worker", "--repo", "missing"], "is not a git repository with a commit"],
    [["worker", "--repo", ".", "--repo", "../twin"], "are clones of one repository"],
    [["worker", "--repo", ".", "--name", "any"], "cannot be a worker's name"],
    [["worker", "--repo", ".", "--name", "Box"], "another worker is called box"],
    [["worker", "--repo", ".", "--checks", "many"], "--checks must be a number"],
    [["worker", "--repo", ".", noSecret], "openssl rand"],
    [["worker", "--repo", ".", { env: { HEKATE_ROLE: "agent" } }], "an agent cannot"],
    [["run", "greet", "--on", "box", noSecret], "HEKATE_REMOTE_SECRET is not set"],
    [["run", "greet", "--on", "two words"], "--on must be a worker's name"],
    [["run", "--beads", "app-1", "--on", "box"], "stays with its issues"],
  ];
  for (const [args, words] of slips)
    expect(await laptop.hekate(...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(words) });
  expect((await laptop.status()).epics).toEqual([]);

  const second = await fleet.addWorker("second");
  expect((await second.hekate("worker", "--repo", ".")).stderr).toContain("another hekate worker is using");
  expect((await second.hekate("uninstall", "--purge")).stderr).toContain("stop it first");
  laptop.reconfigure({ redis: {}, remote: { checks: "overflow" } });
  expect((await laptop.hekate("run", "greet", "--on", "box")).stderr).toContain("set [redis] url");
  expect((await laptop.run({ greet: {} })).notes.join()).toContain("[remote] checks has no effect");
});
