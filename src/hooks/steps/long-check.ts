import { LONGEST_TOOL_CALL, runsCheck } from "../../claude/long-calls.ts";
import type { Step } from "../call.ts";

/** Claude Code would move the check to the background after two minutes, and stop it after ten more. */
export const letCheckFinish: Step = ({ inside, payload: { tool_name, tool_input } }) => {
  if (inside?.role !== "agent" || tool_name !== "Bash" || !runsCheck(String(tool_input.command))) return undefined;
  return { input: { ...tool_input, timeout: LONGEST_TOOL_CALL, run_in_background: false } };
};
