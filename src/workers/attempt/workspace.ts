// A task's work is its row's `base` and `tree`, kept alive by a ref. Its worktree is only where that work is edited,
// so after a save the worktree can be lost and made again.
import { formatScriptResult } from "../../checks/output.ts";
import { copyUntrackedHookFiles } from "../../git/clone/hooks.ts";
import { applyChange } from "../../git/commits.ts";
import { listUnmarked } from "../../git/conflicts.ts";
import { readTip, refs, saveTree } from "../../git/refs.ts";
import { treeOf } from "../../git/repository.ts";
import { isReusable, refreshWorktree } from "../../git/worktrees.ts";
import { listSome } from "../../system/text.ts";
import { paragraphs } from "../../tasks/briefing.ts";
import type { Epic } from "../../tasks/epics.ts";
import { logEntry, logPath } from "../../tasks/log.ts";
import { addTaskNote, changeOf, getTask, type Task, type TaskChanges, tasksOf, updateTask } from "../../tasks/tasks.ts";
import { fenced, type WorkerContext } from "../../tasks/workers.ts";
import { metadataOf, updateMetadata } from "../../worktrees/metadata.ts";
import { backUpWorktree, liveWorktree, worktreePath } from "../../worktrees/pool.ts";
import { prepareWorktree } from "../../worktrees/prepare.ts";
import type { WorktreeContext } from "../../worktrees/run-script.ts";
import { saveWork } from "../../worktrees/save.ts";
import { saveWorkerEnvironment } from "../../worktrees/worker-environment.ts";
import { conflictPrompt, setupFailed, WORKTREE_LOST, withFeedback } from "./prompts.ts";

/** A worktree that holds a task's work. `task` is its row as it was when the worktree became ready. */
export type Workspace = WorktreeContext<Epic> & { task: Task };

/** Gives the task a worktree that holds its work, on the tip if it has no work yet or was sent back to merge. */
export async function openWorkspace(context: WorkerContext, epic: Epic, claimed: Task): Promise<Workspace> {
  saveWorkerEnvironment(context.config, context.worker);
  let task = claimed;
  // The conversation remembers edits that are gone. Unless it is told, it would submit the rest as the whole work.
  if (task.worktreeReady && task.sessionId && !liveWorktree(epic, task))
    task = amend(context, task, { worktreeReady: false, feedback: withFeedback(task, WORKTREE_LOST) });
  if (task.wantsTip || !task.base) task = await moveOntoTip(context, epic, await saveWork(context.db, epic, task.id));

  const worktree = liveWorktree(epic, task);
  if (!worktree) return setUpWorkspace(context, epic, task);
  // A linked worktree that 0.2.0 left is replaced, in the same place.
  if (!isReusable(worktree)) return setUpWorkspace(context, epic, await saveForReplacement(context, epic, task));
  await refreshWorktree(epic, worktree);
  return { config: context.config, project: epic, worktree, task };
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
  const feedback = setup?.passed === false ? withFeedback(task, setupFailed(setup)) : task.feedback;
  return { ...target, task: amend(context, task, { worktreeReady: true, feedback }) };
}

/** Writes to the task's row if this worker still holds its claim, and returns the updated task. */
function amend(context: WorkerContext, { id }: Task, changes: TaskChanges): Task {
  fenced(context, () => updateTask(context.db, id, changes));
  return getTask(context.db, id);
}

/** The task's own worktree if it has one, and else the first that no other task holds. */
function reserve(context: WorkerContext, { id, epicId, worktree: own }: Task): string {
  return fenced(context, () => {
    const others = tasksOf(context.db, epicId).filter((other) => other.id !== id);
    const isFree = (path: string) => !others.some(({ worktree }) => worktree === path) && !metadataOf(path)?.kept;
    let worktree = own ?? worktreePath(epicId, "work", 0);
    for (let index = 0; !isFree(worktree); index++) worktree = worktreePath(epicId, "work", index);
    updateTask(context.db, id, { worktree, worktreeReady: false });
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
    return amend(context, task, { base: tip, tree, feedback, wantsTip: false, worktreeReady: false });
  });
}
