// An epic reuses its worktrees: resetting one is far cheaper than making one and setting it up.

import { existsSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import type { Config } from "../config/config.ts";
import { paths } from "../config/paths.ts";
import { DEPENDENCY_FOLDERS } from "../config/toolchains.ts";
import { borrowObjects, handOver } from "../git/clone/objects.ts";
import { ownRefTargets } from "../git/clone/refs.ts";
import { git } from "../git/git.ts";
import { removeBrokenEntries } from "../git/linked-worktrees.ts";
import { refs, saveTree } from "../git/refs.ts";
import { type Repository, treeOf } from "../git/repository.ts";
import { type Snapshot, snapshot } from "../git/snapshot.ts";
import { isUsable, removeWorktree } from "../git/worktrees.ts";
import { lockFirstFree } from "../system/lock.ts";
import { listSome } from "../system/text.ts";
import type { Epic } from "../tasks/epics.ts";
import type { Task } from "../tasks/tasks.ts";
import { forgetWorktree, metadataOf, updateMetadata, worktreesOf } from "./metadata.ts";
import { killLeftoverScripts, type Project, runScript, type WorktreeContext } from "./run-script.ts";

/** Agents and checks never share a worktree, so nothing that an agent did to ignored files can make a check pass. */
export function worktreePath(epicId: string, use: "work" | "check" | "try", index: number): string {
  return join(paths.worktrees(epicId), `${epicId}-${use}-${index + 1}`);
}

export const isForTrying = (worktree: string) => /-try-\d+$/.test(worktree);

/** A worktree for a check. It is free again when the lease is disposed of, or when this process dies. */
export async function leaseWorktree(config: Config, project: Project): Promise<WorktreeContext & Disposable> {
  const lease = lockFirstFree((index) => paths.lock(join(project.id, `check-${index + 1}`)));
  const worktree = worktreePath(project.id, "check", lease.index);
  await killLeftoverScripts(worktree);
  return { config, project, worktree, [Symbol.dispose]: lease[Symbol.dispose] };
}

/** Never part of a task's work: Beads syncs these files through the main checkout. */
const NEVER_WORK = [".beads"];

/** All in a worktree that differs from `base`, less what Hekate put there. The user's repository gets its objects. */
export async function snapshotWork(repository: Repository, worktree: string, base: string): Promise<Snapshot> {
  const { provided = [], ignored = [] } = metadataOf(worktree) ?? {};
  // Excluded even after `git add -f`. Other ignored folders are not, since the agent may mean to start tracking one.
  const forced = ignored.filter((path) => !path.endsWith("/") || DEPENDENCY_FOLDERS.includes(basename(path)));
  borrowObjects(repository, worktree);
  const found = await snapshot(repository, worktree, { base, foreign: [...NEVER_WORK, ...provided, ...forced] });
  await handOver(repository, worktree, [found.tree, found.head]);
  return found;
}

export function keepIfNested(worktree: string, { leftOut: { inSubmodules } }: Snapshot): void {
  if (inSubmodules.length > 0)
    updateMetadata(worktree, { kept: `it holds work inside a submodule (${listSome(inSubmodules)})` });
}

/** Saves anything unexpected in a worktree that is about to be reset or removed. False if it must be left alone. */
export async function backUpWorktree(epic: Epic, worktree: string): Promise<boolean> {
  const metadata = metadataOf(worktree);
  if (metadata?.used && !metadata.kept && existsSync(worktree)) {
    if (isUsable(epic, worktree)) {
      const found = await snapshotWork(epic, worktree, "HEAD");
      keepIfNested(worktree, found);
      await saveOwnRefs(epic, worktree, found);
      const isNew = !(await isHeld(epic, found.head)) || found.tree !== (await treeOf(worktree, found.head));
      if (isNew) await saveTree(epic.repo, refs.found(epic.id, basename(worktree)), found.tree, found.head);
    } else if (hasFiles(worktree)) {
      updateMetadata(worktree, { kept: "git no longer knows it as a worktree, so it could not be saved" });
    }
  }
  return !metadataOf(worktree)?.kept;
}

async function isHeld({ id, repo }: Epic, commit: string): Promise<boolean> {
  return (await git(repo, ["for-each-ref", "--count=1", "--contains", commit, refs.all(id)])) !== "";
}

/** A branch or a stash that was made in a worktree is nowhere else, and would go with it. */
export async function saveOwnRefs(epic: Epic, worktree: string, { head }: Snapshot): Promise<void> {
  for (const commit of await ownRefTargets(worktree)) {
    if (commit === head) continue;
    await handOver(epic, worktree, [commit]);
    if (await isHeld(epic, commit)) continue;
    await saveTree(epic.repo, refs.found(epic.id, basename(worktree)), await treeOf(worktree, commit), commit);
  }
}

function hasFiles(folder: string): boolean {
  return !new Bun.Glob("**").scanSync({ cwd: folder, dot: true }).next().done;
}

/** Removes an epic's worktrees, each after it has been saved. Returns a sentence for each that had to stay. */
export async function removeWorktrees(config: Config, epic: Epic, worktrees = worktreesOf(epic.id)): Promise<string[]> {
  await removeBrokenEntries(epic, epic.id);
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

/** The task's worktree, if that holds its work and can be used. */
export function liveWorktree(epic: Epic, { worktree, worktreeReady }: Task): string | undefined {
  return worktree && worktreeReady && isUsable(epic, worktree) ? worktree : undefined;
}
