// A task's work is its row's `base` and `tree`, kept alive by a ref. Its worktree is only where that work is edited,
// so after a save the worktree can be lost and made again.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { formatScriptResult } from "../../checks/output.ts";
import { copyUntrackedHookFiles } from "../../git/clone/hooks.ts";
import { applyChange } from "../../git/commits.ts";
import { listUnmarked } from "../../git/conflicts.ts";
import { readTip, refs, saveTree } from "../../git/refs.ts";
import { treeOf } from "../../git/repository.ts";
import { isSound, refreshWorktree } from "../../git/worktrees.ts";
import { listSome, paragraphs } from "../../system/text.ts";
import type { Epic } from "../../tasks/epics.ts";
import { logEntry, logPath } from "../../tasks/log.ts";
import type { TaskState } from "../../tasks/tasks.ts";
import { addTaskNote, changeOf, getTask, type Task, type TaskChanges, tasksOf, updateTask } from "../../tasks/tasks.ts";
import { fenced, type WorkerContext } from "../../tasks/workers.ts";
import { metadataOf, updateMetadata } from "../../worktrees/metadata.ts";
import { worktreePath } from "../../worktrees/pool.ts";
import { prepareWorktree } from "../../worktrees/prepare.ts";
import type { WorktreeContext } from "../../worktrees/run-script.ts";
import { backUpWorktree, liveWorktree, saveWork } from "../../worktrees/save.ts";
import { saveWorkerEnvironment } from "../../worktrees/worker-environment.ts";
import { conflictPrompt, movedTo, setupFailed, WORKTREE_LOST, withFeedback } from "./prompts.ts";

/** A worktree that holds a task's work. `task` is its row as it was when the worktree became ready. */
export type Workspace = WorktreeContext<Epic> & { task: Task };

/** Gives the task a worktree that holds its work, on the tip if it has no work yet or was sent back to merge. */
export async function openWorkspace(context: WorkerContext, epic: Epic, claimed: Task): Promise<Workspace> {
  saveWorkerEnvironment(context.config, context.worker);
  let task = claimed;
  // The conversation remembers edits that are gone. Unless it is told, it would submit the rest as the whole work.
  if (task.worktreeReady && task.sessionId && wasDeleted(task.worktree ?? ""))
    task = amend(context, task, { feedback: withFeedback(task, WORKTREE_LOST) });
  if (task.wantsTip || !task.base) task = await moveOntoTip(context, epic, await saveWork(context.db, epic, task.id));
  const worktree = liveWorktree(task);
  if (!worktree || !(await isSound(epic, worktree))) return replaceWorkspace(context, epic, task);
  await refreshWorktree(epic, worktree);
  return { config: context.config, project: epic, worktree, task };
}

/** Whatever removed `.git` may have taken other files too. */
export const wasDeleted = (worktree: string) => !existsSync(join(worktree, ".git"));

/** Saves what is left of the task's worktree, if it has one, and makes a new one. So goes a linked one of 0.2.0. */
export async function replaceWorkspace(context: WorkerContext, epic: Epic, task: Task): Promise<Workspace> {
  return setUpWorkspace(context, epic, liveWorktree(task) ? await saveForReplacement(context, epic, task) : task);
}

async function saveForReplacement({ db }: WorkerContext, epic: Epic, task: Task): Promise<Task> {
  const saved = await saveWork(db, epic, task.id);
  // The row first: while it says that the worktree is ready, the files there count as the task's work.
  updateTask(db, task.id, { worktreeReady: false });
  if (task.worktree && metadataOf(task.worktree)) updateMetadata(task.worktree, { used: false });
  return saved;
}

async function setUpWorkspace(context: WorkerContext, epic: Epic, task: Task): Promise<Workspace> {
  let worktree = reserve(context, task);
  while (!(await backUpWorktree(epic, worktree))) worktree = reserve(context, task);
  const target = { config: context.config, project: epic, worktree };
  const { base, tree } = changeOf(task);
  const setup = await prepareWorktree(target, { commit: base, tree });
  if (setup) logEntry(logPath(epic.id, task.key), "setup", formatScriptResult(setup));
  await copyUntrackedHookFiles(epic, worktree);
  updateMetadata(worktree, { used: true });
  let { feedback } = task;
  if (task.sessionId && worktree !== task.worktree) feedback = withFeedback({ feedback }, movedTo(worktree));
  if (setup?.passed === false) feedback = withFeedback({ feedback }, setupFailed(setup));
  return { ...target, task: amend(context, task, { worktreeReady: true, feedback }) };
}

/** Writes to the task's row if this worker still holds its claim, and returns the updated task. */
function amend(context: WorkerContext, { id }: Task, changes: TaskChanges): Task {
  fenced(context, () => updateTask(context.db, id, changes));
  return getTask(context.db, id);
}

/** The task's own worktree, or else a free one, or that of a task which has handed in, or at last a new one. */
function reserve(context: WorkerContext, { id, epicId, worktree: own }: Task): string {
  const { db } = context;
  return fenced(context, () => {
    const others = tasksOf(db, epicId).filter((other) => other.id !== id);
    const isFree = (path: string) => !others.some(({ worktree }) => worktree === path) && !metadataOf(path)?.kept;
    let worktree = own ?? worktreePath(epicId, "work", 0);
    for (let index = 0; !isFree(worktree); index++) worktree = worktreePath(epicId, "work", index);

    const idleIn = (state: TaskState) =>
      others.find((other) => other.state === state && other.worktree && !metadataOf(other.worktree)?.kept);
    const idle = metadataOf(worktree) ? undefined : (idleIn("queued") ?? idleIn("verifying"));
    if (idle?.worktree) {
      worktree = idle.worktree;
      updateTask(db, idle.id, { worktree: null, worktreeReady: false });
    }
    updateTask(db, id, { worktree, worktreeReady: false });
    return worktree;
  });
}

/** Merges the task's work onto the tip. A conflict is left for the agent to resolve: Hekate never picks a side. */
async function moveOntoTip(context: WorkerContext, epic: Epic, task: Task): Promise<Task> {
  const { repo } = epic;
  const tip = await readTip(repo, epic.id);
  const merge = task.base ? await applyChange(repo, tip, changeOf(task)) : undefined;
  const unmarked = merge && (await listUnmarked(repo, merge, { landed: tip, own: changeOf(task).tree }));
  const tree = (unmarked ?? merge)?.tree ?? (await treeOf(repo, tip));
  if (merge) await saveTree(repo, refs.work(epic.id, task.key), tree, tip);
  // The worktree's content has just been saved, so it needs no backup before it is replaced.
  if (task.worktree && metadataOf(task.worktree)) updateMetadata(task.worktree, { used: false });
  const feedback = merge?.conflicts.length
    ? paragraphs(task.feedback, conflictPrompt(merge, unmarked?.list))
    : task.feedback;
  return fenced(context, () => {
    // The diff that lands will not show what became of the other version.
    if (unmarked)
      addTaskNote(context.db, task.id, `Its agent had to choose in a conflict over ${listSome(unmarked.paths)}.`);
    return amend(context, task, {
      base: tip,
      tree,
      feedback,
      wantsTip: false,
      worktreeReady: false,
      edited: merge ? undefined : false,
    });
  });
}
