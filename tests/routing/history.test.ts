import { expect, test } from "bun:test";
import { featuresOf, KEPT, loadRoutingHistory, recordResult, summaryOf } from "../../src/routing/history.ts";
import { transaction } from "../../src/store/database.ts";
import { DAY, HOUR } from "../../src/system/clock.ts";
import { createHome } from "../support/homes.ts";
import { testWith } from "../support/programs.ts";
import { startRedis } from "../support/redis.ts";

const features = { complexity: 4, kind: "bugfix", tests: true, files: 3 };
const result = (more = {}) => ({
  provider: "glm",
  features,
  first: true,
  success: true,
  durationMs: 1000,
  usd: 0.25,
  ...more,
});

test("tests are involved by kind, by a file's name or by the description", () => {
  const involves = (more) => featuresOf({ complexity: 1, kind: "feature", files: [], description: "", ...more }).tests;
  const testFiles = [
    "tests/a.ts",
    "src/a.test.ts",
    "a_test.go",
    "pkg/test_a.py",
    "spec/a_spec.rb",
    "src/ParserTest.java",
  ];
  expect(testFiles.filter((file) => !involves({ files: [file] }))).toEqual([]);
  expect([involves({ kind: "test" }), involves({ description: "Add it, with unit tests." })]).toEqual([true, true]);
  expect(involves({ files: ["src/latest.ts", "contest/a.ts"], description: "Attest the latest contest" })).toBe(false);
});

test("a result is read back as it was recorded", () => {
  using home = createHome();
  recordResult(home.db, result());
  expect(loadRoutingHistory(home.db).results).toEqual([{ ...result(), at: expect.any(Number) }]);
});

test("the summary's rate counts first attempts, and its mean all of them", () => {
  using home = createHome();
  for (const more of [{}, { success: false }, { first: false, durationMs: 4000 }]) recordResult(home.db, result(more));
  const experience = loadRoutingHistory(home.db);
  expect(summaryOf(experience, "glm")).toEqual({
    attempts: 3,
    firstAttempts: 2,
    successRate: 0.5,
    meanDurationMs: 2000,
  });
  expect(summaryOf(experience, "claude")).toEqual({
    attempts: 0,
    firstAttempts: 0,
    successRate: null,
    meanDurationMs: null,
  });
});

test("only each provider's recent results are kept", () => {
  using home = createHome();
  for (const provider of ["retired", "claude"]) recordResult(home.db, result({ provider }));
  home.db.run("UPDATE results SET at = at - ? WHERE provider = 'retired'", [KEPT.ms + DAY]);
  transaction(home.db, () => {
    for (let n = 0; n < KEPT.results + 5; n++) recordResult(home.db, result({ success: n >= 5 }));
  });
  expect(home.db.query("SELECT provider, count(*), min(success) FROM results GROUP BY provider").values()).toEqual([
    ["claude", 1, 1],
    ["glm", KEPT.results, 1],
  ]);
});

test("a peer's impossible results are left out", () => {
  using home = createHome();
  const sound = [Date.now(), 4, "feature", 0, 1, 1, 1, 1000, 0.5];
  const rows = [sound, sound.with(0, Date.now() + 9 * DAY), sound.with(1, 99), sound.with(8, -1), "junk", null];
  home.db.run("INSERT INTO peerValues VALUES ('routing:glm', 'peer', ?, ?)", [JSON.stringify(rows), Date.now() + HOUR]);
  expect(loadRoutingHistory(home.db).results.map(({ usd }) => usd)).toEqual([0.5]);
});

testWith("redis-server")("two homes learn from each other's results, each counted once", async () => {
  await using redis = await startRedis();
  using here = createHome(redis.url);
  using there = createHome(redis.url);
  recordResult(here.db, result());
  recordResult(there.db, result({ success: false }));
  for (const home of [here, there, here, there]) await home.sync();

  for (const { db } of [here, there])
    expect(summaryOf(loadRoutingHistory(db), "glm")).toMatchObject({ attempts: 2, successRate: 0.5 });
});
