// The recent results of each epic's checks, so that a command is not run twice on the same tree.
import type { Db } from "../store/database.ts";
import { recordEvent } from "../store/events.ts";
import { MINUTE } from "../system/clock.ts";
import type { ScriptResult } from "../worktrees/run-script.ts";

/** How long a result is reused for its tree. After that, something outside the tree may have changed. */
export const RESULT_LIFETIME = 10 * MINUTE;

export function knownResult(db: Db, epicId: string, tree: string, command: string): ScriptResult | undefined {
  const row = db
    .query<Omit<ScriptResult, "passed"> & { passed: number }, [string, string, string, number]>(
      "SELECT command, passed, output, durationMs FROM checks WHERE epicId = ? AND tree = ? AND command = ? AND at > ?",
    )
    .get(epicId, tree, command, Date.now() - RESULT_LIFETIME);
  return row ? { ...row, passed: row.passed === 1 } : undefined;
}

export function recordResult(db: Db, epicId: string, tree: string, result: ScriptResult): void {
  const { command, passed, output, durationMs } = result;
  db.query("DELETE FROM checks WHERE at < ?").run(Date.now() - RESULT_LIFETIME);
  db.query(`INSERT OR REPLACE INTO checks (epicId, tree, command, passed, output, durationMs, at)
     VALUES (?, ?, ?, ?, ?, ?, ?)`).run(epicId, tree, command, passed, output, durationMs, Date.now());
  recordEvent(db, "check_ran", { epic: epicId, tree, command, passed, duration_ms: durationMs });
}

export function forgetFailedResults(db: Db, epicId: string): void {
  db.query("DELETE FROM checks WHERE epicId = ? AND NOT passed").run(epicId);
}

/** The mean duration of this epic's recent checks; 0 if none has run. */
export function usualCheckTime(db: Db, epicId: string): number {
  const sql = "SELECT coalesce(avg(durationMs), 0) AS ms FROM checks WHERE epicId = ?";
  return db.query<{ ms: number }, [string]>(sql).get(epicId)?.ms ?? 0;
}

/** When each check of this tree ended, and how long it took. */
export function checkTimes(db: Db, epicId: string, tree: string | null) {
  const sql = "SELECT at, durationMs FROM checks WHERE epicId = ? AND tree = ?";
  return db.query<{ at: number; durationMs: number }, [string, string | null]>(sql).all(epicId, tree);
}
