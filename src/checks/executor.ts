// Runs a check. Its result depends only on the job, and no database is involved, so any machine could run it.

import type { Config } from "../config/config.ts";
import { paths } from "../config/paths.ts";
import type { Change } from "../git/commits.ts";
import type { Repository } from "../git/repository.ts";
import { isUsable } from "../git/worktrees.ts";
import { HekateError } from "../system/errors.ts";
import { digest } from "../system/ids.ts";
import { lock } from "../system/lock.ts";
import { commitFor, leaseWorktree } from "../worktrees/pool.ts";
import { prepareWorktree } from "../worktrees/prepare.ts";
import type { WorktreeContext } from "../worktrees/run-script.ts";
import { type Project, runScript, type ScriptResult } from "../worktrees/run-script.ts";
import { machineIdleMs } from "./load.ts";

export type CheckJob = { project: Project; change: Change; commands: { run: string; timeout: number }[] };

type Observer = { signal?: AbortSignal | undefined; onResult(result: ScriptResult, idleMs: number): void };

/**
 * Sets up a clean worktree with the job's tree, and runs the commands until one fails. Returns the last result, which
 * is that of `setup` if that failed. `onResult` gets each command's result as it ends, with the processor time that
 * the machine left idle meanwhile.
 */
export async function executeCheck(config: Config, { project, change, commands }: CheckJob, observer: Observer) {
  using lease = await leaseWorktree(config, project);
  return await checkIn(lease, await commitFor(lease, change), commands, observer);
}

/** The same for a commit, in a worktree that the caller has chosen. */
export async function checkIn(
  lease: WorktreeContext,
  commit: string,
  commands: CheckJob["commands"],
  { signal, onResult }: Observer,
): Promise<ScriptResult | undefined> {
  const { project } = lease;
  const setup = await prepareWorktree(lease, { commit, signal });
  if (setup?.passed === false) return setup;

  using _exclusive = project.recipe.exclusive ? await lockExclusive(project, signal) : undefined;
  let result: ScriptResult | undefined;
  for (const { run, timeout } of commands) {
    // CI keeps test runners out of their watch modes.
    const options = { timeoutMs: timeout, signal, env: { CI: "true" } };
    const idleBefore = machineIdleMs();
    result = await runScript(lease, run, options);
    // A command that was killed from outside, or that lost its worktree, says nothing about the tree.
    if (result.killed && result.durationMs < timeout) result = await runScript(lease, run, options);
    if (!isUsable(project, lease.worktree))
      throw new HekateError(`the worktree ${lease.worktree} was deleted during its check`);
    onResult(result, machineIdleMs() - idleBefore);
    if (!result.passed) break;
  }
  return result;
}

/** With `exclusive`, one check at a time runs for a repository, whichever epic or person starts it. */
export function lockExclusive({ gitDir }: Repository, signal?: AbortSignal): Promise<Disposable> {
  return lock(paths.lock(`exclusive-${digest(gitDir)}`), signal);
}
