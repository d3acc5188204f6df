import { expect, test } from "bun:test";
import { currentAlerts } from "../../src/alerts/current.ts";
import { configFrom } from "../../src/config/config.ts";
import { resolveProvider } from "../../src/config/providers.ts";
import { keyVariables } from "../../src/config/resolve.ts";
import { classify } from "../../src/providers/classify-error.ts";
import { markProviderDown } from "../../src/providers/health.ts";
import { missingKey } from "../../src/providers/keys.ts";
import { createState } from "../support/state.ts";
import { withVariables } from "../support/variables.ts";

test.each([
  ["zai", 429, "[1302][Rate limit reached for requests][id]", "throttled"],
  ["zai", 429, "[1305][The service may be temporarily overloaded][id]", "throttled"],
  ["zai", 429, "[1310][Weekly/Monthly Limit Exhausted][id]", "exhausted"],
  ["zai", 429, "Usage limit reached for 5 hour.", "exhausted"],
  ["zai", 429, "[1113][Insufficient balance or no resource package][id]", "no_credit"],
  ["zai", 429, '{"error":{"code":"1309","message":"expired"}}', "no_credit"],
  ["zai", 401, "[1002][Invalid token][id]", "bad_key"],
  ["zai", 400, "[1261][Prompt exceeds max length][id]", "unusable"],
  ["zai", 400, '{"error":{"code":"1211","message":"Unknown Model, please check the model code."}}', "unknown_model"],
  ["zai", 400, "modelCode: does not exist", "unknown_model"],
  ["deepseek", 400, "Model Not Exist", "unknown_model"],
  ["openrouter", 400, "vendor/gone is not a valid model ID", "unknown_model"],
  ["deepseek", 503, "Server overloaded", "throttled"],
  ["deepseek", 402, "Insufficient Balance", "no_credit"],
  ["deepseek", 400, "This model's maximum context length is 131072 tokens", "unusable"],
  [
    "openrouter",
    402,
    "This request would exceed your available credits given your current in-flight requests.",
    "throttled",
  ],
  ["openrouter", 402, "This request requires more credits, or fewer max_tokens.", "no_credit"],
  ["openrouter", 403, "Key limit exceeded", "exhausted"],
  ["anthropic", 429, "API Error: Server is temporarily limiting requests (not your usage limit)", "throttled"],
  ["anthropic", 529, "Overloaded", "throttled"],
  ["anthropic", 429, "You've hit your 5-hour limit", "exhausted"],
  ["anthropic", 400, "You have reached your specified API usage limits.", "exhausted"],
  ["anthropic", 400, "Credit balance is too low", "no_credit"],
  ["anthropic", 400, "Invalid `signature` in `thinking` block", "unusable"],
  ["anthropic", 403, "Forbidden", "bad_key"],
  ["anthropic", undefined, "Not logged in · Please run /login", "bad_key"],
  ["anthropic", 502, "Bad gateway", "unreachable"],
  ["anthropic", undefined, "Unable to connect to API", "unreachable"],
])("%s answering %p %s means %s", (dialect, status, message, kind) => {
  expect(classify(dialect, status, message).kind).toBe(kind);
});

test.each([
  ["zai", "[1308][Your limit will reset at 2026-09-12 00:35:41][id]", "2026-09-11T16:35:41.000Z"],
  ["anthropic", "You will regain access on 2027-01-01 at 00:00 UTC.", "2027-01-01T00:00:00.000Z"],
  ["openrouter", "Key limit exceeded until 2027-01-01T12:00:00+01:00", "2027-01-01T11:00:00.000Z"],
])("%s's reset time is read from %s", (dialect, message, time) => {
  expect(new Date(classify(dialect, 429, message).until).toISOString()).toBe(time);
});

test.each([
  [429, "[1311][Your current subscription plan does not yet include access to glm-5.3][id]", "unknown_model"],
  [429, "[1313][Your usage does not comply with the Fair Usage Policy][id]", "bad_key"],
  [429, "[1314][Your enterprise package has expired][id]", "no_credit"],
  [429, "[1316][Insufficient balance. Resets at 2030-01-01 08:00:00][id]", "exhausted"],
  [400, "The supported API model names are deepseek-flash, deepseek-v4-pro", "unknown_model"],
  [500, "Context size has been exceeded.", "unusable"],
])("%d %j is %s", (status, message, kind) => {
  expect(classify("anthropic", status, message).kind).toBe(kind);
});

test("z.ai's key is found under its other spelling, and kept from agents", () => {
  using _key = withVariables({ ZAI_API_KEY: "dummy-zai-key", Z_AI_API_KEY: undefined });
  expect(missingKey(resolveProvider("glm"))).toBeUndefined();
  expect(keyVariables(configFrom({ providers: {} }))).toContain("ZAI_API_KEY");
});

test("a refusal of no known kind that keeps coming needs a person", () => {
  using state = createState();
  const alerts = () =>
    currentAlerts(state.db, state.config).map(({ message, needs_person }) => [message, needs_person]);
  const refuse = () => markProviderDown(state.db, state.provider, { kind: "throttled", reason: "[1999][No]" });
  refuse();
  expect(alerts()).toEqual([]);
  for (let n = 0; n < 5; n++) {
    state.db.run("UPDATE health SET until = 0");
    refuse();
  }
  expect(alerts()).toEqual([["deepseek keeps refusing ([1999][No])", true]]);
});
