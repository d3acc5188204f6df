import { expect, test } from "bun:test";
import { join } from "node:path";
import { Queue } from "bullmq";
import * as v from "valibot";
import { call, callWorker } from "../../src/remote/call.ts";
import { linkTo } from "../../src/remote/link.ts";
import { readWorkers } from "../../src/remote/presence.ts";
import { PROTOCOL, QUEUE_PREFIX, queueOf } from "../../src/remote/protocol.ts";
import { sealerFor } from "../../src/remote/seal.ts";
import { messageOf, orUndefined } from "../../src/system/errors.ts";
import { readIfPresent } from "../../src/system/files.ts";
import { createFleet, recorded, SECRET, watchedFleet } from "../support/fleet.ts";
import { loseWrite } from "../support/redis-relay.ts";
import { until, writeFiles } from "../support/sandbox.ts";
import { keyOf, writes } from "../support/world.ts";

const always = { remote: { checks: "always", wait: "2m" } };
const onBox = ["--on", "box"];
const COUNTED = 'echo ran >> "$HOME/runs"';
const runsOn = (machine) => (readIfPresent(join(machine.home, "runs")) ?? "").split("\n").length - 1;
const isPart = ([command, key], suffix) => String(command) === "set" && String(key).endsWith(suffix);

/** This process's own link to the fleet's Redis. */
async function linkOf({ redis }) {
  const link = await linkTo({ url: redis.url, secret: SECRET });
  return { ...link, [Symbol.dispose]: () => link.redis.disconnect() };
}

test("Redis sees no code, command or output, and not even a sealed message holds a key or a `copy` file", async () => {
  const sent = [];
  const recipe = { check: "echo a-marked-output", copy: [".env"] };
  await using fleet = await watchedFleet(
    { recipe, files: { ".gitignore": ".env\n" }, config: always },
    (words) => void sent.push(words),
  );
  const { laptop } = fleet;
  const box = await fleet.addWorker("box");
  writeFiles(laptop.repo, { ".env": "a-marked-setting" });
  await laptop.commit({ "code.txt": "a-marked-line\n" });
  const task = { description: `a-marked-description with ${keyOf("glm")}`, does: writes("work.txt", "a-marked-work") };
  await laptop.run({ here: task });
  const epic = await laptop.run({ there: task }, ...onBox);
  expect(await laptop.fileOn(epic.branch, "work.txt")).toBe("a-marked-work");

  expect(Buffer.concat(sent.flat()).toString("latin1")).not.toMatch(/a-marked|dummy-key|dummy-secret/);
  const sealer = sealerFor(SECRET);
  const parts = sent.filter(([command, key]) => String(command) === "set" && /:(caller|worker):\d+$/.test(String(key)));
  const opened = parts.map(([, key, sealed]) => sealer.open(String(key), sealed).subarray(1));
  const texts = opened.map((bytes) => Buffer.from(orUndefined(() => Bun.gunzipSync(bytes)) ?? bytes).toString()).join();
  expect(texts).toContain("a-marked-description with [redacted]");
  expect(texts).not.toMatch(/a-marked-setting|dummy-key|dummy-secret/);
  const objects = await box.git("cat-file", "--batch-all-objects", "--batch");
  expect(objects).toContain("a-marked-line");
  expect(objects).not.toContain("a-marked-setting");

  await box.stop();
  const lasting = [];
  for (const key of await fleet.redis.keys()) if ((await fleet.redis.call("PTTL", key)) === -1) lasting.push(key);
  expect(lasting.filter((key) => !/^hekate:jobs:[\w-]+:(meta|id|events|marker|pc)$/.test(key))).toEqual([]);
});

test.each([
  ["bundle", (words, name) => name === "laptop" && isPart(words, ":caller:4")],
  ["result", (words, name) => name === "box" && isPart(words, ":worker:1")],
])("an altered %s is dropped and reported, and the check runs here", async (what, isTarget) => {
  await using fleet = await watchedFleet({ check: COUNTED, config: always }, (words, name) => {
    if (isTarget(words, name)) words[2][20] ^= 1;
  });
  const box = await fleet.addWorker("box");
  const epic = await fleet.laptop.run({ greet: {} });

  expect(epic).toMatchObject({ status: "complete", notes: [expect.stringContaining("altered, forged")] });
  expect((await recorded(fleet.laptop, "check_ran")).filter(({ data }) => data.worker)).toEqual([]);
  expect(await recorded(what === "bundle" ? box : fleet.laptop, "remote_message_dropped")).not.toBeEmpty();
  if (what === "bundle") expect(runsOn(box)).toBe(0);
});

