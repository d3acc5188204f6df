import { providerNamed } from "../../config/providers.ts";
import { calmOn, termsOf } from "../../providers/calm.ts";
import { readMemo } from "../../store/memos.ts";
import type { HookCall } from "../call.ts";

/** Whether an earlier hook found nothing that should stop or reach this agent, and nothing has changed since. */
export function isCalm({ inside, config }: HookCall): boolean {
  const memo = inside && readMemo(inside.worker, "calm");
  const provider = memo && providerNamed(config(), termsOf(memo).provider);
  return !!provider && calmOn(provider) === memo;
}
