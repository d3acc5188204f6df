import { expect, test } from "bun:test";
import { configFrom } from "../../src/config/config.ts";
import { resolveProvider } from "../../src/config/providers.ts";
import { spendOf, startUsageRow } from "../../src/providers/usage.ts";
import { modelFor } from "../../src/routing/ladder.ts";
import { NO_TOKENS } from "../../src/runtime/tokens.ts";
import { createState } from "../support/state.ts";

const claude = resolveProvider("claude");
const modelOf = (task, circumstances = {}) =>
  modelFor(claude, { complexity: 2, leastLevel: 0, faults: 0, ...task }, { attempts: 3, out: [], ...circumstances })
    ?.model;

test("a model that is out gives way to a stronger one, and at last to a weaker", () => {
  expect(modelOf({}, { out: ["haiku"] })).toBe("sonnet");
  expect(modelOf({ complexity: 5 }, { out: ["sonnet", "opus"] })).toBe("haiku");
});

test("a task that a stronger model has failed never goes to a weaker one", () => {
  expect(modelOf({ leastLevel: 8 })).toBe("opus");
});

test("`models` sets any provider's ladder, `model` pins one, and a gap is refused", () => {
  const ladderOf = (glm) =>
    configFrom({ providers: { glm } }).providers[0].ladder.map(({ model, upTo }) => [model, upTo]);
  expect(ladderOf({ models: { "4-10": "glm-5.3", "1-3": "glm-5.3-flash" } })).toEqual([
    ["glm-5.3-flash", 3],
    ["glm-5.3", 10],
  ]);
  expect(resolveProvider("claude", { model: "opus" }).ladder).toHaveLength(1);
  expect(() => ladderOf({ models: { "1-3": "a", "5-10": "b" } })).toThrow(/no gap or overlap/);
  expect(() => ladderOf({ model: "a", models: { "1-10": "b" } })).toThrow(/both model and models/);
});

test("a cache write that lasts an hour costs twice the input, and one of five minutes a quarter more", () => {
  using state = createState();
  for (const [taskId, cachesForAnHour] of Object.entries({ hour: true, minutes: false }))
    startUsageRow(state.db, claude, { role: "agent", taskId }).add({
      tokens: { ...NO_TOKENS, cacheWrite: 1e6 },
      requests: 1,
      cachesForAnHour,
    });
  expect(["hour", "minutes"].map((id) => spendOf(state.db, "taskId", id).flatRateUsd)).toEqual([8, 5]);
});
