import type { Step } from "./call.ts";
import { recordSessionEnd } from "./steps/events.ts";
import { summariseSession } from "./steps/model-hooks.ts";

export const steps: Step[] = [summariseSession, recordSessionEnd];
