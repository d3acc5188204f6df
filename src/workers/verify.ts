import { recordTaskCheck } from "../checks/attempt-checks.ts";
import { runCheck } from "../checks/run-check.ts";
import { triageFailedCheck } from "../checks/triage-failure.ts";
import { confirmAlreadyDone } from "../review/already-done.ts";
import { returnFlags } from "../review/returned-flags.ts";
import { reviewTask } from "../review/task-review.ts";
import { getEpic } from "../tasks/epics.ts";
import { awaitPerson, recordFailedAttempt } from "../tasks/outcomes.ts";
import { changeOf, getTask, type TaskChanges, updateTaskIn } from "../tasks/tasks.ts";
import { transitionTask } from "../tasks/transitions.ts";
import { fenced, type WorkerContext } from "../tasks/workers.ts";
import { summariseCompactions } from "./attempt/compactions.ts";
import { prefetchTimeSaved, recordVerified } from "./attempt/prefetch-metrics.ts";
import { reviewFailed } from "./attempt/prompts.ts";

/** Checks and reviews a task's saved change, and queues it or sends it back. It needs only what is stored. */
export async function verifyTask(context: WorkerContext, taskId: string): Promise<void> {
  const { db, config } = context;
  const epic = getEpic(db, context.epicId);
  const task = getTask(db, taskId);
  const change = changeOf(task);
  const update = (changes: TaskChanges) => updateTaskIn(db, taskId, "verifying", changes);

  summariseCompactions(context.worker, taskId);
  if (task.alreadyDone) return confirmAlreadyDone(context, epic, task);
  update({ reason: "running the check" });
  const onWait = (waiting: boolean) => update({ reason: waiting ? "waiting to run the check" : "running the check" });
  // With `allowRed` the task's base may already fail the check, so the work is checked only once it is merged.
  const result = epic.allowRed ? undefined : await runCheck(context, epic, change, { onWait });
  if (result?.passed) recordTaskCheck(db, task, result);
  const checkedEarly = prefetchTimeSaved(db, task, "checks");
  if (result?.passed === false && !(await triageFailedCheck(context, epic, task, change, result)))
    return recordVerified(db, task, checkedEarly);

  update({ reason: "in review" });
  const review = await reviewTask(context, epic, task);
  fenced(context, () => {
    if (review.kind !== "wait") recordVerified(db, task, checkedEarly + prefetchTimeSaved(db, task, "reviews"));
    switch (review.kind) {
      case "pass":
        return transitionTask(db, taskId, "pass", { queuedAt: Date.now(), reason: "waiting to land" });
      case "flagged":
        return returnFlags(db, task, review.flags);
      case "hold":
        return awaitPerson(db, taskId, "held", review.reason);
      case "wait":
        return update({ notBefore: review.until, reason: review.reason });
      case "fail": {
        const reason = `the review failed: ${review.findings.join("; ")}`;
        const feedback = reviewFailed(review.findings);
        return recordFailedAttempt(db, config, taskId, { fault: "review_failed", reason, feedback });
      }
    }
  });
}
