// The recent results of each epic's checks, so that a command is not run twice on the same tree.
import { existsSync, readFileSync } from "node:fs";
import type { Db } from "../store/database.ts";
import { recordEvent } from "../store/events.ts";
import { select } from "../store/rows.ts";
import { MINUTE } from "../system/clock.ts";
import type { ScriptResult } from "../worktrees/run-script.ts";

/** How long a result is reused for its tree. After that, something outside the tree may have changed. */
export const RESULT_LIFETIME = 10 * MINUTE;

type Row = { passed: number; output: string; outputFile: string | null; durationMs: number; ranOn: string | null };

export function knownResult(db: Db, epicId: string, tree: string, command: string): ScriptResult | undefined {
  const sql = "SELECT * FROM checks WHERE epicId = ? AND tree = ? AND command = ? AND at > ?";
  const [row] = select<Row>(db, sql, epicId, tree, command, Date.now() - RESULT_LIFETIME);
  if (!row) return undefined;
  const { outputFile, output, durationMs } = row;
  const result = { command, passed: row.passed === 1, output, durationMs, ranOn: row.ranOn ?? undefined };
  if (!outputFile) return result;
  return existsSync(outputFile) ? { ...result, outputFile, output: readFileSync(outputFile, "utf8") } : undefined;
}

export function recordResult(db: Db, epicId: string, tree: string, result: ScriptResult): void {
  const { command, passed, durationMs, outputFile = null, ranOn = null } = result;
  const output = outputFile ? "" : result.output;
  db.query("DELETE FROM checks WHERE at < ?").run(Date.now() - RESULT_LIFETIME);
  db.query(`INSERT OR REPLACE INTO checks (epicId, tree, command, passed, output, outputFile, durationMs, ranOn, at)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`).run(
    epicId,
    tree,
    command,
    passed,
    output,
    outputFile,
    durationMs,
    ranOn,
    Date.now(),
  );
  recordEvent(db, "check_ran", { epic: epicId, tree, command, passed, duration_ms: durationMs, worker: result.ranOn });
}

export function forgetResults(db: Db, epicId: string): void {
  db.query("DELETE FROM checks WHERE epicId = ?").run(epicId);
}

export function forgetFailedResults(db: Db, epicId: string): void {
  db.query("DELETE FROM checks WHERE epicId = ? AND NOT passed").run(epicId);
}

/** The mean time that this epic's recent checks took for a tree; 0 if none has run. */
export function usualCheckTime(db: Db, epicId: string): number {
  const sql = "SELECT coalesce(sum(durationMs) / count(DISTINCT tree), 0) AS ms FROM checks WHERE epicId = ?";
  return db.query<{ ms: number }, [string]>(sql).get(epicId)?.ms ?? 0;
}

/** When each check of this tree ended, and how long it took. */
export function checkTimes(db: Db, epicId: string, tree: string | null) {
  const sql = "SELECT at, durationMs FROM checks WHERE epicId = ? AND tree = ?";
  return db.query<{ at: number; durationMs: number }, [string, string | null]>(sql).all(epicId, tree);
}
