import type { Provider } from "../config/providers.ts";
import { type Availability, describeProviderError, needsPerson } from "../providers/availability.ts";
import { MINUTE } from "../system/clock.ts";
import { capableOf } from "./bands.ts";

/** A provider as the scheduler sees it. `free` is how many more agents it can take now. */
export type Option = { provider: Provider; error: Availability["error"]; free: number; missingKey: string | undefined };

export type Request = {
  complexity: number;
  pin: string | null;
  /** Where its last attempt ran. */
  provider: string | null;
  /** A provider on which it failed twice. */
  outgrew: string | null;
};

export type Placement =
  | { kind: "go"; option: Option }
  /** It waits for a slot, which is freed when a worker ends. */
  | { kind: "queue"; reason: string }
  | { kind: "sleep"; reason: string; until: number }
  | { kind: "stuck"; reason: string };

/** A task that has not started waits out a throttle this short, rather than move to a more expensive provider. */
const SHORT_WAIT = MINUTE;

/** Where a task runs now: on its own provider if that works, and else on the cheapest capable one that does. Pure. */
export function place(task: Request, options: Option[], firstChoice: () => string | undefined, now: number): Placement {
  const order = candidates(task, options, firstChoice);
  const [own] = order;
  if (!own) {
    const what = task.pin ? `it is pinned to ${task.pin}, which` : `no provider for complexity ${task.complexity}`;
    return { kind: "stuck", reason: `${what} is ${task.pin ? "not " : ""}available to this epic` };
  }
  if (!own.error) return take(own);

  const isShortThrottle = own.error.kind === "throttled" && own.error.until - now <= SHORT_WAIT;
  const working = isShortThrottle && task.provider === null ? [] : order.filter(({ error }) => !error);
  const next = working.find(({ free, missingKey }) => free > 0 && !missingKey);
  // A new task waits for a slot on the cheapest working provider. An interrupted one takes any free slot.
  const chosen = task.provider === null ? working[0] : (next ?? working[0]);
  if (chosen && (chosen === next || !isShortThrottle)) return take(chosen);

  const errors = order.flatMap(({ provider, error }) => (error ? [{ name: provider.name, error }] : []));
  const reason = errors.map(({ name, error }) => describeProviderError(name, error)).join("; ");
  const times = errors.filter(({ error }) => !needsPerson(error.kind)).map(({ error }) => error.until);
  return times.length > 0 ? { kind: "sleep", reason, until: Math.min(...times) } : { kind: "stuck", reason };
}

function take(option: Option): Placement {
  if (option.missingKey) return { kind: "stuck", reason: option.missingKey };
  return option.free > 0
    ? { kind: "go", option }
    : { kind: "queue", reason: `waiting for a slot on ${option.provider.name}` };
}

/** The task's own provider first, then the others that may take it, cheapest first. */
function candidates(task: Request, options: Option[], firstChoice: () => string | undefined): Option[] {
  if (task.pin) return options.filter(({ provider }) => provider.name === task.pin);
  const capable = options.filter(({ provider }) => capableOf(task.complexity, [provider]).length > 0);
  const outgrown = options.findIndex(({ provider }) => provider.name === task.outgrew);
  const stronger = capable.filter((option) => options.indexOf(option) > outgrown);
  const named = (name: string | null | undefined) => stronger.find(({ provider }) => provider.name === name);
  const own = named(task.provider) ?? (task.outgrew ? stronger[0] : named(firstChoice()));
  // When every stronger one is out, the strongest of the rest is better than none.
  return [...new Set([...(own ? [own] : []), ...stronger, ...capable.toReversed()])];
}
