// Finds a model that repeats one call, or a short cycle of calls, and gets the same results each time.

import type { FinishedCall } from "../runtime/types.ts";
import { digest } from "../system/ids.ts";
import { redact } from "../system/redact.ts";
import { oneLine } from "../system/text.ts";

const LONGEST_CYCLE = 6;

/** How many rounds make a loop. Looking again is more often honest than trying again, and waiting still more. */
const ROUNDS = { failing: 5, passing: 10, polling: 60 };

const WAITS = /\b(?:sleep|wait\w*|until)\b/;

/** What differs between two runs of the same command: durations, times of day, process ids and Claude Code's notes. */
const NOISE =
  /\d+(?:\.\d+)? ?(?:ms|s|secs?|seconds)\b|(?:duration_ms:? |pid[ =:]*|\(node:)[\d.]+|\d\d[:_]\d\d[:_]\d\d(?:[._]\d+)?|<system-reminder>.*?<\/system-reminder>/gis;

type Step = { print: string; name: string; failed: boolean; polls: boolean };

function stepOf({ tool, input, output, failed, background }: FinishedCall): Step {
  return {
    print: digest(`${tool}\0${input}\0${output.replace(NOISE, "")}`),
    name: `${tool} ${oneLine(redact(input), 120)}`,
    failed,
    // While a command runs in the background, a call that only looks may be waiting for it.
    polls: (tool === "Bash" && WAITS.test(input)) || (background && (tool === "Bash" || tool === "Read")),
  };
}

function loopAtEndOf(steps: Step[]): string | undefined {
  for (let length = 1; length <= LONGEST_CYCLE; length++) {
    const cycle = steps.slice(-length);
    const polls = cycle.some((step) => step.polls);
    const rounds = polls ? ROUNDS.polling : cycle.some((step) => step.failed) ? ROUNDS.failing : ROUNDS.passing;
    const recent = steps.slice(-length * rounds);
    if (recent.length < length * rounds || recent.some(({ print }, at) => print !== cycle[at % length]?.print))
      continue;
    const what = length === 1 ? "one call" : `a cycle of ${length} calls`;
    return `it repeated ${what} ${rounds} times with the same result: ${cycle.map(({ name }) => name).join("; ")}`;
  }
  return undefined;
}

/** Give it each call in turn. It describes the loop that the call completes, if any. */
export function loopDetector(): (call: FinishedCall) => string | undefined {
  const byAgent = new Map<string | undefined, Step[]>();
  return (call) => {
    const steps = [...(byAgent.get(call.by) ?? []), stepOf(call)].slice(-LONGEST_CYCLE * ROUNDS.polling);
    byAgent.set(call.by, steps);
    return loopAtEndOf(steps);
  };
}
