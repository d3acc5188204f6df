import type { Step } from "./call.ts";
import { sendEvents } from "./steps/events-gate.ts";
import { remindOfLimit } from "./steps/limit-reminder.ts";
import { tellState } from "./steps/live-context.ts";
import { tellNews } from "./steps/news.ts";
import { loadShortcuts } from "./steps/shortcuts.ts";
import { startEpic } from "./steps/trigger.ts";

export const steps: Step[] = [startEpic, tellNews, tellState, remindOfLimit, loadShortcuts, sendEvents];
