// Some endpoints report no token counts. Those of their replies are estimated from the text, so that budgets hold.

import type { Tokens, UsageDelta } from "../runtime/tokens.ts";
import { totalOf } from "../runtime/tokens.ts";
import type { StreamEvent } from "./stream.ts";
import { SYNTHETIC } from "./stream.ts";

const CHARACTERS_PER_TOKEN = 4;

/** Claude Code's system prompt and the descriptions of its tools. */
const PREAMBLE_TOKENS = 8000;

const tokensIn = (content: unknown) => Math.ceil(JSON.stringify(content).length / CHARACTERS_PER_TOKEN);

/** Gives an estimate at the end of each reply that has reported no input. `earlier` is the conversation's use so far. */
export function createEstimator(prompt: string, earlier: Tokens): (event: StreamEvent) => UsageDelta | undefined {
  /** What the model has been sent before, and what it has yet to be sent. */
  let known = earlier.input + earlier.output;
  let unread = tokensIn(prompt) + (known === 0 ? PREAMBLE_TOKENS : 0);
  let reply: { output: number; reported: boolean } | undefined;
  let streaming = false;

  function note(usage: Tokens | undefined, output = 0): void {
    const reported = usage !== undefined && totalOf(usage) > usage.output;
    reply = { output: (reply?.output ?? 0) + output, reported: reported || reply?.reported === true };
  }

  function endReply(): UsageDelta | undefined {
    if (!reply) return undefined;
    const { output, reported } = reply;
    const tokens = { input: unread, cached: known, cacheWrite: 0, output };
    known += unread + output;
    unread = 0;
    reply = undefined;
    return reported ? undefined : { tokens, requests: 0, estimated: true };
  }

  return (event) => {
    if (event.type === "stream_event") {
      const { type, message, usage } = event.event;
      if (type === "message_start" || type === "message_delta") note(message?.usage ?? usage);
      streaming = type !== "message_stop";
      return streaming ? undefined : endReply();
    }
    if (event.type === "result") return endReply();
    // A subagent's counts come only with the result.
    if ((event.type !== "assistant" && event.type !== "user") || event.parent_tool_use_id) return undefined;
    const { content, usage, model } = event.message;
    if (event.type === "assistant") return model === SYNTHETIC ? undefined : void note(usage, tokensIn(content));
    const estimate = streaming ? undefined : endReply();
    unread += tokensIn(content);
    return estimate;
  };
}
