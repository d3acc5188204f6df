import * as v from "valibot";
import { flag, providerName, table } from "./values.ts";

/** The events that are too frequent to wait for a model. `spelt` matches the config keys that would name each. */
const TOO_FREQUENT = [
  { spelt: /pretool|beforetool/, event: "PreToolUse", each: "tool call" },
  { spelt: /posttool|aftertool/, event: "PostToolUse", each: "tool call" },
  { spelt: /userprompt|promptsubmit/, event: "UserPromptSubmit", each: "prompt" },
];

const refuseFrequentEvents = v.rawCheck<unknown>(({ dataset, addIssue }) => {
  const input: Record<string, unknown> = Object(dataset.value);
  for (const [key, value] of Object.entries(input)) {
    const found = TOO_FREQUENT.find(({ spelt }) => spelt.test(key.toLowerCase().replace(/[^a-z]/g, "")));
    if (!found) continue;
    addIssue({
      message: `is refused, because a model on ${found.event} would add seconds and tokens to every ${found.each}: it must be removed`,
      received: "set",
      path: [{ type: "object", origin: "key", input, key, value }],
    });
  }
});

/** `[hooks]`: the hooks that ask a model, all off by default. */
export const modelHooksSchema = v.pipe(
  v.unknown(),
  refuseFrequentEvents,
  table({
    /** At a Stop, ask whether all requested work is complete. HEKATE_LLM_STOP_HOOK overrides it for one session. */
    completion_check: v.optional(flag, false),
    /** At SessionEnd and PreCompact, turn what the session found out into lessons. */
    summaries: v.optional(flag, false),
    /** The only provider that may read conversations for these two. Unset: the cheapest that can be reached. */
    provider: v.optional(providerName),
  }),
);
