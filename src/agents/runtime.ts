import { claudeCode } from "../claude/runtime.ts";
import type { AgentRuntime } from "../runtime/types.ts";

/** The runtime that every provider is reached through. No other file chooses one. */
export const runtime: AgentRuntime = claudeCode;
