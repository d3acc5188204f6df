import type { Step } from "./call.ts";
import { steerUnlessCalm } from "./steps/calm.ts";
import { recordToolUse } from "./steps/events-gate.ts";
import { guardToolCall } from "./steps/guard.ts";
import { warnOfKnownFailure } from "./steps/lessons.ts";
import { noteExecutable } from "./steps/shortcuts.ts";

export const steps: Step[] = [guardToolCall, steerUnlessCalm, warnOfKnownFailure, noteExecutable, recordToolUse];
