import type { Step } from "./call.ts";
import { steerUnlessCalm } from "./steps/calm.ts";
import { guardToolCall } from "./steps/guard.ts";
import { warnOfKnownFailure } from "./steps/lessons.ts";
import { recordToolUse } from "./steps/sending.ts";
import { noteExecutable } from "./steps/shortcuts.ts";

export const steps: Step[] = [guardToolCall, steerUnlessCalm, warnOfKnownFailure, noteExecutable, recordToolUse];
