import type { Step } from "./call.ts";
import { checkCompletion } from "./steps/model-hooks.ts";
import { tellNews } from "./steps/news.ts";

export const steps: Step[] = [tellNews, checkCompletion];
