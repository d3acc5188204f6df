import { expect } from "bun:test";
import { pushBatch } from "../../src/redis/push.ts";
import { transaction } from "../../src/store/database.ts";
import { DAY, HOUR, SECOND } from "../../src/system/clock.ts";
import { createHome, syncUntil } from "../support/homes.ts";
import { testWith } from "../support/programs.ts";
import { startRedis } from "../support/redis.ts";

const test = testWith("redis-server");
const QUOTA = "quota:glm:prompts";

async function twoHomes() {
  const redis = await startRedis();
  const [here, there] = [createHome(redis.url), createHome(redis.url)];
  return {
    redis,
    here,
    there,
    async exchange() {
      for (const home of [here, there, here]) await home.sync();
    },
    async [Symbol.asyncDispose]() {
      for (const home of [here, there]) home[Symbol.dispose]();
      await redis[Symbol.asyncDispose]();
    },
  };
}

const shareLessons = (home, total) =>
  transaction(home.db, () => {
    for (let n = 0; n < total; n++) home.share(`lesson:repo:${n}`, { fix: `run step ${n}` });
  });
const ownField = async (redis) => (await redis.call("HKEYS", `hekate:${QUOTA}`))[0];

test("each home hears the other's total and not its own", async () => {
  await using pair = await twoHomes();
  pair.here.share(QUOTA, 3);
  pair.there.share(QUOTA, 4);
  await pair.exchange();

  expect([pair.here.heard(QUOTA), pair.there.heard(QUOTA)]).toEqual([[4], [3]]);
  expect(await pair.redis.call("HLEN", `hekate:${QUOTA}`)).toBe(2);
});

test("every key is under hekate: and expires, a hash with its longest-lived field", async () => {
  await using pair = await twoHomes();
  const { redis, here, there } = pair;
  here.share(QUOTA, 1, DAY);
  there.share(QUOTA, 2, HOUR);
  here.share("agent:epic.task", { pid: 1 }, 30 * SECOND);
  here.share("lesson:repo:1", "ünïcode ✓", Infinity);
  await pair.exchange();

  for (const key of await redis.keys()) {
    expect(key).toStartWith("hekate:");
    expect(await redis.call("PTTL", key)).toBeGreaterThan(0);
  }
  expect(await redis.call("PTTL", `hekate:${QUOTA}`)).toBeGreaterThan(2 * HOUR);
  expect(await redis.call("PTTL", "hekate:agent:epic.task")).toBeLessThanOrEqual(30 * SECOND);
  expect(there.heard("lesson:")).toEqual(["ünïcode ✓"]);
  expect(await redis.call("INFO", "commandstats")).not.toContain("cmdstat_keys");
});

test("a session's task is a plain string", async () => {
  await using pair = await twoHomes();
  pair.here.share("session:abc:task_id", "login-3f2a.tokens");
  await pair.exchange();

  expect(await pair.redis.call("GET", "hekate:session:abc:task_id")).toBe("login-3f2a.tokens");
  expect(await pair.redis.call("PTTL", "hekate:session:abc:task_id")).toBeGreaterThan(0);
  expect(pair.there.heard("session:")).toEqual(["login-3f2a.tokens"]);
});

test("a withdrawn value leaves Redis and the other homes", async () => {
  await using pair = await twoHomes();
  const keys = ["agent:epic.task", "session:abc:task_id"];
  for (const key of keys) pair.here.share(key, "x");
  await pair.exchange();
  expect(pair.there.heard("")).toHaveLength(2);

  for (const key of keys) pair.here.share(key, "x", -Infinity);
  await pair.exchange();
  expect(pair.there.heard("")).toEqual([]);
  expect(await pair.redis.call("EXISTS", ...keys.map((key) => `hekate:${key}`))).toBe(0);
});

test("of 10,000 values, only the changed one is pushed and pulled", async () => {
  await using pair = await twoHomes();
  const { redis, here, there } = pair;
  shareLessons(here, 10_000);
  await syncUntil([here, there], () => there.heard("lesson:").length === 10_000);

  await redis.call("CONFIG", "RESETSTAT");
  here.share("lesson:repo:7", "new");
  await pair.exchange();
  const stats = await redis.call("INFO", "commandstats");
  expect(stats).toContain("cmdstat_hset:calls=1,");
  expect(Number(/cmdstat_hget:calls=(\d+)/.exec(stats)[1])).toBeLessThan(5);
  expect(there.heard("lesson:")).toContain("new");
});

const LOSSES = {
  "restarts empty": (redis) => redis.restart(),
  "is flushed": (redis) => redis.call("FLUSHALL"),
  "evicts every key": async (redis) => {
    await redis.call("CONFIG", "SET", "maxmemory-policy", "allkeys-random", "maxmemory", "1");
    while ((await redis.call("DBSIZE")) > 0);
    await redis.makeRoom();
  },
  "loses the values alone": async (redis) =>
    redis.call("DEL", ...(await redis.keys()).filter((key) => /:(lesson|quota):/.test(key))),
  "loses the lists of changes alone": async (redis) =>
    redis.call("DEL", ...(await redis.keys()).filter((key) => /:(changes|homes)/.test(key))),
  "has every key replaced by another type": async (redis) =>
    redis.call("MSET", ...(await redis.keys()).flatMap((key) => [key, "junk"])),
};

