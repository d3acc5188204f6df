// The landing queue as commits on top of the tip.

import { applyChange, commitTree, missingIdentity } from "../git/commits.ts";
import { holdCommit } from "../git/refs.ts";
import { changedPaths, isAncestor, treeOf } from "../git/repository.ts";
import { listSome } from "../system/text.ts";
import type { Epic } from "../tasks/epics.ts";
import { sendBackConflict } from "../tasks/outcomes.ts";
import { changeOf, type Task, tasksIn, tasksOf, updateTaskIn } from "../tasks/tasks.ts";
import { landsAfter } from "../tasks/turns.ts";
import { fenced, type WorkerContext } from "../tasks/workers.ts";
import type { Candidate } from "./advance-tip.ts";
import { commitMessage } from "./commit-message.ts";
import { regenerate } from "./regenerate.ts";

/** The queued tasks whose turn it is, oldest first. */
export async function tasksToLand({ db }: WorkerContext, epic: Epic): Promise<Task[]> {
  const queue = tasksIn(db, epic.id, ["queued"]).sort((a, b) => (a.queuedAt ?? 0) - (b.queuedAt ?? 0));
  for (const task of queue) {
    const { base, tree } = changeOf(task);
    task.changedFiles = await changedPaths(epic.repo, base, tree);
    updateTaskIn(db, task.id, "queued", { changedFiles: task.changedFiles });
  }
  // Read after those writes, so that either this finds a task that is resolving, or the scheduler holds that task back.
  const tasks = tasksOf(db, epic.id);
  return queue.filter((task) => {
    const ahead = landsAfter(task, tasks);
    const reason = ahead && `waiting for ${ahead.key}, which is resolving a conflict in the same files`;
    if (reason) updateTaskIn(db, task.id, "queued", { reason });
    return !ahead;
  });
}

/** Each task as one commit on top of those before it. A ref with this `name` keeps the commits from `git gc`. */
export async function buildStack(
  context: WorkerContext,
  epic: Epic,
  tip: string,
  queue: Task[],
  name: string,
): Promise<Candidate[]> {
  const { repo } = epic;
  const identity = await missingIdentity(repo);
  const stack: Candidate[] = [];
  for (const task of queue) {
    const onto = stack.at(-1)?.commit ?? tip;
    const merge = await applyChange(repo, onto, changeOf(task));
    const tree =
      merge.conflicts.length === 0 ? merge.tree : (await regenerate(context.config, epic, onto, merge))?.tree;
    if (tree === undefined) {
      // An earlier task of this batch may not land, so only a conflict with the tip itself sends the task back.
      if (stack.length === 0) sendBack(context, task, merge.conflicts);
      continue;
    }
    const { mergeParent } = task;
    const fastForward =
      mergeParent && (await isAncestor(repo, onto, mergeParent)) && tree === (await treeOf(repo, mergeParent));
    const parents = mergeParent ? [onto, mergeParent] : [onto];
    const message = task.commitMessage ?? (await commitMessage(context.db, epic, task));
    const commit = fastForward ? mergeParent : await commitTree(repo, { tree, parents, message, identity });
    await holdCommit(epic, epic.id, name, commit);
    stack.push({ task, tree, commit });
  }
  return stack;
}

function sendBack(context: WorkerContext, { id, clashedOn }: Task, conflicts: string[]): void {
  fenced(context, () => {
    updateTaskIn(context.db, id, "queued", { clashedOn: [...new Set([...clashedOn, ...conflicts])] });
    sendBackConflict(context.db, id, `conflicts in ${listSome(conflicts)}`);
  });
}
