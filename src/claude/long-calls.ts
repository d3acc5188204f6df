import { HOUR } from "../system/clock.ts";

/** Claude Code's own limit for a shell call is raised to this. Hekate ends a call that outlasts it. */
export const LONGEST_TOOL_CALL = 2 * HOUR;

export const runsCheck = (command: string) => /\bhekate check\b/.test(command);
