import type { Step } from "../call.ts";

/** Any other tool may change a file: a shell command, a subagent, an MCP server. */
const READ_ONLY_TOOL = /^(?:Read|Glob|Grep|WebFetch|Skill)$/;

export const noteEdit: Step = async ({ inside, payload }) => {
  if (inside?.role !== "agent" || !inside.worker || READ_ONLY_TOOL.test(payload.tool_name ?? "")) return undefined;
  (await import("../../workers/attempt/hook-inbox.ts")).appendToInbox(inside.worker, "edits");
  return undefined;
};
