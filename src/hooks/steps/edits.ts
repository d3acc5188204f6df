import type { Step } from "../call.ts";

/** Any other tool may change a file: a shell command, a subagent, an MCP server. */
const ONLY_LOOKS = /^(?:Read|Glob|Grep|WebFetch|Skill)$/;

export const noteEdit: Step = async ({ inside, payload }) => {
  if (inside?.role !== "agent" || !inside.worker || ONLY_LOOKS.test(payload.tool_name ?? "")) return undefined;
  (await import("../../workers/attempt/hook-inbox.ts")).appendToInbox(inside.worker, "edits");
  return undefined;
};
