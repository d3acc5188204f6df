import { expect, test } from "bun:test";
import { configFrom } from "../../src/config/config.ts";

test("the hooks that ask a model are off unless they are switched on", () => {
  expect(configFrom({}).hooks).toEqual({ completion_check: false, summaries: false });
  expect(configFrom({ hooks: { summaries: true } }).hooks).toEqual({ completion_check: false, summaries: true });
});

test.each([
  ["pre_tool_use", true, /hooks\.pre_tool_use is refused, because a model on PreToolUse .* every tool call/],
  ["PostToolUse", { type: "prompt" }, /hooks\.PostToolUse is refused, because a model on PostToolUse/],
  ["llm-user-prompt-submit", "agent", /is refused, because a model on UserPromptSubmit .* every prompt/],
  ["sumaries", true, /unknown key hooks\.sumaries/],
])("the key %s is refused with the reason", (key, value, reason) => {
  expect(() => configFrom({ hooks: { [key]: value } })).toThrow(reason);
});
