import { expect, test } from "bun:test";
import { join } from "node:path";
import { root } from "../../scripts/compile.ts";
import { resolveProvider } from "../../src/config/providers.ts";
import { countQuota, quotaUse } from "../../src/providers/quota.ts";
import { HOUR } from "../../src/system/clock.ts";
import { createHome } from "../support/homes.ts";
import { testWith } from "../support/programs.ts";
import { startRedis } from "../support/redis.ts";

const glm = resolveProvider("glm", { quota: { limit: 100_000, unit: "prompts", window: 5 * HOUR } });
const useOf = ({ db }) => quotaUse(db, glm.name, glm.quota);

/** Counts prompts one at a time in a process of its own, which syncs now and then as a runner does. */
function countIn({ db }, prompts, url = "") {
  const from = (path) => JSON.stringify(join(root, "src", path));
  const script = `
    import { countQuota } from ${from("providers/quota.ts")};
    import { openDatabase } from ${from("store/database.ts")};
    import { syncShared } from ${from("redis/sync.ts")};
    const db = openDatabase({ path: process.env.DATABASE, waitMs: 170_000 });
    for (let n = 1; n <= ${prompts}; n++) {
      countQuota(db, ${JSON.stringify(glm)}, { prompts: 1 });
      if (n % 100 === 50) await syncShared(db, process.env.URL);
    }`;
  const env = { DATABASE: db.filename, HEKATE_HOME: join(db.filename, ".."), URL: url };
  return Bun.spawn([process.execPath, "-e", script], { env, stderr: "inherit" }).exited;
}

test("32 processes making 1,000 counts each lose none", async () => {
  using home = createHome();
  expect(await Promise.all(Array.from({ length: 32 }, () => countIn(home, 1000)))).toEqual(Array(32).fill(0));
  expect(useOf(home).used).toBe(32_000);
});

testWith("redis-server")("processes of two homes that count and sync at once lose none", async () => {
  await using redis = await startRedis();
  using here = createHome(redis.url);
  using there = createHome(redis.url);
  await Promise.all([here, there, here, there, here].map((home) => countIn(home, 300, redis.url)));

  for (const home of [here, there, here]) await home.sync();
  expect([useOf(here).used, useOf(there).used]).toEqual([1500, 1500]);
});

testWith("redis-server")("two homes share one window, and agree again after Redis hung", async () => {
  await using redis = await startRedis();
  using here = createHome(redis.url);
  using there = createHome(redis.url);
  countQuota(here.db, glm, { prompts: 3 });
  for (const home of [here, there]) await home.sync();

  redis.hang();
  countQuota(there.db, glm, { prompts: 4 });
  expect((await there.trySync()).kind).toBe("away");
  expect([useOf(here).used, useOf(there).used]).toEqual([3, 7]);

  redis.thaw();
  for (const home of [there, here]) await home.sync();
  expect(useOf(here)).toEqual({ used: 7, resetsAt: useOf(there).resetsAt });
});
