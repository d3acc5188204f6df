import { usualCheckTime } from "../checks/results.ts";
import { type CheckResult, runCheck } from "../checks/run-check.ts";
import { triageFailedCheck } from "../checks/triage-failure.ts";
import { applyChange, commitTree, missingIdentity } from "../git/commits.ts";
import { readTip } from "../git/refs.ts";
import { isAncestor, treeOf } from "../git/repository.ts";
import { SECOND, waitUntil } from "../system/clock.ts";
import { requestReconcile } from "../system/self.ts";
import { listSome } from "../system/text.ts";
import { type Epic, getEpic } from "../tasks/epics.ts";
import { logEntry, logPath } from "../tasks/log.ts";
import { sendBackConflict } from "../tasks/outcomes.ts";
import { changeOf, type Task, tasksIn, updateTaskIn } from "../tasks/tasks.ts";
import { fenced, type WorkerContext } from "../tasks/workers.ts";
import { advanceTip, type Candidate, settleLanding } from "./advance-tip.ts";
import { commitMessage } from "./commit-message.ts";
import { takeInBranch } from "./merge-tasks.ts";
import { regenerate } from "./regenerate.ts";

/** The lander's worker: lands one batch of the queue. What it leaves waiting is the next lander's. */
export async function landBatch(context: WorkerContext): Promise<void> {
  const { db } = context;
  await settleLanding(db, getEpic(db, context.epicId));
  const epic = getEpic(db, context.epicId);
  await takeInBranch(db, epic);
  await awaitMoreTasks(context);

  const tip = await readTip(epic.repo, epic.id);
  const queue = tasksIn(db, epic.id, ["queued"]).sort((a, b) => (a.queuedAt ?? 0) - (b.queuedAt ?? 0));
  const stack = await buildStack(context, epic, tip, queue);
  for (const { task } of stack) updateTaskIn(db, task.id, "queued", { reason: "running the check on the merged tree" });
  await landGreenPrefix(context, epic, tip, stack);
}

/** Tasks that are about to join the queue are worth a short wait, since a batch costs one check however long it is. */
async function awaitMoreTasks({ db, epicId }: WorkerContext): Promise<void> {
  const noneComing = () => tasksIn(db, epicId, ["verifying"]).length === 0;
  await waitUntil(noneComing, Math.min(usualCheckTime(db, epicId) / 5, 10 * SECOND), 50);
}

/** Each task as one commit on top of those before it. */
async function buildStack(context: WorkerContext, epic: Epic, tip: string, queue: Task[]): Promise<Candidate[]> {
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
      if (stack.length === 0)
        fenced(context, () => sendBackConflict(context.db, task.id, `conflicts in ${listSome(merge.conflicts)}`));
      continue;
    }
    const { mergeParent } = task;
    const fastForward =
      mergeParent && (await isAncestor(repo, onto, mergeParent)) && tree === (await treeOf(repo, mergeParent));
    const parents = mergeParent ? [onto, mergeParent] : [onto];
    const message = await commitMessage(context.db, epic, task);
    const commit = fastForward ? mergeParent : await commitTree(repo, { tree, parents, message, identity });
    stack.push({ task, tree, commit });
  }
  return stack;
}

/** Checks the whole stack. If it is red, bisects: each green part lands at once, and the first red task goes back. */
async function landGreenPrefix(context: WorkerContext, epic: Epic, start: string, stack: Candidate[]): Promise<void> {
  let tip = start;
  let waiting = stack;
  let red: CheckResult | undefined;
  const waived = epic.baseline === "red";
  // The waiver ends when every check passes, and not just those that cover this change.
  const scope = waived ? { checks: epic.recipe.checks } : {};
  for (let size = waiting.length; waiting.length > 0; size = Math.ceil(waiting.length / 2)) {
    const batch = waiting.slice(0, size);
    const last = batch.at(-1) as Candidate;
    const change = { base: tip, tree: last.tree };
    const result = red && waiting.length === 1 ? red : await runCheck(context, epic, change, scope);

    if (result?.passed === false && !waived) {
      waiting = batch;
      red = result;
      if (size > 1) continue;
      if (!(await triageFailedCheck(context, epic, last.task, change, result))) return;
    }
    // With checks by path, a change that none of them covers is not checked by any.
    const checked = result !== undefined && (result.passed || !waived);
    if (!(await advanceTip(context, epic, tip, batch, checked))) return;
    const caveat = checked ? "" : ", unchecked";
    for (const { task, commit } of batch)
      logEntry(logPath(epic.id, task.key), "outcome", `Landed as ${commit.slice(0, 8)}${caveat}.`);
    tip = last.commit;
    waiting = waiting.slice(size);
    // Their dependants need not wait for the rest of the search.
    if (waiting.length > 0) requestReconcile();
  }
}
