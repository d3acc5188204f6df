/** The events that `hekate hook` handles. Never add WorktreeCreate: such a hook replaces Claude Code's own handling. */
export const HOOK_EVENTS = [
  "SessionStart",
  "UserPromptSubmit",
  "PreToolUse",
  "PostToolUse",
  "PostToolUseFailure",
  "Stop",
  "SubagentStop",
  "StopFailure",
  "PreCompact",
  "Notification",
  "SessionEnd",
] as const;
export type HookEvent = (typeof HOOK_EVENTS)[number];

/** With `args` it runs without a shell, so a path with spaces is safe. */
export function hookEntry(binary: string) {
  return { type: "command", command: binary, args: ["hook"] };
}

/** In seconds. A tool runs unguarded once its hook has timed out, and on Stop a hook may ask a model. */
const TIMEOUTS: Partial<Record<HookEvent, number>> = { Stop: 180, SubagentStop: 180, UserPromptSubmit: 60 };
const USUAL_TIMEOUT = 30;

/** The entry for the user's own sessions, which need not wait for the PostToolUse hook. */
export function userHookEntry(binary: string, event: HookEvent) {
  return {
    ...hookEntry(binary),
    timeout: TIMEOUTS[event] ?? USUAL_TIMEOUT,
    ...(event === "PostToolUse" && { async: true }),
  };
}
