import { clip } from "../system/text.ts";
import type { Reply } from "./call.ts";

/** Claude Code cuts injected text that is longer than this. */
const CONTEXT_LIMIT = 10_000;

/** The steps' replies as Claude Code wants them. */
export function render(
  event: string,
  replies: { [Field in keyof Reply]?: Reply[Field] | undefined }[],
): { code: 0 | 2; stdout?: string; stderr?: string } {
  const all = (field: Exclude<keyof Reply, "permit" | "input">) =>
    replies.flatMap((reply) => reply[field] ?? []).join("\n\n") || undefined;
  const deny = all("deny");
  if (deny) return { code: 2, stderr: `${deny}\n` };

  const context = all("context");
  const notice = all("notice");
  const ask = all("ask");
  const block = all("block");
  const stop = all("stop");
  // Ending the run does not stop the tool call that is about to run; only a denial does.
  const permission = stop && event === "PreToolUse" ? "deny" : ask && "ask";
  const permit = replies.some((reply) => reply.permit);
  const input = replies.findLast((reply) => reply.input)?.input;
  const specific = {
    ...(input && { updatedInput: input }),
    ...(permit && { decision: { behavior: "allow" } }),
    ...(context && { additionalContext: clip(context, CONTEXT_LIMIT) }),
    ...(permission && { permissionDecision: permission, permissionDecisionReason: stop ?? ask }),
  };
  const output = JSON.stringify({
    systemMessage: notice,
    // From a StopFailure hook Claude Code shows only a terminal sequence. This one notifies, and sets the title.
    ...(event === "StopFailure" && notice && { terminalSequence: `\x1b]9;${notice}\x07\x1b]2;${notice}\x07` }),
    ...(block && { decision: "block", reason: block }),
    ...(stop && { continue: false, stopReason: stop }),
    ...(Object.keys(specific).length > 0 && { hookSpecificOutput: { hookEventName: event, ...specific } }),
  });
  return output === "{}" ? { code: 0 } : { code: 0, stdout: `${output}\n` };
}
