import { combine, excess, NO_TOKENS, plus, type Tokens, totalOf, type UsageDelta } from "../runtime/tokens.ts";
import type { Result } from "./stream.ts";
import { type StreamEvent, SYNTHETIC } from "./stream.ts";

/** How many replies are tracked. Subagents may have several under way at once. */
const MAX_REPLIES = 64;

/**
 * Gives the usage that each event of a run adds, so that a run which is killed is still counted. One reply appears in
 * several events, each with its count so far. `earlier` is what the conversation had used before this run.
 */
export function createMeter(earlier: Tokens): (event: StreamEvent) => UsageDelta | undefined {
  const replies = new Map<string, { tokens: Tokens; model: string | undefined }>();
  let latest: string | undefined;
  let total = NO_TOKENS;
  let cachesForAnHour: boolean | undefined;

  function add(tokens: Tokens, requests: number, model?: string): UsageDelta | undefined {
    total = plus(total, tokens);
    return requests > 0 || totalOf(tokens) > 0 ? { tokens, requests, model, cachesForAnHour } : undefined;
  }

  function reply(id: string | undefined, tokens: Result["usage"], model?: string): UsageDelta | undefined {
    if (!id || !tokens || model === SYNTHETIC) return undefined;
    cachesForAnHour = tokens.cachesForAnHour ?? cachesForAnHour;
    const known = replies.get(id);
    const added = excess(tokens, known?.tokens ?? NO_TOKENS);
    replies.set(id, { tokens: plus(known?.tokens ?? NO_TOKENS, added), model: model ?? known?.model });
    if (replies.size > MAX_REPLIES) replies.delete(replies.keys().next().value ?? id);
    return add(added, known ? 0 : 1, model ?? known?.model);
  }

  return (event) => {
    if (event.type === "assistant") return reply(event.message.id, event.message.usage, event.message.model);
    if (event.type === "stream_event") {
      const { message, usage } = event.event;
      latest = message?.id ?? latest;
      return reply(event.api_message_id ?? latest, message?.usage ?? usage, message?.model);
    }
    if (event.type !== "result") return undefined;
    // Subagents' output and background calls show only in the result.
    const conversation = Object.values(event.modelUsage).reduce(plus, NO_TOKENS);
    return add(excess(combine(event.usage ?? NO_TOKENS, excess(conversation, earlier), Math.max), total), 0);
  };
}
