// Steps that act only when events are sent somewhere. Few users set that up, so events.ts is loaded only for them.
import { eventsUrlOf } from "../../config/resolve.ts";
import type { HookCall, Step } from "../call.ts";

function sendsEvents({ settings, config }: HookCall): boolean {
  const file = settings();
  return Boolean(file && eventsUrlOf(file) && config().events.url);
}

export const recordToolUse: Step = async (call) =>
  sendsEvents(call) ? (await import("./events.ts")).recordToolUse(call) : undefined;

export const sendEvents: Step = async (call) =>
  sendsEvents(call) ? (await import("./events.ts")).sendEvents(call) : undefined;
