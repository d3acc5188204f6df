// The one place that chooses a runtime.

import { claudeCode } from "../claude/runtime.ts";
import { codex } from "../codex/runtime.ts";
import type { RuntimeName } from "../config/presets.ts";
import type { Provider } from "../config/providers.ts";
import type { AgentRuntime } from "../runtime/types.ts";

const RUNTIMES: Record<RuntimeName, AgentRuntime> = { claude: claudeCode, codex };

export const runtimeOf = ({ runtime }: Provider) => RUNTIMES[runtime];

/** A task's log may have lines of several runtimes. */
export const readLogLine = (line: unknown) => Object.values(RUNTIMES).flatMap((runtime) => runtime.readLogLine(line));
