// Puts what is in a worktree under a ref of the user's repository.

import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { DEPENDENCY_FOLDERS } from "../config/generated-paths.ts";
import { borrowObjects, handOver } from "../git/clone/objects.ts";
import { originOf } from "../git/clone/origin.ts";
import { ownRefTargets } from "../git/clone/refs.ts";
import type { Change } from "../git/commits.ts";
import { git } from "../git/git.ts";
import { readTip, refs, saveTree } from "../git/refs.ts";
import type { Repository } from "../git/repository.ts";
import { isAncestor, mergeBase, resolveCommit, treeOf } from "../git/repository.ts";
import type { Snapshot } from "../git/snapshot.ts";
import { snapshot, snapshotFiles } from "../git/snapshot.ts";
import { isUsable, markUnusable } from "../git/worktrees.ts";
import type { Db } from "../store/database.ts";
import { logError } from "../store/error-log.ts";
import { HekateError } from "../system/errors.ts";
import { makeWritable } from "../system/remove-folder.ts";
import { listSome } from "../system/text.ts";
import type { Epic } from "../tasks/epics.ts";
import type { Task } from "../tasks/tasks.ts";
import { changeOf, getTask, updateTask } from "../tasks/tasks.ts";
import { metadataOf, updateMetadata } from "./metadata.ts";

/** Never part of a task's work: Beads syncs these files through the main checkout. */
const NEVER_WORK = [".beads"];

type Owner = Repository & { id: string };

function notWork(worktree: string): string[] {
  const { provided = [], ignored = [] } = metadataOf(worktree) ?? {};
  // Excluded even after `git add -f`. Other ignored folders are not, since the agent may mean to start tracking one.
  const forced = ignored.filter((path) => !path.endsWith("/") || DEPENDENCY_FOLDERS.includes(basename(path)));
  return [...NEVER_WORK, ...provided, ...forced];
}

/** All in a worktree that differs from `base`, less what Hekate put there. The user's repository gets its objects. */
export async function snapshotWork(repository: Repository, worktree: string, base: string, inherited: string[] = []) {
  borrowObjects(repository, worktree);
  const found = await snapshot(repository, worktree, { base, inherited, foreign: notWork(worktree) });
  await handOver(repository, worktree, [found.tree, found.head]);
  return found;
}

/**
 * The same for a worktree in which nothing runs, whatever state it is in. If its own git state fails, its files are
 * read without that, and it will be replaced. `last` is what it was last known to hold.
 */
async function salvage(owner: Owner, worktree: string, last: Change, inherited: string[] = []): Promise<Snapshot> {
  const whole = async () => {
    const found = await snapshotWork(owner, worktree, last.base, inherited);
    await saveOwnRefs(owner, worktree, found);
    return found;
  };
  let found = isUsable(owner, worktree)
    ? await whole().catch((error) => logError(`saving ${worktree}`, error))
    : undefined;
  if (!found) {
    found = await snapshotFiles(owner, worktree, last.tree, { base: last.base, inherited, foreign: notWork(worktree) });
    await makeWritable(join(worktree, ".git"));
    markUnusable(worktree);
  }
  const { inSubmodules } = found.leftOut;
  const kept = inSubmodules.length > 0 ? `it holds work inside a submodule (${listSome(inSubmodules)})` : undefined;
  updateMetadata(worktree, { kept });
  return found;
}

/** The task's worktree, if its files are the task's work. */
export function liveWorktree({ worktree, worktreeReady }: Task): string | undefined {
  return worktree && worktreeReady && existsSync(worktree) ? worktree : undefined;
}

/** Saves the task's worktree under its ref and in its row. Returns what it found, if the task has a worktree. */
export async function saveSnapshot(db: Db, epic: Epic, taskId: string): Promise<Snapshot | undefined> {
  const task = getTask(db, taskId);
  const worktree = liveWorktree(task);
  if (!worktree || !task.base) return undefined;
  const last = changeOf(task);
  const found = await salvage(epic, worktree, last, [last.tree]);
  await saveTree(epic.repo, refs.work(epic.id, task.key), found.tree, found.head);
  const base = found.head === task.base ? task.base : await baseOf(epic, task.base, found.head);
  updateTask(db, taskId, { base, tree: found.tree });
  return found;
}

/** The same, and returns the updated task. */
export async function saveWork(db: Db, epic: Epic, taskId: string): Promise<Task> {
  await saveSnapshot(db, epic, taskId);
  return getTask(db, taskId);
}

/** If the agent merged a later tip by itself, that tip is its base, so that it does not count as the agent's change. */
async function baseOf({ id, repo }: Epic, recorded: string, head: string): Promise<string> {
  const shared = await mergeBase(repo, head, await readTip(repo, id));
  return shared && (await isAncestor(repo, recorded, shared)) ? shared : recorded;
}

/** Saves anything unexpected in a worktree that is about to be reset or removed. False if it must be left alone. */
export async function backUpWorktree(owner: Owner, worktree: string): Promise<boolean> {
  const metadata = metadataOf(worktree);
  if (metadata?.used && !metadata.kept && existsSync(worktree)) {
    const start = await startOf(owner, worktree);
    const found = await salvage(owner, worktree, { base: start, tree: start });
    const isNew = !(await isHeld(owner, found.head)) || found.tree !== (await treeOf(owner.repo, found.head));
    if (isNew) await saveTree(owner.repo, refs.found(owner.id, basename(worktree)), found.tree, found.head);
  }
  return !metadataOf(worktree)?.kept;
}

/** The commit that the worktree was last given, or the nearest that the repository has. */
async function startOf({ id, repo }: Owner, worktree: string): Promise<string> {
  for (const name of [originOf(worktree)?.start, refs.tip(id), "HEAD"]) {
    const commit = name && (await resolveCommit(repo, name));
    if (commit) return commit;
  }
  throw new HekateError(`${repo} has no commit to compare ${worktree} with`);
}

async function isHeld({ id, repo }: Owner, commit: string): Promise<boolean> {
  const lasting = [refs.tip(id), refs.work(id, ""), refs.found(id, "")];
  return (await git(repo, ["for-each-ref", "--count=1", "--contains", commit, ...lasting])) !== "";
}

/** A branch or a stash that was made in a worktree is nowhere else, and would go with it. */
async function saveOwnRefs(owner: Owner, worktree: string, { head }: Snapshot): Promise<void> {
  for (const commit of await ownRefTargets(worktree)) {
    if (commit === head) continue;
    await handOver(owner, worktree, [commit]);
    if (await isHeld(owner, commit)) continue;
    await saveTree(owner.repo, refs.found(owner.id, basename(worktree)), await treeOf(worktree, commit), commit);
  }
}
