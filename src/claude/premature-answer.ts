import { ANSWER_TOOL } from "./answer-tool.ts";
import type { StreamEvent } from "./stream.ts";

/** Notices an answer that shares its reply with other calls. Claude Code reports success even if those fail. */
export function watchForPrematureAnswer() {
  let reply: string | undefined;
  let tools: (string | undefined)[] = [];
  return {
    see(event: StreamEvent): void {
      // Each block of a reply is an event of its own, and a subagent's replies may come between them.
      if (event.type !== "assistant" || event.parent_tool_use_id) return;
      if (event.message.id !== reply) tools = [];
      reply = event.message.id;
      tools.push(...event.message.content.filter(({ type }) => type === "tool_use").map(({ name }) => name));
    },
    isPremature: () => tools.includes(ANSWER_TOOL) && tools.some((name) => name !== ANSWER_TOOL),
  };
}
