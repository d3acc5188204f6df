import { readTip, refs, saveTree } from "../git/refs.ts";
import { isAncestor, mergeBase } from "../git/repository.ts";
import type { Db } from "../store/database.ts";
import type { Epic } from "../tasks/epics.ts";
import { getTask, type Task, updateTask } from "../tasks/tasks.ts";
import { keepIfNested, liveWorktree, saveOwnRefs, snapshotWork } from "./pool.ts";

/** Saves the task's worktree under its ref and in its row, and returns the updated task. */
export async function saveWork(db: Db, epic: Epic, taskId: string): Promise<Task> {
  const task = getTask(db, taskId);
  const worktree = liveWorktree(epic, task);
  if (!worktree || !task.base) return task;
  const found = await snapshotWork(epic, worktree, task.base);
  keepIfNested(worktree, found);
  await saveTree(epic.repo, refs.work(epic.id, task.key), found.tree, found.head);
  await saveOwnRefs(epic, worktree, found);
  const base = found.head === task.base ? task.base : await baseOf(epic, task.base, found.head);
  updateTask(db, taskId, { base, tree: found.tree });
  return getTask(db, taskId);
}

/** If the agent merged a later tip by itself, that tip is its base, so that it does not count as the agent's change. */
async function baseOf({ id, repo }: Epic, recorded: string, head: string): Promise<string> {
  const shared = await mergeBase(repo, head, await readTip(repo, id));
  return shared && (await isAncestor(repo, recorded, shared)) ? shared : recorded;
}
