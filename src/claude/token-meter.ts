import { type StreamEvent, SYNTHETIC, type Tokens } from "./stream.ts";

export const NO_TOKENS: Tokens = { input: 0, cached: 0, cacheWrite: 0, output: 0 };

function combine(a: Tokens, b: Tokens, by: (a: number, b: number) => number): Tokens {
  return {
    input: by(a.input, b.input),
    cached: by(a.cached, b.cached),
    cacheWrite: by(a.cacheWrite, b.cacheWrite),
    output: by(a.output, b.output),
  };
}

const plus = (a: Tokens, b: Tokens) => combine(a, b, (x, y) => x + y);
const beyond = (a: Tokens, b: Tokens) => combine(a, b, (x, y) => Math.max(0, x - y));

export function totalOf({ input, cached, cacheWrite, output }: Tokens): number {
  return input + cached + cacheWrite + output;
}

export type UsageDelta = { tokens: Tokens; requests: number; model?: string | undefined };

/** Replies that subagents may have under way at once. */
const REMEMBERED = 64;

/**
 * Turns a run's events into what each adds to the bill, so that a run which is killed is still counted.
 * Several events tell of one reply, each with the count so far. `earlier` is what the conversation had used before.
 */
export function createMeter(earlier: Tokens): (event: StreamEvent) => UsageDelta | undefined {
  const replies = new Map<string, { tokens: Tokens; model: string | undefined }>();
  let latest: string | undefined;
  let total = NO_TOKENS;

  function add(tokens: Tokens, requests: number, model?: string): UsageDelta | undefined {
    total = plus(total, tokens);
    return requests > 0 || totalOf(tokens) > 0 ? { tokens, requests, model } : undefined;
  }

  function reply(id: string | undefined, tokens: Tokens | undefined, model?: string): UsageDelta | undefined {
    if (!id || !tokens || model === SYNTHETIC) return undefined;
    const known = replies.get(id);
    const added = beyond(tokens, known?.tokens ?? NO_TOKENS);
    replies.set(id, { tokens: plus(known?.tokens ?? NO_TOKENS, added), model: model ?? known?.model });
    if (replies.size > REMEMBERED) replies.delete(replies.keys().next().value ?? id);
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
    return add(beyond(combine(event.usage ?? NO_TOKENS, beyond(conversation, earlier), Math.max), total), 0);
  };
}
