// How much of a result's verification had been done by the time that its agent finished.
import { checkTimes } from "../../checks/results.ts";
import { reviewTimes } from "../../review/verdict-cache.ts";
import type { Db } from "../../store/database.ts";
import { hasEventSince, recordEvent } from "../../store/events.ts";
import { attemptsOf } from "../../tasks/attempts.ts";
import type { Task } from "../../tasks/tasks.ts";

/** Milliseconds of the checks or the reviews of the task's tree that fell within its last attempt. */
export function prefetchTimeSaved(db: Db, task: Task, stage: "checks" | "reviews"): number {
  const { startedAt = 0, endedAt } = attemptsOf(db, task.id).at(-1) ?? {};
  const runs = (stage === "checks" ? checkTimes : reviewTimes)(db, task.epicId, task.tree);
  const overlaps = runs.map(({ at, durationMs }) => Math.min(at, endedAt ?? 0) - Math.max(at - durationMs, startedAt));
  return overlaps.reduce((sum, ms) => sum + Math.max(0, ms), 0);
}

/** Once for each result, although one that was held or interrupted is verified again. */
export function recordVerified(db: Db, task: Task, savedMs: number): void {
  const endedAt = attemptsOf(db, task.id).at(-1)?.endedAt;
  if (!endedAt || hasEventSince(db, "task_verified", { epic: task.epicId, task: task.id }, endedAt)) return;
  const figures = { prefetch_hit: savedMs > 0, waited_ms: Date.now() - endedAt, saved_ms: savedMs };
  recordEvent(db, "task_verified", { epic: task.epicId, task: task.id, ...figures });
}
