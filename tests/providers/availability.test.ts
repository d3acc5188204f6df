import { expect, test } from "bun:test";
import { resolveProvider } from "../../src/config/providers.ts";
import { availabilityOf } from "../../src/providers/availability.ts";
import { markProviderDown } from "../../src/providers/health.ts";
import { countQuota } from "../../src/providers/quota.ts";
import { DAY, HOUR } from "../../src/system/clock.ts";
import { createHome } from "../support/homes.ts";
import { withVariables } from "../support/variables.ts";

test.each([
  ["bad_key", undefined],
  ["no_credit", undefined],
  ["unknown_model", "unknown_model"],
  ["unreachable", "unreachable"],
])("after %s, another key leaves the error %p", (kind, left) => {
  using home = createHome();
  const provider = resolveProvider("deepseek", { key_env: "TEST_KEY" });
  using _first = withVariables({ TEST_KEY: "dummy-first-key" });
  markProviderDown(home.db, provider, { kind, reason: "refused", until: Date.now() + 3_600_000 });
  expect(availabilityOf(home.db, provider).error?.kind).toBe(kind);
  using _second = withVariables({ TEST_KEY: "dummy-second-key" });
  expect(availabilityOf(home.db, provider).error?.kind).toBe(left);
});

test("an unknown model marks that model at that address alone, and a bad key every model", () => {
  using home = createHome();
  const provider = resolveProvider("deepseek", { key_env: "TEST_KEY" });
  using _key = withVariables({ TEST_KEY: "dummy-key" });
  const variants = [
    provider,
    resolveProvider("deepseek", { key_env: "TEST_KEY", model: "another" }),
    { ...provider, baseUrl: "http://127.0.0.1:9" },
  ];
  const errors = () => variants.map((each) => availabilityOf(home.db, each).error?.kind);
  markProviderDown(home.db, provider, { kind: "unknown_model", reason: "404" });
  markProviderDown(home.db, provider, { kind: "throttled", reason: "429" });
  expect(errors()).toEqual(["unknown_model", undefined, undefined]);
  markProviderDown(home.db, variants[1], { kind: "bad_key", reason: "401" });
  expect(errors()).toEqual(["bad_key", "bad_key", "bad_key"]);
});

test.each([
  ["exhausted", "throttled"],
  ["exhausted", "unreachable"],
  ["exhausted", "unknown_model"],
  ["unknown_model", "throttled"],
  ["no_credit", "exhausted"],
  ["bad_key", "throttled"],
])("%s outranks a longer %s, whichever comes first", (greater, lesser) => {
  const provider = resolveProvider("deepseek");
  const worse = { kind: greater, reason: "the greater", until: Date.now() + HOUR };
  const longer = { kind: lesser, reason: "the lesser", until: Date.now() + DAY };
  for (const errors of [
    [worse, longer],
    [longer, worse],
  ]) {
    using home = createHome();
    for (const error of errors) markProviderDown(home.db, provider, error);
    expect(availabilityOf(home.db, provider).error).toEqual(worse);
  }
});

test("of two equally severe errors the longer stays, and a reached cap outranks a throttle", () => {
  using home = createHome();
  const provider = { ...resolveProvider("deepseek"), quota: { limit: 1, unit: "prompts", window: HOUR } };
  const longer = { kind: "throttled", reason: "429", until: Date.now() + DAY };
  markProviderDown(home.db, provider, longer);
  markProviderDown(home.db, provider, { kind: "unreachable", reason: "no answer" });
  expect(availabilityOf(home.db, provider).error).toEqual(longer);
  countQuota(home.db, provider, { prompts: 1 });
  expect(availabilityOf(home.db, provider).error.kind).toBe("exhausted");
});
