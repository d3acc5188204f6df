import type { Step } from "./call.ts";
import { summariseSession } from "./steps/model-hooks.ts";

export const steps: Step[] = [summariseSession];
