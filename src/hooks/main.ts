import * as v from "valibot";
import { ANSWER_TOOL } from "../claude/answer-tool.ts";
import type { HookDialect } from "../runtime/hook-dialect.ts";
import { logError } from "../store/error-log.ts";
import { parseJson } from "../system/files.ts";
import { type HookCall, hookCall, payloadSchema, type Reply, type Step } from "./call.ts";
import { render } from "./render.ts";
import { readStdin } from "./stdin.ts";

/** Each event loads only its own steps. One with several steps lists them in a file of its own. */
const EVENTS = new Map<string, () => Promise<{ steps: Step[] }>>([
  ["SessionStart", () => import("./session-start.ts")],
  ["UserPromptSubmit", () => import("./user-prompt-submit.ts")],
  ["PreToolUse", () => import("./pre-tool-use.ts")],
  ["PermissionRequest", async () => ({ steps: [(await import("./steps/permission.ts")).permitOwnFiles] })],
  ["PostToolUse", () => import("./post-tool-use.ts")],
  ["PostToolUseFailure", async () => ({ steps: [(await import("./steps/lessons.ts")).answerFailure] })],
  ["Stop", () => import("./stop.ts")],
  ["SubagentStop", () => import("./stop.ts")],
  ["StopFailure", async () => ({ steps: [(await import("./steps/usage-limit.ts")).noteUsageLimit] })],
  ["PreCompact", async () => ({ steps: [(await import("./steps/model-hooks.ts")).summariseSession] })],
  ["Notification", async () => ({ steps: [(await import("./steps/events.ts")).recordNotification] })],
  ["SessionEnd", () => import("./session-end.ts")],
]);

/** Answers one Claude Code event. It exits 2 only to deny a tool call. Its own errors are logged, and exit 0. */
export async function hookMain(dialect?: HookDialect): Promise<number> {
  try {
    const sent: Record<string, unknown> = Object(parseJson(readStdin()));
    const payload = v.safeParse(payloadSchema, dialect ? await dialect.read(sent) : sent);
    const load = payload.success && EVENTS.get(payload.output.hook_event_name);
    // The answer ends the turn: the model would never read what a step said, and a stop would lose the answer.
    if (!load || payload.output.tool_name === ANSWER_TOOL) return 0;

    const call = hookCall(payload.output);
    const replies = await runSteps((await load()).steps, call);
    call.close();
    // The usual case. Returning early saves the time that compiling `render` takes.
    if (replies.length === 0) return 0;
    const { code, stdout, stderr } = render(
      String(sent.hook_event_name),
      dialect ? replies.map(dialect.restrict) : replies,
    );
    // Bun.stdout costs far less to start than process.stdout.
    if (stdout) await Bun.write(Bun.stdout, stdout);
    if (stderr) await Bun.write(Bun.stderr, stderr);
    return code;
  } catch (error) {
    logError("hook", error);
    return 0;
  }
}

/** A step that throws is logged, and the rest still run. A step that refuses the event ends the list. */
async function runSteps(steps: Step[], call: HookCall): Promise<Reply[]> {
  const replies: Reply[] = [];
  for (const step of steps) {
    try {
      const reply = await step(call);
      if (reply) replies.push(reply);
      if (reply?.deny || reply?.block || reply?.stop) break;
    } catch (error) {
      logError(`hook ${call.payload.hook_event_name}`, error);
    }
  }
  return replies;
}
