import { ANSWER_TOOL } from "../../claude/answer-tool.ts";
import type { Payload, Step } from "../call.ts";

/** Any other tool may change a file: a shell command, a subagent, an MCP server. */
const READ_ONLY_TOOL = /^(?:Read|Glob|Grep|WebFetch|Skill)$/;

const READ_ONLY_COMMAND =
  /^\s*(?:$|(?:ls|cat|head|tail|wc|grep|rg|pwd|cd|echo|true|hekate check|git (?:status|diff|log|show|ls-files))(?:\s|$))/;

function mayWrite({ tool_name: tool = "", tool_input: { command } }: Payload): boolean {
  if (tool !== "Bash") return !READ_ONLY_TOOL.test(tool) && tool !== ANSWER_TOOL;
  const text = String(command).replace(/2>(?:&1|\/dev\/null)/g, "");
  return /[>`(]|--output/.test(text) || !text.split(/[;&|\n]/).every((part) => READ_ONLY_COMMAND.test(part));
}

/** Before the call, so that no crash can leave an agent's own change looking like that of the project's hooks. */
export const noteFirstEdit: Step = async ({ inside, payload, read }) => {
  const db = inside?.task && mayWrite(payload) ? read() : undefined;
  if (db && inside?.task) (await import("../../tasks/edited.ts")).markEdited(db, inside.task);
  return undefined;
};

export const noteEdit: Step = async ({ inside, payload }) => {
  if (inside?.role !== "agent" || !inside.worker || READ_ONLY_TOOL.test(payload.tool_name ?? "")) return undefined;
  (await import("../../workers/attempt/hook-inbox.ts")).appendToInbox(inside.worker, "edits");
  return undefined;
};
