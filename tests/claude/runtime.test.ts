import { expect, test } from "bun:test";
import { join } from "node:path";
import { claudeCode } from "../../src/claude/runtime.ts";
import { configFrom } from "../../src/config/config.ts";
import { NO_TOKENS } from "../../src/runtime/tokens.ts";
import { createSandbox, writeFiles } from "../support/sandbox.ts";
import { withVariables } from "../support/variables.ts";

const calls = (name) => ({ type: "assistant", message: { id: name, content: [{ type: "tool_use", name, id: name }] } });
const answers = (id) => ({ type: "user", message: { content: [{ type: "tool_result", tool_use_id: id }] } });
const apiError = (status) => ({ type: "result", subtype: "success", is_error: true, api_error_status: status });

/** Runs a Claude Code that prints these events. */
async function runPrinting(stream, { resume = false } = {}) {
  await using box = await createSandbox();
  using _home = withVariables({ HOME: box.home, HEKATE_HOME: join(box.home, "h"), CLAUDE_CONFIG_DIR: undefined });
  const script = ["#!/bin/sh", ...stream.map((event) => `echo '${JSON.stringify(event)}'`)];
  writeFiles(box.bin, { printer: `${script.join("\n")}\n` });
  const config = configFrom({ agents: { claude: join(box.bin, "printer") }, providers: { claude: {} } });
  const events = [];
  const logged = [];
  const ending = await claudeCode.run(config, {
    provider: config.providers[0],
    role: "agent",
    access: "none",
    checkout: box.repo,
    cwd: box.repo,
    session: { id: "session", resume },
    prompt: "",
    usedBefore: NO_TOKENS,
    stallMs: 60_000,
    signal: new AbortController().signal,
    onEvent: (event) => event.kind !== "activity" && !event.delta?.estimated && events.push(event),
    onLine: (line) => logged.push(JSON.parse(line).type),
  });
  return { ending, events, logged };
}

test("Claude Code's stream becomes neutral events, and partial messages stay out of the log", async () => {
  const limit = { status: "allowed_warning", resetsAt: 100, unifiedWindows: { day: { utilization: 0.9 }, odd: 1 } };
  const partial = { type: "message_start", message: { id: "1", usage: { input_tokens: 7, service_tier: "x" } } };
  const { ending, events, logged } = await runPrinting([
    { type: "system", subtype: "init" },
    { type: "rate_limit_event", rate_limit_info: limit },
    { type: "stream_event", event: partial },
    calls("Bash"),
    answers("Bash"),
    { type: "assistant", message: { model: "<synthetic>", content: [] } },
    calls("StructuredOutput"),
    answers("StructuredOutput"),
    { type: "result", subtype: "success", result: "Done.", structured_output: { ok: true } },
  ]);
  const windows = [{ utilization: 0.9, resetsAt: 100_000, weekly: false }];
  expect(events).toEqual([
    { kind: "started" },
    { kind: "rate_limit", limit: { windows, status: "allowed", resetsAt: 100_000 } },
    { kind: "usage", delta: { tokens: { ...NO_TOKENS, input: 7 }, requests: 1 } },
    { kind: "reply", tool: "Bash" },
    { kind: "tool_result", requestFollows: true, calls: [expect.objectContaining({ tool: "Bash", failed: false })] },
    { kind: "reply", tool: "StructuredOutput" },
    { kind: "tool_result", requestFollows: false, calls: [expect.objectContaining({ tool: "StructuredOutput" })] },
  ]);
  expect(ending).toEqual({ kind: "finished", text: "Done.", structured: { ok: true }, premature: false });
  expect(logged).toHaveLength(8);
  expect(logged).not.toContain("stream_event");
});

test("a 404 is the provider's error in a new conversation, and the conversation's in a resumed one", async () => {
  expect((await runPrinting([apiError(404)])).ending).toMatchObject({ kind: "api_error", status: 404 });
  expect((await runPrinting([apiError(404)], { resume: true })).ending.kind).toBe("unusable");
});
