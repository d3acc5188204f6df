import * as v from "valibot";
import type { LoggedStep } from "../runtime/types.ts";
import { notificationSchema } from "./protocol.ts";
import { callOf, hasFailed } from "./turn.ts";

/** The steps of the conversation that one notification holds. */
export function readCodexLine(line: unknown): LoggedStep[] {
  const { success, output } = v.safeParse(notificationSchema, line);
  if (!success) return [];
  const { method, params } = output;
  if (method === "turn/completed") return params.turn.error ? [{ kind: "error", text: params.turn.error.message }] : [];
  if (method === "hook/completed" && params.run.status === "blocked")
    return [{ kind: "result", failed: true, text: params.run.entries.map(({ text }) => text).join("\n") }];
  if (method !== "item/started" && method !== "item/completed") return [];

  const { item } = params;
  const call = callOf(item);
  if (method === "item/started")
    return call
      ? [
          {
            kind: "tool",
            ...call,
            input: item.changes.length > 0 ? { changes: item.changes } : { command: call.subject },
          },
        ]
      : [];
  if (call) return [{ kind: "result", failed: hasFailed(item), text: item.aggregatedOutput }];
  return item.type === "agentMessage" && item.text.trim() ? [{ kind: "say", text: item.text }] : [];
}
