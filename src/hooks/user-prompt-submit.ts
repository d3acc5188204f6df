import type { Step } from "./call.ts";
import { tellNews } from "./steps/news.ts";
import { loadShortcuts } from "./steps/shortcuts.ts";
import { startEpic } from "./steps/trigger.ts";
import { remindOfLimit } from "./steps/usage-limit.ts";

const sendEvents: Step = async (call) =>
  call.config().events.url ? (await import("./steps/events.ts")).sendEvents(call) : undefined;

export const steps: Step[] = [startEpic, tellNews, remindOfLimit, loadShortcuts, sendEvents];
