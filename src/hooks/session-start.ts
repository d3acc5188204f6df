import type { Step } from "./call.ts";
import { briefAgent } from "./steps/briefing.ts";
import { recordSessionStart } from "./steps/events.ts";
import { giveStartingLessons } from "./steps/lessons.ts";
import { resumeOpenEpics } from "./steps/recovery.ts";
import { reportIn } from "./steps/report-in.ts";
import { pointAtShortcuts } from "./steps/shortcuts.ts";

export const steps: Step[] = [
  reportIn,
  briefAgent,
  pointAtShortcuts,
  giveStartingLessons,
  resumeOpenEpics,
  recordSessionStart,
];