for (const [loss, inflict] of Object.entries(LOSSES)) {
  test(`a new home hears everything after Redis ${loss}`, async () => {
    await using pair = await twoHomes();
    const { redis, here, there } = pair;
    shareLessons(here, 600);
    here.share(QUOTA, 5);
    await syncUntil([here, there], () => there.heard(QUOTA).length > 0);

    await inflict(redis);
    await there.sync();
    expect(there.heard(QUOTA)).toEqual([5]);
    using newcomer = createHome(redis.url);
    await syncUntil([here, newcomer], () => newcomer.heard("").length === 601);
    expect(newcomer.heard(QUOTA)).toEqual([5]);
  });
}

test("a Redis that restarts from an old snapshot is brought up to date", async () => {
  await using pair = await twoHomes();
  pair.here.share(QUOTA, 1);
  await pair.here.sync();
  await pair.redis.call("SAVE");
  pair.here.share(QUOTA, 2);
  await pair.here.sync();

  await pair.redis.restart();
  await pair.exchange();
  expect(pair.there.heard(QUOTA)).toEqual([2]);
});

test("a full Redis is still read, and is written to once it has room", async () => {
  await using pair = await twoHomes();
  const { redis, here, there } = pair;
  there.share(QUOTA, 4);
  await there.sync();
  await redis.fill();
  here.share(QUOTA, 3);

  expect(await here.failure()).toContain("it is full");
  expect(here.heard(QUOTA)).toEqual([4]);
  await redis.makeRoom();
  await pair.exchange();
  expect(there.heard(QUOTA)).toEqual([3]);
});

test("a push that Redis applies late does not undo a newer one", async () => {
  await using pair = await twoHomes();
  const { redis, here, there } = pair;
  here.share(QUOTA, 1);
  await here.sync();
  const home = await ownField(redis);
  const head = Number(await redis.call("ZSCORE", `hekate:changes:${home}`, QUOTA));

  here.share(QUOTA, 2);
  let held = [];
  const delaying = {
    async eval(...command) {
      held = command;
      return "0";
    },
  };
  await pushBatch({ db: here.db, redis: delaying, home, skewMs: 0 }, head);
  here.share(QUOTA, 3);
  await here.sync();
  await redis.call("EVAL", ...held);

  await there.sync();
  expect(there.heard(QUOTA)).toEqual([3]);
});

test("syncs that run at once leave the newest value", async () => {
  await using pair = await twoHomes();
  const syncs = [];
  for (let used = 1; used <= 12; used++) {
    pair.here.share(QUOTA, used);
    syncs.push(pair.here.trySync(), pair.there.trySync());
    await pair.redis.call("PING");
  }
  await Promise.all(syncs);
  await pair.exchange();
  expect(pair.there.heard(QUOTA)).toEqual([12]);
});

test("a copy of a home is another home", async () => {
  await using pair = await twoHomes();
  const { redis, here, there } = pair;
  using copy = createHome(redis.url, (path) => here.db.run("VACUUM INTO ?", [path]));
  here.share(QUOTA, 1);
  copy.share(QUOTA, 2);
  for (const home of [here, copy, there]) await home.sync();
  expect(there.heard(QUOTA).sort()).toEqual([1, 2]);
});

const JUNK = {
  "is no JSON": "{",
  "has another shape": "[1]",
  "has no value": '{"expiresAt":9e12}',
  "is nested without end": `{"expiresAt":9e12,"value":${"[".repeat(200_000)}${"]".repeat(200_000)}}`,
  "is huge": `{"expiresAt":9e12,"value":"${"x".repeat(3_000_000)}"}`,
};

test("a field that cannot be read is left out, and its home writes it again", async () => {
  await using pair = await twoHomes();
  const { redis, here, there } = pair;
  here.share(QUOTA, 1);
  for (const name of Object.keys(JUNK)) here.share(`health:${name}`, "ready");
  await here.sync();
  const home = await ownField(redis);
  for (const [name, junk] of Object.entries(JUNK)) await redis.call("HSET", `hekate:health:${name}`, home, junk);

  await syncUntil([there], () => there.heard(QUOTA).length > 0);
  expect(there.heard("")).toEqual([1]);
  await syncUntil([here, there], () => there.heard("health:").length === 5);
});

for (const score of ["inf", "9000000000000000", "1e300"]) {
  test(`a revision of ${score} in Redis hides no later change`, async () => {
    await using pair = await twoHomes();
    const { redis, here, there } = pair;
    here.share(QUOTA, 1);
    await here.sync();
    await redis.call("ZADD", `hekate:changes:${await ownField(redis)}`, score, "junk");
    await there.sync();

    here.share(QUOTA, 2);
    await pair.exchange();
    expect(there.heard(QUOTA)).toEqual([2]);
  });
}

test("a list of changes does not grow with keys that were pruned", async () => {
  await using pair = await twoHomes();
  const { redis, here } = pair;
  shareLessons(here, 600);
  here.share(QUOTA, 1);
  const home = await syncUntil([here], () => ownField(redis));

  here.db.run("UPDATE ownValues SET expiresAt = 0 WHERE key LIKE 'lesson:%'");
  await here.sync();
  expect(await redis.call("ZRANGE", `hekate:changes:${home}`, 0, -1)).toEqual([QUOTA]);
});
