import { isUsable } from "../git/worktrees.ts";
import type { Epic } from "../tasks/epics.ts";
import type { Task } from "../tasks/tasks.ts";
import { liveWorktree, snapshotWork } from "../worktrees/save.ts";

/** The two ends of a task's diff: what landed, or else its work as it is at this moment. */
export async function diffRangeOf(epic: Epic, task: Task): Promise<[from: string, to: string]> {
  const { landedAs, base, tree } = task;
  // A merge that fast-forwarded has no commit of its own, and may have brought several.
  if (landedAs) return [landedAs === task.mergeParent && base ? base : `${landedAs}^`, landedAs];
  if (!base || !tree) return [epic.base, epic.base];
  const live = liveWorktree(task);
  return [base, live && isUsable(epic, live) ? (await snapshotWork(epic, live, base)).tree : tree];
}
