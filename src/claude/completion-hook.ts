const CONDITION = [
  "All the work that the user asked for in this turn is complete.",
  "This also holds when Claude has asked the user a question, has said why it cannot go on, or was asked for no work.",
  "It always holds when stop_hook_active is true in the input below, since Claude has then been sent back once already.",
  "If it does not hold, give as the reason only what is left to do.",
].join(" ");

/**
 * The model is named because Claude Code behind a gateway would use the session's own. It resolves an alias for an
 * agent hook, but not for a prompt hook. After the timeout, in seconds, Claude stops as it would without the hook.
 */
const SETTINGS = { prompt: { model: "claude-haiku-5-5", timeout: 30 }, agent: { model: "haiku", timeout: 120 } };

/** The Stop hook that Claude Code evaluates with a model. An `agent` may also look at the files. */
export function completionHookEntry(kind: "prompt" | "agent") {
  const look = kind === "agent" ? " Read the files where the conversation leaves doubt, and change nothing." : "";
  const prompt = `Hekate's completion check. ${CONDITION}${look}\n\n$ARGUMENTS`;
  return { type: kind, prompt, ...SETTINGS[kind] };
}
