import { recordEvent } from "../../store/events.ts";
import { sendSoon } from "../../store/outbox.ts";
import { clip } from "../../system/text.ts";
import type { HookCall, Step } from "../call.ts";
import { toolInputForEvent } from "../tool-input.ts";

/** Creates the database only if there is an events URL to send to. */
function record({ payload, inside, config, read, write }: HookCall, kind: string, data: object): undefined {
  const { url } = config().events;
  const db = url ? write() : read();
  if (!db) return;
  const about = { session: payload.session_id, task: inside?.task, role: inside?.role ?? "user", cwd: payload.cwd };
  recordEvent(db, kind, { ...about, ...data });
  if (url) sendSoon(db);
}

export const recordNotification: Step = (call) =>
  record(call, "notification", { message: clip(call.payload.message ?? "", 2000) });

export const recordSessionEnd: Step = (call) => {
  const { reason = null, transcript_path = null } = call.payload;
  return record(call, "session_end", { reason, transcript_path });
};

export const recordSessionStart: Step = (call) =>
  record(call, "session_start", { source: call.payload.source ?? null });

export const recordToolUse: Step = (call) => {
  const { tool_name: tool, tool_input: input } = call.payload;
  if (!tool) return undefined;
  return record(call, "tool_use", { tool, input: toolInputForEvent(input) });
};

/** For the events that other steps record, such as `executable` and `epic_created`. */
export const sendEvents: Step = ({ read }) => {
  const db = read();
  if (db) sendSoon(db);
  return undefined;
};