test.each([
  ["bundle", (words, name) => name === "laptop" && isPart(words, ":caller:4")],
  ["list of commits", (words, name) => name === "box" && isPart(words, ":worker:0")],
])(
  "nobody waits for a %s that Redis has evicted: the check runs here, and the cause is recorded",
  async (_what, isTarget) => {
    await using fleet = await watchedFleet({ check: COUNTED, config: always }, (words, name) => {
      if (isTarget(words, name)) loseWrite(words);
    });
    const box = await fleet.addWorker("box");

    expect((await fleet.laptop.run({ greet: {} })).status).toBe("complete");
    expect(runsOn(box)).toBe(0);
    const [failure] = await recorded(fleet.laptop, "remote_check_failed");
    expect(failure.data.reason).toContain("Redis evicted a message");
  },
);

test("the pass of one tree cannot be passed off as another's", async () => {
  let firstPass = null;
  await using fleet = await watchedFleet(
    { check: "test ! -e bad.txt", config: { ...always, agents: { attempts: 1 } } },
    async (words, name) => {
      if (name !== "box" || !isPart(words, ":worker:1")) return;
      firstPass ??= Buffer.from(words[2]);
      await fleet.redis.call("SET", String(words[1]), firstPass);
      if (!firstPass.equals(words[2])) loseWrite(words);
    },
  );
  await fleet.addWorker("box");
  const epic = await fleet.laptop.run({ bad: {} });

  expect(epic.task("bad").outcomes).toEqual(["check_failed"]);
  expect(await recorded(fleet.laptop, "remote_message_dropped")).not.toBeEmpty();
});

test("a forged job runs nothing, and neither does a replay of all that a caller ever wrote", async () => {
  const written = [];
  await using fleet = await watchedFleet({ check: COUNTED, config: always }, (words, name) => {
    if (
      name === "laptop" &&
      words.some((word) => /^hekate:(jobs|remote:call):/.test(String(word))) &&
      !/^(del|m?get)/.test(String(words[0]))
    )
      written.push(words.map((word) => Buffer.from(word)));
  });
  const box = await fleet.addWorker("box");
  await fleet.laptop.run({ greet: {} });
  const runs = runsOn(box);
  expect(runs).toBeGreaterThan(0);

  // A new process on an empty Redis remembers nothing of the first time.
  await box.stop();
  await fleet.redis.call("FLUSHALL");
  await box.serve();
  for (const [command, ...words] of written.splice(0)) await fleet.redis.call(String(command), ...words);
  await until(() => box.said.includes("was replayed"));

  using link = await linkOf(fleet);
  const { workers } = await readWorkers(link);
  const { queue: name } = workers[0].repositories[0];
  const queue = new Queue(name, { connection: link.redis, prefix: QUEUE_PREFIX });
  const ticket = Buffer.from(JSON.stringify({ protocol: PROTOCOL, version: "0", host: "x", request: {} }));
  await queue.add("call", sealerFor("a guess").seal(`${name}:forged`, ticket).toString("base64"), { jobId: "forged" });
  await until(() => box.said.includes("altered, forged"));
  expect(runsOn(box)).toBe(runs);
});

test("a job that its caller withdraws just as a worker takes it does nothing, and is not reported", async () => {
  const withdrawn = new AbortController();
  let isArmed = false;
  await using fleet = await watchedFleet({ config: { planner: { approve: true } } }, (words) => {
    if (isArmed && isPart(words, ":taken")) withdrawn.abort();
  });
  const box = await fleet.addWorker("box");
  const epic = await fleet.laptop.begin({ greet: {} }, ...onBox);
  await fleet.laptop.quiet();
  using link = await linkOf(fleet);
  const [{ home }] = (await readWorkers(link)).workers;

  isArmed = true;
  const request = { kind: "action", epic: epic.id, name: "cancel", input: { epic: epic.id }, commits: [] };
  await expect(call(link, queueOf(home), request, { signal: withdrawn.signal })).rejects.toThrow();
  await box.stop();
  expect((await box.epic(epic)).status).toBe("proposed");
  expect(box.said).not.toContain("dropped");
});

test("machines with different secrets do no work for each other, and say why", async () => {
  await using fleet = await createFleet({ check: COUNTED, config: always });
  const box = await fleet.addWorker("box", { env: { HEKATE_REMOTE_SECRET: "short" } });
  expect(box.said).toContain("the secret is short");
  expect(await fleet.laptop.run({ greet: {} })).toMatchObject({
    code: 0,
    notes: [expect.stringContaining("another HEKATE_REMOTE_SECRET")],
  });
  expect((await fleet.laptop.begin({ wave: {} }, ...onBox)).reason).toContain(
    "1 worker has another HEKATE_REMOTE_SECRET",
  );
  expect(runsOn(box)).toBe(0);
});

