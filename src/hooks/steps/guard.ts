import { guardContextAt } from "../../guard/context.ts";
import { evaluateToolCall } from "../../guard/evaluate.ts";
import { logError } from "../../store/error-log.ts";
import type { Step } from "../call.ts";

/** Long enough for another process's transaction to end, and short enough not to delay the denial. */
const EVENT_WAIT_MS = 100;

export const guardToolCall: Step = async ({ payload, inside, config, settings }) => {
  const { tool_name: tool, tool_input: input } = payload;
  if (!tool) return undefined;
  const { guard } = settings() ?? config();
  const found = await evaluateToolCall({ tool, input }, guardContextAt(payload.cwd, inside), guard);
  if (found.verdict === "allow") return undefined;
  const { rule, reason } = found;
  if (found.verdict === "ask") return { ask: reason };

  try {
    const { openDatabase } = await import("../../store/database.ts");
    const { recordEvent } = await import("../../store/events.ts");
    // Before the event is recorded, so that it is masked for the keys.
    const { url } = config().events;
    using db = openDatabase({ waitMs: EVENT_WAIT_MS });
    recordEvent(db, "guard_denied", { rule, tool, reason, session: payload.session_id, task: inside?.task ?? null });
    if (url) (await import("../../store/outbox.ts")).sendSoon(db);
  } catch (error) {
    logError("guard", error);
  }
  return { deny: reason };
};
