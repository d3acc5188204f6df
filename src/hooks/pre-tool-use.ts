import type { Step } from "./call.ts";
import { noteIssueClosing } from "./steps/beads.ts";
import { noteFirstEdit } from "./steps/edits.ts";
import { recordToolUse } from "./steps/events-gate.ts";
import { guardToolCall } from "./steps/guard.ts";
import { warnOfKnownFailure } from "./steps/lessons.ts";
import { letCheckFinish } from "./steps/long-check.ts";
import { noteExecutable } from "./steps/shortcuts.ts";

/** Steering needs the database, which the user's own session should not pay to load. */
const steerRunningTask: Step = async (call) => call.inside && (await import("./steps/steering.ts")).steer(call);

export const steps: Step[] = [
  guardToolCall,
  steerRunningTask,
  letCheckFinish,
  noteFirstEdit,
  noteIssueClosing,
  warnOfKnownFailure,
  noteExecutable,
  recordToolUse,
];
