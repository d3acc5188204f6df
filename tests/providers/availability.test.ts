import { expect, test } from "bun:test";
import { resolveProvider } from "../../src/config/providers.ts";
import { availabilityOf } from "../../src/providers/availability.ts";
import { markProviderDown } from "../../src/providers/health.ts";
import { createHome } from "../support/homes.ts";
import { withVariables } from "../support/variables.ts";

test.each([
  ["bad_key", undefined],
  ["no_credit", undefined],
  ["unknown_model", "unknown_model"],
  ["unreachable", "unreachable"],
])("after %s, another key leaves the fault %p", (kind, left) => {
  using home = createHome();
  const provider = resolveProvider("deepseek", { key_env: "TEST_KEY" });
  using _first = withVariables({ TEST_KEY: "dummy-first-key" });
  markProviderDown(home.db, provider, { kind, reason: "refused", until: Date.now() + 3_600_000 });
  expect(availabilityOf(home.db, provider).fault?.kind).toBe(kind);
  using _second = withVariables({ TEST_KEY: "dummy-second-key" });
  expect(availabilityOf(home.db, provider).fault?.kind).toBe(left);
});

test("an unknown model marks that model at that address alone, and a bad key every model", () => {
  using home = createHome();
  const provider = resolveProvider("deepseek", { key_env: "TEST_KEY" });
  using _key = withVariables({ TEST_KEY: "dummy-key" });
  const variants = [provider, { ...provider, model: "another" }, { ...provider, baseUrl: "http://127.0.0.1:9" }];
  const faults = () => variants.map((each) => availabilityOf(home.db, each).fault?.kind);
  markProviderDown(home.db, provider, { kind: "unknown_model", reason: "404" });
  markProviderDown(home.db, provider, { kind: "throttled", reason: "429" });
  expect(faults()).toEqual(["unknown_model", undefined, undefined]);
  markProviderDown(home.db, variants[1], { kind: "bad_key", reason: "401" });
  expect(faults()).toEqual(["bad_key", "bad_key", "bad_key"]);
});
