// Apart from epics.ts, whose schemas would slow down the status line.
import type { Db } from "../store/database.ts";

export type EpicProgress = Record<"id" | "title" | "status" | "repo" | "gitDir", string> &
  Record<"stuck" | "tasks" | "done" | "waiting" | "agents" | "usd", number> & { sessionId: string | null };

/** The open epics, those that need a person first, and then the ended ones that still have an alert. */
export function progressOfEpics(db: Db): EpicProgress[] {
  const sql = `SELECT id, title, status, repo, gitDir, sessionId, stuck,
      (SELECT count(*) FROM tasks WHERE epicId = epics.id) AS tasks,
      (SELECT count(*) FROM tasks WHERE epicId = epics.id AND state IN ('landed', 'skipped')) AS done,
      (SELECT count(*) FROM tasks WHERE epicId = epics.id AND state IN ('failed', 'asking', 'held')) AS waiting,
      (SELECT count(*) FROM workers WHERE epicId = epics.id AND provider NOT NULL) AS agents,
      (SELECT total(usd * (1 - flatRate)) FROM usage WHERE epicId = epics.id) AS usd
    FROM epics WHERE status != 'cancelled' AND id IN (
      SELECT id FROM epics WHERE tidy = 0 UNION SELECT epicId FROM alerts WHERE kind = 'epic_finished' AND until > ?
    ) ORDER BY endedAt NOT NULL, waiting = 0 AND NOT stuck, createdAt DESC`;
  return db.query<EpicProgress, [number]>(sql).all(Date.now());
}
