// Runs the user's commit hooks in a worktree.
import { withoutBeadsHooks } from "../beads/git-hooks.ts";
import { copyUntrackedHookFiles } from "../git/clone/hooks.ts";
import { missingIdentity } from "../git/commits.ts";
import { HekateError } from "../system/errors.ts";
import { timing } from "../system/timing.ts";
import type { ScriptResult, WorktreeContext } from "./run-script.ts";
import { runScript } from "./run-script.ts";

/** Nobody is there to unlock a signing key, and git must leave no background process running. */
const GIT = "exec git -c commit.gpgSign=false -c gc.auto=0 -c maintenance.auto=false -c core.fsmonitor=false";

async function runGit(context: WorktreeContext, args: string, stdin?: string): Promise<ScriptResult> {
  const options = { stdin, env: await missingIdentity(context.worktree), timeoutMs: timing().git };
  const result = await runScript(context, withoutBeadsHooks(`${GIT} ${args}`, context.project), options);
  if (result.killed) throw new HekateError("git commit was killed");
  return result;
}

/** Commits what is staged. */
export function commitWithHooks(context: WorktreeContext, message: string): Promise<ScriptResult> {
  return runGit(context, "commit --quiet --allow-empty --cleanup=whitespace --file=-", message);
}

/** What the pre-commit hook says when nothing has changed. */
export async function tryPreCommit(context: WorktreeContext): Promise<ScriptResult> {
  await copyUntrackedHookFiles(context.project, context.worktree);
  return runGit(context, "hook run --ignore-missing pre-commit");
}
