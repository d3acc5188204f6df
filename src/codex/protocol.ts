// As much of `codex app-server`'s JSON-RPC as Hekate reads.

import * as v from "valibot";
import type { RateLimit } from "../runtime/rate-limit.ts";
import type { Tokens } from "../runtime/tokens.ts";
import { SECOND } from "../system/clock.ts";

const text = v.nullish(v.string(), "");
const amount = v.nullish(v.number(), 0);

export const itemSchema = v.object({
  type: v.string(),
  id: text,
  text,
  command: text,
  status: text,
  aggregatedOutput: text,
  exitCode: v.nullish(v.number()),
  changes: v.nullish(v.array(v.object({ path: v.string(), diff: text })), []),
});
export type Item = v.InferOutput<typeof itemSchema>;

const errorSchema = v.object({ message: v.string(), codexErrorInfo: v.optional(v.unknown()) });
export type TurnError = v.InferOutput<typeof errorSchema>;

/** Cached tokens are counted among the input. */
const tokensSchema = v.pipe(
  v.object({ inputTokens: amount, cachedInputTokens: amount, outputTokens: amount }),
  v.transform(
    (used): Tokens => ({
      input: used.inputTokens - used.cachedInputTokens,
      cached: used.cachedInputTokens,
      cacheWrite: 0,
      output: used.outputTokens,
    }),
  ),
);

const windowSchema = v.nullish(v.object({ usedPercent: v.number(), windowDurationMins: amount, resetsAt: amount }));

const windowsSchema = v.pipe(
  v.object({ primary: windowSchema, secondary: windowSchema }),
  v.transform(({ primary, secondary }): RateLimit["windows"] =>
    [primary, secondary].flatMap((window) =>
      window?.resetsAt
        ? {
            utilization: window.usedPercent / 100,
            resetsAt: window.resetsAt * SECOND,
            weekly: window.windowDurationMins > 24 * 60,
          }
        : [],
    ),
  ),
);

const of = <Method extends string, Params extends v.ObjectEntries>(method: Method, params: Params) =>
  v.object({ method: v.literal(method), params: v.object(params) });

export const notificationSchema = v.variant("method", [
  of("item/started", { item: itemSchema }),
  of("item/completed", { item: itemSchema }),
  of("hook/completed", {
    run: v.object({ eventName: v.string(), status: v.string(), entries: v.array(v.object({ text })) }),
  }),
  of("thread/tokenUsage/updated", { tokenUsage: v.object({ total: tokensSchema }) }),
  of("account/rateLimits/updated", { rateLimits: windowsSchema }),
  of("turn/completed", { turn: v.object({ status: v.string(), error: v.nullish(errorSchema) }) }),
]);
export type CodexNotification = v.InferOutput<typeof notificationSchema>;

export const ANSWERS = {
  initialize: v.unknown(),
  getAuthStatus: v.object({ authMethod: text }),
  "config/read": v.object({ config: v.object({ mcp_servers: v.nullish(v.record(v.string(), v.unknown()), {}) }) }),
  "hooks/list": v.object({
    data: v.array(
      v.object({ hooks: v.array(v.object({ key: v.string(), source: v.string(), currentHash: v.string() })) }),
    ),
  }),
  "thread/start": v.object({ thread: v.object({ id: v.string() }) }),
  "thread/resume": v.object({ thread: v.object({ id: v.string() }) }),
  "turn/start": v.unknown(),
};
