import { setTimeout } from "node:timers/promises";

/** Resolves after this long, or as soon as the signal is aborted. */
export function sleepUnless(signal: AbortSignal, ms: number): Promise<void> {
  return setTimeout(ms, undefined, { signal }).catch(() => {});
}
