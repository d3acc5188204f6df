// An epic reuses its worktrees: resetting one is far cheaper than making one and setting it up.

import { existsSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import type { Config } from "../config/config.ts";
import { paths } from "../config/paths.ts";
import type { Change } from "../git/commits.ts";
import { commitTree, isEmpty } from "../git/commits.ts";
import { removeBrokenEntries } from "../git/linked-worktrees.ts";
import { holdCommit } from "../git/refs.ts";
import { isUsable, removeWorktree } from "../git/worktrees.ts";
import { lockFirstFree } from "../system/lock.ts";
import { removeFolder } from "../system/remove-folder.ts";
import { forgetWorktree, metadataOf, updateMetadata, worktreesOf } from "./metadata.ts";
import { killLeftoverScripts, type Project, runScript, type WorktreeContext } from "./run-script.ts";
import { backUpWorktree } from "./save.ts";

/** Agents and checks never share a worktree, so nothing that an agent did to ignored files can make a check pass. */
export function worktreePath(epicId: string, use: "work" | "check" | "try", index: number): string {
  return join(paths.worktrees(epicId), `${epicId}-${use}-${index + 1}`);
}

/** A pool that `hekate worker` keeps for other machines' checks. No epic's id starts so. */
export const REMOTE_POOL = "_pool-";

export const isForTrying = (worktree: string) => /-try-\d+$/.test(worktree);

/** A worktree for a check. It is free again when the lease is disposed of, or when this process dies. */
export async function leaseWorktree(config: Config, project: Project): Promise<WorktreeContext & Disposable> {
  const lease = lockFirstFree((index) => paths.lock(join(project.id, `check-${index + 1}`)));
  const worktree = worktreePath(project.id, "check", lease.index);
  await killLeftoverScripts(worktree);
  return { config, project, worktree, [Symbol.dispose]: lease[Symbol.dispose] };
}

/** A change as a commit for a leased worktree. A ref holds it for as long as the worktree may show it. */
export async function commitFor({ project, worktree }: WorktreeContext, change: Change): Promise<string> {
  const { base, tree } = change;
  if (await isEmpty(project.repo, change)) return base;
  const commit = await commitTree(project.repo, { tree, parents: [base], message: "Under check" });
  await holdCommit(project, project.id, basename(worktree), commit);
  return commit;
}

/** Removes an epic's worktrees, each after it has been saved. Returns a sentence for each that had to stay. */
export async function removeWorktrees(
  config: Config,
  epic: Project,
  worktrees = worktreesOf(epic.id),
): Promise<string[]> {
  await removeBrokenEntries(epic, epic.id);
  await removeFolder(paths.installs(epic.id));
  const kept: string[] = [];
  for (const worktree of worktrees) {
    await killLeftoverScripts(worktree);
    if (!(await backUpWorktree(epic, worktree)) && existsSync(worktree)) {
      kept.push(`The worktree ${worktree} was kept: ${metadataOf(worktree)?.kept}.`);
      continue;
    }
    // If the removal is interrupted, the missing files must not be saved as work.
    if (metadataOf(worktree)) updateMetadata(worktree, { used: false });
    const { teardown } = epic.recipe;
    if (teardown && isUsable(epic, worktree)) await runScript({ config, project: epic, worktree }, teardown);
    await removeWorktree(epic, worktree);
    forgetWorktree(worktree);
  }
  if (existsSync(paths.worktrees(epic.id)) && worktreesOf(epic.id).length === 0) {
    rmSync(paths.worktrees(epic.id), { recursive: true, force: true });
  }
  return kept;
}
