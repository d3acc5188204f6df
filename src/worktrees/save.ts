import { readTip, refs, saveTree } from "../git/refs.ts";
import { isAncestor, mergeBase } from "../git/repository.ts";
import type { Db } from "../store/database.ts";
import type { Epic } from "../tasks/epics.ts";
import { getTask, type Task, updateTask } from "../tasks/tasks.ts";
import { keepIfNested, liveWorktree, snapshotWork } from "./pool.ts";

/** Puts what is in the task's worktree under its ref and in its row, and returns the task as it then is. */
export async function saveWork(db: Db, epic: Epic, taskId: string): Promise<Task> {
  const task = getTask(db, taskId);
  const worktree = liveWorktree(epic, task);
  if (!worktree || !task.base) return task;
  const found = await snapshotWork(epic, worktree, task.base);
  keepIfNested(worktree, found);
  await saveTree(epic.repo, refs.work(epic.id, task.key), found.tree, found.head);
  const base = found.head === task.base ? task.base : await baseOf(epic, task.base, found.head);
  updateTask(db, taskId, { base, tree: found.tree });
  return getTask(db, taskId);
}

/** An agent may have merged a later tip by itself, which is then no part of its change. */
async function baseOf({ id, repo }: Epic, recorded: string, head: string): Promise<string> {
  const shared = await mergeBase(repo, head, await readTip(repo, id));
  return shared && (await isAncestor(repo, recorded, shared)) ? shared : recorded;
}
