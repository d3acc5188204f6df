// Bounds what a model may do without finishing: its turns, its time, and how often it repeats itself.

import type { Config } from "../config/config.ts";
import type { AgentEvent } from "../runtime/types.ts";
import { formatDuration, SECOND } from "../system/clock.ts";
import { count } from "../system/text.ts";
import { loopDetector } from "./loops.ts";

export type Breach = { kind: "looping" | "over_limit"; reason: string };
export type Limits = ReturnType<typeof watchLimits>;

export function watchLimits({ turns, timeout }: Pick<Config["agents"], "turns" | "timeout">) {
  const timeUp = new AbortController();
  let findLoop = loopDetector();
  let breach: Breach | undefined;
  let requests = 0;

  // Time is counted in ticks, so that a laptop's sleep uses none of it.
  let elapsedMs = 0;
  const tickMs = Math.min(SECOND, timeout);
  const ticker = setInterval(() => {
    elapsedMs += tickMs;
    if (elapsedMs >= timeout) timeUp.abort();
  }, tickMs);

  return {
    timeUp: timeUp.signal,
    /** True if the run must stop now. */
    see(event: AgentEvent): boolean {
      if (event.kind === "usage") requests += event.delta.requests;
      if (event.kind !== "tool_result" || !event.requestFollows) return false;
      const loop = event.calls.map(findLoop).find(Boolean);
      if (loop) breach = { kind: "looping", reason: loop };
      if (requests >= turns)
        breach = { kind: "over_limit", reason: `it had not finished after ${count(turns, "turn")} ([agents] turns)` };
      return breach !== undefined;
    },
    /** Why the run was stopped, if by a limit. A loop's count then starts again. */
    takeBreach(): Breach | undefined {
      if (timeUp.signal.aborted)
        return {
          kind: "over_limit",
          reason: `it had not finished after ${formatDuration(timeout)} ([agents] timeout)`,
        };
      const taken = breach;
      breach = undefined;
      findLoop = loopDetector();
      return taken;
    },
    [Symbol.dispose]: () => clearInterval(ticker),
  };
}
