import type { Step } from "./call.ts";
import { isCalm } from "./steps/calm.ts";
import { guardToolCall } from "./steps/guard.ts";
import { warnOfKnownFailure } from "./steps/lessons.ts";
import { noteExecutable } from "./steps/shortcuts.ts";

// These need the database, which most tool calls do without.
const steer: Step = async (call) =>
  call.inside && !isCalm(call) ? (await import("./steps/steering.ts")).steer(call) : undefined;
const recordToolUse: Step = async (call) =>
  call.config().events.url ? (await import("./steps/events.ts")).recordToolUse(call) : undefined;

export const steps: Step[] = [guardToolCall, steer, warnOfKnownFailure, noteExecutable, recordToolUse];
