type Answer = Partial<Record<"deny" | "ask" | "stop" | "context", string | undefined>>;

/** For a runtime whose hooks differ from Claude Code's, which is what Hekate's steps are written for. */
export type HookDialect = {
  /** Its payload as Claude Code would send it. */
  read(payload: Record<string, unknown>): Promise<Record<string, unknown>>;
  /** As much of a step's reply as it understands. */
  restrict(reply: Answer): Answer;
};
