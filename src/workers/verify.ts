import { evidenceOf, runCheck } from "../checks/run-check.ts";
import { settleRed } from "../checks/triage-failure.ts";
import { reviewTask } from "../review/task-review.ts";
import { getEpic } from "../tasks/epics.ts";
import { logEntry, logPath } from "../tasks/log.ts";
import { awaitPerson, charge } from "../tasks/outcomes.ts";
import { changeOf, getTask, moveTask, type Task } from "../tasks/tasks.ts";
import { fenced, type Job } from "../tasks/workers.ts";
import { summariseCompactions } from "./attempt/compactions.ts";
import { headStart, recordVerified } from "./attempt/prefetch-metrics.ts";
import { reviewFailed } from "./attempt/prompts.ts";

/** Checks and reviews a task's saved change, and queues it for landing or sends it back. */
export async function verifyTask(job: Job, taskId: string): Promise<void> {
  const { db, config } = job;
  const epic = getEpic(db, job.epicId);
  const task = getTask(db, taskId);
  const stay = (changes: Partial<Task>) => moveTask(db, taskId, ["verifying"], "verifying", changes);

  summariseCompactions(job.worker, taskId);
  stay({ reason: "running the check" });
  // Work that began on a red tip cannot be held to the check until it has been merged.
  const result = epic.allowRed ? undefined : await runCheck(job, epic, changeOf(task));
  if (result?.passed) logEntry(logPath(epic.id, task.key), "check", evidenceOf(result, 2000));
  const checkedEarly = headStart(db, task, "checks");
  if (result?.passed === false && !(await settleRed(job, epic, task, changeOf(task), result)))
    return recordVerified(db, task, checkedEarly);

  stay({ reason: "in review" });
  const review = await reviewTask(job, epic, task);
  fenced(job, () => {
    if (review.kind !== "wait") recordVerified(db, task, checkedEarly + headStart(db, task, "reviews"));
    switch (review.kind) {
      case "pass":
        return moveTask(db, taskId, ["verifying"], "queued", {
          queuedAt: Date.now(),
          crashes: 0,
          reason: "waiting to land",
        });
      case "hold":
        return awaitPerson(db, taskId, "held", review.reason);
      case "wait":
        return stay({ notBefore: review.until, reason: review.reason });
      case "fail": {
        const reason = `the review failed: ${review.findings.join("; ")}`;
        return charge(db, config, taskId, { fault: "review_failed", reason, feedback: reviewFailed(review.findings) });
      }
    }
  });
}
