// The events of `claude -p --output-format stream-json` that Hekate reads. Any other is only logged.

import * as v from "valibot";
import type { RateLimit } from "../runtime/rate-limit.ts";
import { endsLate } from "../runtime/rate-limit.ts";
import type { Tokens, UsageDelta } from "../runtime/tokens.ts";
import { SECOND } from "../system/clock.ts";

const amount = v.fallback(v.pipe(v.number(), v.finite(), v.minValue(0)), 0);
const optionalNumber = v.fallback(v.optional(v.number()), undefined);
const optionalText = v.fallback(v.optional(v.string()), undefined);

/** Reads token counts from the fields with these names. */
const tokensIn = (input: string, cached: string, cacheWrite: string, output: string) =>
  v.pipe(
    v.record(v.string(), amount),
    v.transform(
      (raw): Tokens => ({
        input: raw[input] ?? 0,
        cached: raw[cached] ?? 0,
        cacheWrite: raw[cacheWrite] ?? 0,
        output: raw[output] ?? 0,
      }),
    ),
  );

const counts = tokensIn("input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens", "output_tokens");
const cacheWrites = v.object({
  cache_creation: v.object({ ephemeral_1h_input_tokens: amount, ephemeral_5m_input_tokens: amount }),
});
const usage = v.optional(
  v.pipe(
    v.record(v.string(), v.unknown()),
    v.transform((raw): Tokens & Pick<UsageDelta, "cachesForAnHour"> => {
      const { success, output } = v.safeParse(cacheWrites, raw);
      const { ephemeral_1h_input_tokens: long = 0, ephemeral_5m_input_tokens: short = 0 } = success
        ? output.cache_creation
        : {};
      return { ...v.parse(counts, raw), cachesForAnHour: long + short > 0 ? long > short : undefined };
    }),
  ),
);
const modelUsage = tokensIn("inputTokens", "cacheReadInputTokens", "cacheCreationInputTokens", "outputTokens");

const block = v.object({
  type: v.string(),
  text: optionalText,
  id: optionalText,
  name: optionalText,
  input: v.optional(v.unknown()),
  tool_use_id: optionalText,
  content: v.optional(v.unknown()),
  is_error: v.fallback(v.boolean(), false),
});

const message = v.object({ id: optionalText, model: optionalText, content: v.fallback(v.array(block), []), usage });

/** The `model` of a message that Claude Code wrote itself, such as the report of an API error. */
export const SYNTHETIC = "<synthetic>";

const window = v.object({ utilization: optionalNumber, resetsAt: optionalNumber });

const modelOfWindow = (name: string | undefined) => /_(opus|sonnet|haiku)$/.exec(name ?? "")?.[1];

const rateLimit = v.pipe(
  v.object({
    status: optionalText,
    rateLimitType: optionalText,
    isUsingOverage: v.fallback(v.boolean(), false),
    ...window.entries,
    unifiedWindows: v.fallback(v.record(v.string(), v.fallback(v.partial(window), {})), {}),
  }),
  v.transform(
    (raw): RateLimit => ({
      windows: [[raw.rateLimitType, raw] as const, ...Object.entries(raw.unifiedWindows)].flatMap(
        ([name, { utilization, resetsAt = raw.resetsAt }]) => {
          if (utilization === undefined || !resetsAt) return [];
          const weekly = name?.startsWith("seven_day") || (name !== "five_hour" && endsLate(resetsAt * SECOND));
          return { utilization, resetsAt: resetsAt * SECOND, weekly, model: modelOfWindow(name) };
        },
      ),
      model: modelOfWindow(raw.rateLimitType),
      status: raw.isUsingOverage ? "overage" : raw.status === "rejected" ? "rejected" : "allowed",
      resetsAt: raw.resetsAt && raw.resetsAt * SECOND,
    }),
  ),
);

const result = v.object({
  type: v.literal("result"),
  subtype: optionalText,
  is_error: v.fallback(v.boolean(), false),
  result: v.fallback(v.string(), ""),
  errors: v.fallback(v.array(v.string()), []),
  terminal_reason: optionalText,
  api_error_status: optionalNumber,
  structured_output: v.optional(v.unknown()),
  num_turns: optionalNumber,
  stop_reason: optionalText,
  usage,
  /** For the whole conversation, earlier runs included. */
  modelUsage: v.fallback(v.record(v.string(), modelUsage), {}),
});
export type Result = v.InferOutput<typeof result>;

export const eventSchema = v.variant("type", [
  v.object({
    type: v.literal("system"),
    subtype: v.string(),
    error_status: optionalNumber,
    retry_delay_ms: optionalNumber,
    /** In `background_tasks_changed`: every background task that is running now. */
    tasks: v.fallback(v.array(v.object({ task_id: optionalText, task_type: optionalText })), []),
    /** In `task_started`: a background task, and the call that it came from. */
    task_id: optionalText,
    tool_use_id: optionalText,
  }),
  v.object({ type: v.literal("tool_progress"), heartbeat: v.fallback(v.boolean(), false) }),
  v.object({ type: v.literal("assistant"), message, parent_tool_use_id: optionalText, error: optionalText }),
  v.object({ type: v.literal("user"), message, parent_tool_use_id: optionalText }),
  v.object({
    type: v.literal("stream_event"),
    event: v.object({ type: v.string(), message: v.optional(message), usage }),
    api_message_id: optionalText,
  }),
  v.object({ type: v.literal("rate_limit_event"), rate_limit_info: rateLimit }),
  result,
]);
export type StreamEvent = v.InferOutput<typeof eventSchema>;
