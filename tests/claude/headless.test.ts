import { expect, test } from "bun:test";
import { tmpdir } from "node:os";
import { runHeadless } from "../../src/claude/headless.ts";

const calls = (name, id) => ({ type: "assistant", message: { content: [{ type: "tool_use", name, id }] } });
const HEARTBEAT = { type: "tool_progress", tool_name: "Agent", heartbeat: true };
const RESULT = { type: "result", subtype: "success", result: "Done." };

/** A Claude Code that prints these events, then only heartbeats for over a second, and then its result. */
async function endingAfter(...events) {
  const print = (event) => `echo '${JSON.stringify(event)}'`;
  const script = [...events.map(print), ...Array(12).fill(`sleep 0.1; ${print(HEARTBEAT)}`), print(RESULT)].join("\n");
  const claude = {
    argv: ["/bin/sh", "-c", script],
    env: { PATH: "/usr/bin:/bin" },
    tag: ["TEST_RUN", crypto.randomUUID()],
  };
  const request = { cwd: tmpdir(), prompt: "", stallMs: 500, signal: new AbortController().signal };
  return (await runHeadless(claude, request, () => {})).kind;
}

test.concurrent("the heartbeats of a subagent's call are no sign of life", async () => {
  expect(await endingAfter(calls("Agent", "1"))).toBe("stalled");
});

test.concurrent("a subagent's own long tool call is not silence", async () => {
  expect(await endingAfter(calls("Agent", "1"), calls("Bash", "2"))).toBe("result");
});
