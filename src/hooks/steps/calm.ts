import { calmOn, termsOf } from "../../providers/calm.ts";
import { readMemo } from "../../store/memos.ts";
import type { HookCall, Step } from "../call.ts";

export const steerUnlessCalm: Step = async (call) =>
  call.inside && !isCalm(call, call.inside.worker) ? (await import("./steering.ts")).steer(call) : undefined;

/** Whether an earlier hook found nothing that should stop or reach this agent, and nothing has changed since. */
function isCalm({ settings }: HookCall, worker: string): boolean {
  const memo = readMemo(worker, "calm");
  if (!memo) return false;
  const name = termsOf(memo).provider;
  return calmOn({ name, quota: settings()?.providers?.[name]?.quota }) === memo;
}
