import { expect, test } from "bun:test";
import fc from "fast-check";
import { simulate } from "../../bench/routing/simulation.ts";
import { BANDS_ARE_RIGHT, WORLDS } from "../../bench/routing/worlds.ts";
import { resolveProviders } from "../../src/config/providers.ts";
import { nearestBand } from "../../src/routing/bands.ts";
import { estimateCost } from "../../src/routing/forecast.ts";
import { NO_HISTORY } from "../../src/routing/history.ts";
import { chooseProvider, routeFor } from "../../src/routing/router.ts";
import { KINDS } from "../../src/routing/success-model.ts";
import { DAY } from "../../src/system/clock.ts";

const PRESETS = resolveProviders({ deepseek: {}, glm: {}, openrouter: {}, claude: { model: "opus" } });
const named = (name) => PRESETS.find((provider) => provider.name === name);
const task = (complexity, more = {}) => ({ complexity, kind: "feature", tests: false, files: 2, ...more });
const resultOf = (provider, features, success, more = {}) => ({
  at: 0,
  provider,
  features,
  first: true,
  success,
  durationMs: 1,
  usd: 0,
  ...more,
});
const repeat = (times, ...result) => Array.from({ length: times }, () => resultOf(...result));
const after = (...results) => ({ results: results.flat(), now: 0 });
const routeOf = (features, experience) => routeFor(features, PRESETS, experience).provider.name;
const SEEDS = Array.from({ length: 400 }, (_, n) => `epic.task-${n}`);
const choicesOf = (features, experience) =>
  SEEDS.map((seed) => chooseProvider(features, PRESETS, experience, seed).provider.name);

const level = fc.integer({ min: 1, max: 10 });
const anyTask = fc.record({
  complexity: level,
  kind: fc.constantFrom(...KINDS),
  tests: fc.boolean(),
  files: fc.nat(200),
});
const anyProviders = fc
  .array(fc.record({ band: fc.option(fc.tuple(level, level)), max: level, price: fc.nat(30) }), {
    minLength: 1,
    maxLength: 5,
  })
  .map((drawn) => {
    const table = ({ band, max, price }) => ({
      base_url: "http://127.0.0.1:9",
      auth: "none",
      model: "m",
      complexity: band?.toSorted((a, b) => a - b),
      max_complexity: max,
      price: { input: price, cached: price, output: price },
    });
    return resolveProviders(Object.fromEntries(drawn.map((one, index) => [`p${index}`, table(one)])));
  });
const anyHistory = fc
  .array(fc.tuple(fc.constantFrom(...PRESETS), anyTask, fc.nat(5), fc.nat(50)), { maxLength: 120, size: "max" })
  .map((drawn) =>
    drawn.map(([{ name }, features, luck, usd]) => resultOf(name, features, luck > 0, { usd: usd / 10 })),
  );
const check = (...parts) => fc.assert(fc.property(...parts), { seed: 7, numRuns: 150 });

test("with no history every task goes to its band, whatever the providers", () => {
  check(anyProviders, anyTask, fc.string(), (providers, features, seed) => {
    expect(chooseProvider(features, providers, NO_HISTORY, seed)?.provider).toEqual(
      nearestBand(features.complexity, providers),
    );
  });
});

test("a short history of successes sends no task off its band", () => {
  const history = fc.array(fc.tuple(anyTask, fc.nat(100)), { maxLength: 24, size: "max" });
  check(anyProviders, history, anyTask, fc.string(), (providers, done, features, seed) => {
    const results = done.map(([past, usd]) =>
      resultOf(nearestBand(past.complexity, providers)?.name, past, true, { usd }),
    );
    expect(chooseProvider(features, providers, after(results), seed)?.provider).toEqual(
      nearestBand(features.complexity, providers),
    );
  });
});

test("one failure after a run of successes changes no route, whatever came before", () => {
  check(anyHistory, fc.constantFrom(...PRESETS), anyTask, fc.boolean(), (history, { name }, features, fresh) => {
    const before = fresh ? [] : [...history, ...repeat(8, name, features, true)];
    const failed = after(before, resultOf(name, features, false, { usd: 40 }));
    expect(routeOf(features, failed)).toBe(routeOf(features, after(before)));
  });
});

test("the very first result being a failure moves nothing as successes follow", () => {
  for (let complexity = 1; complexity <= 10; complexity++) {
    const { name } = nearestBand(complexity, PRESETS);
    for (let since = 0; since <= 20; since++) {
      const experience = after(resultOf(name, task(complexity), false), repeat(since, name, task(complexity), true));
      expect(routeOf(task(complexity), experience)).toBe(name);
    }
  }
});

