// A task's work is its row's `base` and `tree`, kept alive by a ref. Its worktree is only where that is edited: it
// can be lost at any time after a save, and made again.

import { formatScriptResult } from "../../checks/run-check.ts";
import { applyChange } from "../../git/commits.ts";
import { listUnmarked } from "../../git/conflicts.ts";
import { readTip, refs, saveTree } from "../../git/refs.ts";
import { treeOf } from "../../git/repository.ts";
import { removeWorktreeLocks } from "../../git/worktrees.ts";
import { listSome } from "../../system/text.ts";
import { paragraphs } from "../../tasks/briefing.ts";
import type { Epic } from "../../tasks/epics.ts";
import { logEntry, logPath } from "../../tasks/log.ts";
import type { TaskChanges } from "../../tasks/tasks.ts";
import { addTaskNote, changeOf, getTask, type Task, tasksOf, updateTask } from "../../tasks/tasks.ts";
import { fenced, type WorkerContext } from "../../tasks/workers.ts";
import { metadataOf, updateMetadata } from "../../worktrees/metadata.ts";
import { backUpWorktree, liveWorktree, worktreePath } from "../../worktrees/pool.ts";
import { prepareWorktree } from "../../worktrees/prepare.ts";
import type { WorktreeContext } from "../../worktrees/run-script.ts";
import { saveWork } from "../../worktrees/save.ts";
import { conflictPrompt, setupFailed } from "./prompts.ts";

/** Gives the task a worktree that holds its work, on the tip if it has none yet or has been sent back for that. */
export async function openWorkspace(context: WorkerContext, epic: Epic, taskId: string): Promise<WorktreeContext> {
  const { db, config } = context;
  noteLoss(context, epic, getTask(db, taskId));
  if (getTask(db, taskId).wantsTip || !getTask(db, taskId).base) await bringOntoTip(context, epic, taskId);
  const task = getTask(db, taskId);
  const live = liveWorktree(epic, task);
  if (live) {
    removeWorktreeLocks(epic, live);
    return { config, epic, worktree: live };
  }

  let worktree = reserve(context, task);
  while (!(await backUpWorktree(epic, worktree))) worktree = reserve(context, task);
  const site = { config, epic, worktree };
  const { base, tree } = changeOf(task);
  const setup = await prepareWorktree(site, { commit: base, tree });
  if (setup) logEntry(logPath(epic.id, task.key), "setup", formatScriptResult(setup));
  updateMetadata(worktree, { used: true });
  const feedback = setup?.passed === false ? setupFailed(setup) : undefined;
  fenced(context, () => updateTask(db, taskId, { worktreeReady: true, ...told(getTask(db, taskId), feedback) }));
  return site;
}

const WORKTREE_LOST =
  "Your worktree was deleted, and has been made again from what was last saved. Your latest changes may be missing: look at the files, and make again what is not there.";

function told({ feedback }: Task, news: string | undefined): TaskChanges {
  return news && !feedback?.includes(news) ? { feedback: paragraphs(feedback, news) } : {};
}

/** Its conversation remembers work that is gone, and would otherwise hand in the rest as if it were the whole. */
function noteLoss(context: WorkerContext, epic: Epic, task: Task): void {
  if (!task.worktreeReady || !task.sessionId || liveWorktree(epic, task)) return;
  fenced(context, () => updateTask(context.db, task.id, { worktreeReady: false, ...told(task, WORKTREE_LOST) }));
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

/** Where that conflicts, the new tree holds markers or a list, and the agent is told. Hekate never picks a side. */
async function bringOntoTip(context: WorkerContext, epic: Epic, taskId: string): Promise<void> {
  const { repo } = epic;
  const task = await saveWork(context.db, epic, taskId);
  const tip = await readTip(repo, epic.id);
  const merge = task.base ? await applyChange(repo, tip, changeOf(task)) : undefined;
  const unmarked = merge && (await listUnmarked(repo, merge, { landed: tip, own: changeOf(task).tree }));
  const tree = (unmarked ?? merge)?.tree ?? (await treeOf(repo, tip));
  if (merge) await saveTree(repo, refs.work(epic.id, task.key), tree, tip);
  // What the worktree holds now has just been saved, and is about to be replaced.
  if (task.worktree && metadataOf(task.worktree)) updateMetadata(task.worktree, { used: false });
  const feedback = merge?.conflicts.length
    ? paragraphs(task.feedback, conflictPrompt(merge, unmarked?.list))
    : task.feedback;
  fenced(context, () => {
    updateTask(context.db, taskId, { base: tip, tree, feedback, wantsTip: false, worktreeReady: false });
    // The diff that lands will not show what became of the other version.
    if (unmarked)
      addTaskNote(context.db, taskId, `Its agent had to choose in a conflict over ${listSome(unmarked.paths)}.`);
  });
}
