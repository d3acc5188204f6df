// Codex's hooks are nearly Claude Code's. This makes up the difference.

import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import type { HookDialect } from "../runtime/hook-dialect.ts";
import { waitUntil } from "../system/clock.ts";
import { environment } from "../system/environment.ts";
import { readIfPresent, writeAtomically } from "../system/files.ts";
import { digest } from "../system/ids.ts";

/** Codex does not tell a hook how a command ended. The runner is told, and writes it here. */
export const exitCodeFile = (folder: string, callId: string) => join(folder, `exit-${digest(callId)}`);

const WAIT_MS = 500;

export const codexHooks: HookDialect = {
  async read(payload) {
    const { variables, hookMark } = environment();
    const { hook_event_name: event, tool_name: tool, tool_response: output } = payload;
    if (event === "SessionStart" && variables.HEKATE_THREAD_FILE)
      writeAtomically(variables.HEKATE_THREAD_FILE, String(payload.session_id));
    if (event !== "PostToolUse" || tool !== "Bash" || !hookMark || variables.HEKATE_ROLE !== "agent") return payload;

    const file = exitCodeFile(dirname(hookMark), String(payload.tool_use_id));
    await waitUntil(() => existsSync(file), WAIT_MS, 5);
    const code = readIfPresent(file);
    if (code === undefined || code === "0")
      return { ...payload, tool_response: { stdout: output, interrupted: code === undefined } };
    return { ...payload, hook_event_name: "PostToolUseFailure", error: `Exit code ${code}\n${output}` };
  },
  // Codex runs the call if it does not know the answer, and it knows only a denial and added context.
  restrict: ({ deny, ask, stop, context }) => ({ deny: deny ?? ask ?? stop, context }),
};
