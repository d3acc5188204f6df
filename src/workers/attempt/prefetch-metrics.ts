// How much of a result's verification had been done by the time that its agent finished.
import type { Db } from "../../store/database.ts";
import { recordEvent } from "../../store/events.ts";
import { attemptsOf } from "../../tasks/attempts.ts";
import type { Task } from "../../tasks/tasks.ts";

/** Milliseconds of the checks or the reviews of the task's tree that fell within its last attempt. */
export function prefetchTimeSaved(db: Db, task: Task, table: "checks" | "reviews"): number {
  const { startedAt = 0, endedAt = 0 } = attemptsOf(db, task.id).at(-1) ?? {};
  const useful = table === "reviews" ? "AND verdict NOT NULL" : "";
  const sql = `SELECT total(max(0, min(at, $endedAt) - max(at - durationMs, $startedAt))) AS ms FROM ${table}
    WHERE epicId = $epic AND tree = $tree ${useful}`;
  const values = { startedAt, endedAt, epic: task.epicId, tree: task.tree };
  return db.query<{ ms: number }, typeof values>(sql).get(values)?.ms ?? 0;
}

/** Once for each result, although one that was held or interrupted is verified again. */
export function recordVerified(db: Db, task: Task, savedMs: number): void {
  const endedAt = attemptsOf(db, task.id).at(-1)?.endedAt;
  const sql = "SELECT 1 FROM events WHERE epicId = ? AND kind = 'task_verified' AND taskId = ? AND at >= ?";
  if (!endedAt || db.query(sql).get(task.epicId, task.id, endedAt)) return;
  const figures = { prefetch_hit: savedMs > 0, waited_ms: Date.now() - endedAt, saved_ms: savedMs };
  recordEvent(db, "task_verified", { epic: task.epicId, task: task.id, ...figures });
}