test("no history sends a task above max_complexity, or on trial to a dearer provider", () => {
  check(anyHistory, anyTask, (history, features) => {
    const { provider, trial, forecasts } = routeFor(features, PRESETS, after(history));
    const usd = (of) => forecasts.find((one) => one.provider.name === of.name).usd;
    expect((trial?.provider ?? provider).maxComplexity).toBeGreaterThanOrEqual(features.complexity);
    expect(provider.maxComplexity).toBeGreaterThanOrEqual(features.complexity);
    if (trial) expect(usd(trial.provider)).toBeLessThan(usd(provider));
  });
});

test("a provider that keeps failing loses its tasks to the cheapest likely one, despite a long good record", () => {
  const experience = after(repeat(200, "deepseek", task(4), true), repeat(8, "deepseek", task(4), false));
  expect(routeFor(task(4), PRESETS, experience)).toMatchObject({
    provider: { name: "glm" },
    why: expect.stringContaining("deepseek has only"),
  });
});

test("a cheaper provider that proves itself gets the tasks", () => {
  expect(routeOf(task(6), after(repeat(30, "glm", task(6), true), repeat(15, "deepseek", task(6), true)))).toBe(
    "deepseek",
  );
});

test("failures on one sort of task leave the others where they were", () => {
  const hard = task(3, { kind: "refactor", tests: true, files: 9 });
  const round = [...repeat(4, "deepseek", task(3), true), resultOf("deepseek", hard, false)];
  const experience = after(...Array(10).fill(round));
  expect([routeOf(hard, experience), routeOf(task(3), experience)]).toEqual(["glm", "deepseek"]);
});

test("a provider that is cheap by the token and dear by the task loses its band", () => {
  const history = [repeat(20, "glm", task(7), true, { usd: 9 }), repeat(20, "claude", task(8), true, { usd: 1 })];
  expect(routeOf(task(7), after(...history))).toBe("claude");
});

test("when nobody is likely to succeed, the task goes to the best chance", () => {
  const mixed = Array.from({ length: 40 }, (_, n) => resultOf("openrouter", task(10), n % 4 > 0));
  expect(routeOf(task(10), after(mixed, repeat(10, "claude", task(10), false)))).toBe("openrouter");
});

test("later attempts are no evidence", () => {
  expect(routeOf(task(4), after(repeat(30, "deepseek", task(4), false, { first: false })))).toBe("deepseek");
});

test("old failures are forgotten, with time or with other work", () => {
  const failures = repeat(8, "deepseek", task(4), false);
  expect(routeOf(task(4), after(failures))).toBe("glm");
  expect(routeOf(task(4), { results: failures, now: 89 * DAY })).toBe("deepseek");
  const work = ["glm", "claude"].map((name) => repeat(400, name, task(8), true));
  expect(routeOf(task(4), after(failures, ...work))).toBe("deepseek");
});

test("some tasks try a cheaper provider, the same ones each time, until it has failed enough", () => {
  const settled = repeat(30, "glm", task(5), true);
  const choices = choicesOf(task(5), after(settled));
  const trials = choices.filter((name) => name !== "glm");
  expect(new Set(trials)).toEqual(new Set(["deepseek"]));
  expect(trials.length).toBeLessThan(SEEDS.length / 2);
  expect(choicesOf(task(5), after(settled))).toEqual(choices);
  expect(choicesOf(task(5), after(settled, repeat(6, "deepseek", task(5), false)))).not.toContain("deepseek");
});

test("a cost estimate follows what tasks have cost, for untried providers too", () => {
  const estimate = (name, experience) => estimateCost(task(5), named(name), PRESETS, experience);
  const experience = after(repeat(60, "glm", task(5), true, { usd: 2 }));
  expect(estimate("glm", NO_HISTORY)).toBeLessThan(1);
  expect(estimate("glm", experience)).toBeCloseTo(2, 0);
  expect(estimate("claude", experience)).toBeGreaterThan(estimate("glm", experience));
});

test("in simulation it costs no more than the bands where they are right, and notices a provider that gets worse", () => {
  const [learned, bands] = ["learned", "bands"].map((policy) => simulate(BANDS_ARE_RIGHT, policy, 1));
  expect(learned.usd / bands.usd).toBeLessThan(1.05);

  const worsening = WORLDS.find(({ name }) => name === "glm gets worse halfway");
  expect(simulate(worsening, "learned", 1).firstRate).toBeGreaterThan(0.85);
  expect(simulate(worsening, "bands", 1).firstRate).toBeLessThan(0.85);
});

test("two misses in four tasks do not send an easy task to a provider that costs several times as much", () => {
  const docs = task(1, { kind: "docs" });
  const results = [true, false, true, false].map((success) => resultOf("deepseek", docs, success));
  expect(routeOf(docs, after(results))).toBe("deepseek");
  expect(routeOf(docs, after(results, repeat(6, "deepseek", docs, false)))).not.toBe("deepseek");
});
