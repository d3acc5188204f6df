import type { ProviderErrorKind } from "../providers/classify-error.ts";
import type { Db } from "../store/database.ts";
import { recordEvent } from "../store/events.ts";
import { insert, select, update } from "../store/rows.ts";
import { getTask } from "./tasks.ts";

/** The task's own faults, which the `attempts` limit counts. */
export type AttemptFailureKind =
  | "check_failed"
  | "review_failed"
  | "commit_refused"
  | "no_hand_in"
  | "empty"
  | "stalled"
  | "looping"
  | "over_limit"
  | "left_out";

/** `finished` lasts only until the work has been judged. */
export type AttemptOutcome =
  | "finished"
  | "landed"
  | AttemptFailureKind
  | "conflict"
  | "flagged"
  | "hook_failed"
  | "crashed"
  | "unusable"
  | "stopped"
  | "asked"
  | "blocked"
  | ProviderErrorKind;

/** One task on one provider. It has its runner's id. */
export type Attempt = {
  id: string;
  taskId: string;
  provider: string;
  model: string;
  /** Its provider had a stronger model. */
  onWeakerModel: 0 | 1;
  sessionId: string | null;
  outcome: AttemptOutcome | null;
  detail: string;
  /** The task's work as it left it. Null while it runs, and for an attempt of an earlier release. */
  base: string | null;
  tree: string | null;
  /** Its runner died or froze and left no error, as in a reboot. */
  unexplained: 0 | 1;
  startedAt: number;
  /** When Claude Code was up, and about to make its first request. */
  spawnedAt: number | null;
  /** When the agent stopped. */
  endedAt: number | null;
};

/** Oldest first. */
export function attemptsOf(db: Db, taskId: string): Attempt[] {
  return select(db, "SELECT * FROM attempts WHERE taskId = ? ORDER BY rowid", taskId);
}

/** Oldest first. */
export function attemptsIn(db: Db, epicId: string): Attempt[] {
  const sql =
    "SELECT attempts.* FROM attempts JOIN tasks ON tasks.id = taskId WHERE epicId = ? ORDER BY attempts.rowid";
  return select(db, sql, epicId);
}

export function attemptsByTask(db: Db, epicId: string): Map<string, Attempt[]> {
  return Map.groupBy(attemptsIn(db, epicId), ({ taskId }) => taskId);
}

/** For each attempt begun since then, the milliseconds until its agent ran. */
export function spawnTimes(db: Db, since: number): number[] {
  const sql = "SELECT spawnedAt - startedAt FROM attempts WHERE startedAt >= ? AND spawnedAt NOT NULL";
  return db.query(sql).values(since).flat().map(Number);
}

/** By provider and model, each task's first judged attempt. One that an outage, crash, conflict or person ended does not count. */
export function firstAttempts(db: Db, since: number) {
  const sql = `SELECT provider, model, count(*) AS tries, total(outcome = 'landed') AS landed FROM attempts WHERE rowid IN (
      SELECT min(rowid) FROM attempts
      WHERE outcome IN ('landed', 'check_failed', 'review_failed', 'commit_refused', 'no_hand_in', 'empty', 'stalled',
        'looping', 'over_limit', 'left_out') GROUP BY taskId
    ) AND startedAt >= ? GROUP BY provider, model ORDER BY provider, model`;
  return select<{ provider: string; model: string; tries: number; landed: number }>(db, sql, since);
}

export function lastAttemptStart(db: Db, epicId: string): number {
  const sql = "SELECT max(startedAt) AS at FROM attempts JOIN tasks ON tasks.id = taskId WHERE tasks.epicId = ?";
  return select<{ at: number | null }>(db, sql, epicId)[0]?.at ?? 0;
}

export function insertAttempt(
  db: Db,
  attempt: Pick<Attempt, "id" | "taskId" | "provider" | "model" | "onWeakerModel">,
): void {
  insert(db, "attempts", { ...attempt, startedAt: Date.now() });
}

export function updateAttempt(db: Db, id: string, changes: Partial<Attempt>): void {
  update(db, "attempts", { id }, changes);
}

/** Gives the task's last attempt its outcome, unless it has a final one. Returns it if it did. */
export function concludeAttempt(
  db: Db,
  task: { id: string; epicId: string; complexity: number },
  outcome: AttemptOutcome,
  detail = "",
) {
  const last = attemptsOf(db, task.id).at(-1);
  if (!last || (last.outcome !== null && last.outcome !== "finished")) return undefined;
  const changes = { outcome, detail, endedAt: last.endedAt ?? Date.now() };
  // Until its outcome is final, a commit hook may still change the tree.
  const { base, tree } = getTask(db, task.id);
  updateAttempt(db, last.id, { ...changes, base, tree });
  if (outcome !== "finished") {
    const about = { epic: task.epicId, task: task.id, session: last.sessionId, complexity: task.complexity };
    const duration_ms = changes.endedAt - last.startedAt;
    recordEvent(db, "attempt_ended", { ...about, provider: last.provider, outcome, detail, duration_ms });
  }
  return { ...last, ...changes };
}