/** A fleet whose worker's entry reads as another release or another machine would write it. `disguise` holds the changes. */
async function fleetWithOther(disguise) {
  const sealer = sealerFor(SECRET);
  const fleet = await watchedFleet({ check: COUNTED, config: always }, async (words) => {
    const [command, key, home, entry] = words;
    if (`${command} ${key}` !== "hset hekate:remote:workers") return;
    const place = `${key}:${home}:${entry.readDoubleBE()}`;
    const changed = { ...JSON.parse(sealer.open(place, entry.subarray(8)).toString()), ...disguise };
    const sealed = sealer.seal(place, Buffer.from(JSON.stringify(changed)));
    await fleet.redis.call("HSET", String(key), String(home), Buffer.concat([entry.subarray(0, 8), sealed]));
    loseWrite(words);
  });
  return { ...fleet, disguise, box: await fleet.addWorker("box") };
}

test("a worker on another platform gets checks only when the user allows it, and epics when they name it", async () => {
  const platform = process.platform === "linux" ? "darwin-arm64" : "linux-x64";
  await using fleet = await fleetWithOther({ platform });
  const { laptop, box } = fleet;
  expect((await laptop.run({ first: {} })).notes).toEqual([
    expect.stringContaining(`[remote] platforms = ["${platform}"]`),
  ]);
  const unplaced = await laptop.begin({ second: {} }, "--on", "any");
  expect(unplaced.reason).toContain(`box is ${platform}`);
  expect(runsOn(box)).toBe(0);

  await laptop.hekate("resume", unplaced.id, ...onBox);
  expect(await laptop.wait(unplaced)).toMatchObject({ code: 0, remote: { worker: "box" } });
  laptop.reconfigure({ remote: { ...always.remote, platforms: [platform] } });
  const runs = runsOn(box);
  await until(async () => (await laptop.run({ third: {} })) && runsOn(box) > runs);
});

test("a worker of another release is named as such, and used as long as the protocol is the same", async () => {
  await using fleet = await fleetWithOther({ version: "9.0.0" });
  const { laptop } = fleet;
  expect((await laptop.status()).remote_workers).toMatchObject([{ name: "box", version: "9.0.0" }]);
  expect(await laptop.run({ first: {} }, ...onBox)).toMatchObject({
    code: 0,
    notes: [expect.stringContaining("Hekate 9.0.0")],
  });

  fleet.disguise.protocol = PROTOCOL + 1;
  using link = await linkOf(fleet);
  await until(async () => (await readWorkers(link)).workers[0].protocol > PROTOCOL);
  expect(await laptop.run({ second: {} }, ...onBox)).toMatchObject({
    code: 3,
    reason: expect.stringContaining("install the same release"),
  });
  expect((await laptop.run({ third: {} })).notes).toEqual([expect.stringContaining("box runs Hekate 9.0.0")]);
});

test("a worker refuses what it cannot read, and what is not its own to do", async () => {
  await using fleet = await createFleet({ config: { planner: { approve: true } } });
  const box = await fleet.addWorker("box", { config: { planner: { approve: true } } });
  const [sent, own] = [await fleet.laptop.begin({ one: {} }, ...onBox), await box.begin({ two: {} })];
  using link = await linkOf(fleet);
  const [worker] = (await readWorkers(link)).workers;
  async function refusalOf(request, ...messages) {
    await using channel = await callWorker(link, worker, request);
    for (const message of messages) await channel.send(message);
    return await channel.receive(v.unknown()).catch(messageOf);
  }
  const action = (epic, name, input) => refusalOf({ kind: "action", epic: epic.id, name, input, commits: [] });
  const claim = {
    kind: "claim",
    epic: "new",
    repository: worker.repositories[0],
    base: sent.base,
    providerLimit: null,
    format: 1,
  };

  expect(await refusalOf({ kind: "of a later release" })).toContain("cannot read this request");
  expect(await refusalOf({ ...claim, format: 99 }, [])).toContain("cannot read the epic of a newer release");
  expect(await refusalOf({ ...claim, repository: { root: "other", origin: null } }, [])).toContain("no clone");
  expect(await refusalOf({ ...claim, kind: "grant", home: "another" })).toContain("granted to another worker");
  expect(await action(sent, "merge", { epic: sent.id })).toContain("has no action merge");
  expect(await action(sent, "pause", { epic: sent.id, later: true })).toStartWith("later: ");
  expect(await action(own, "cancel", { epic: own.id })).toBe(`box does not have ${own.id}`);
  expect(await action(sent, "cancel", { epic: own.id })).toContain("is not about");
  expect((await box.status()).epics.map(({ status }) => status)).toEqual(["proposed", "proposed"]);
});
