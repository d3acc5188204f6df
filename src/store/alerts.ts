// The alerts that have been raised and not yet cleared.
import type { Db } from "./database.ts";
import { insert, select, update } from "./rows.ts";

export type RaisedAlert = {
  key: string;
  kind: string;
  message: string;
  command: string | null;
  epicId: string | null;
  taskId: string | null;
  provider: string | null;
  until: number | null;
};

export function raisedAlerts(db: Db): RaisedAlert[] {
  return select<RaisedAlert>(db, "SELECT * FROM alerts ORDER BY rowid");
}

/** An alert can outlast its `until`, because only a running process clears it. */
export function isStale({ until }: RaisedAlert): boolean {
  return until !== null && until <= Date.now();
}

/** For an alert that is raised already, only the message and the time change. */
export function saveAlert(db: Db, alert: RaisedAlert, announce = false): void {
  const { key, message, until } = alert;
  if (!update(db, "alerts", { key }, { message, until })) insert(db, "alerts", { ...alert, untold: announce });
}

export function deleteAlert(db: Db, key: string): void {
  db.query("DELETE FROM alerts WHERE key = ?").run(key);
}

/** `sessionId`, `repo` and `gitDir` are its epic's, and null if it has none. */
type Unannounced = RaisedAlert & { sessionId: string | null; repo: string; gitDir: string; redundant: 0 | 1 };

/** Those that no session has been shown. One is redundant if its epic or task has moved on, or a notice says the same. */
export function unannouncedAlerts(db: Db): Unannounced[] {
  const sql = `SELECT alerts.*, sessionId, repo, gitDir, endedAt NOT NULL
      OR EXISTS (SELECT 1 FROM tasks WHERE id = alerts.taskId AND 'task_' || state != alerts.kind)
      OR EXISTS (SELECT 1 FROM news WHERE taskId = alerts.taskId) AS redundant
    FROM alerts LEFT JOIN epics ON epics.id = epicId WHERE untold ORDER BY alerts.rowid`;
  return select<Unannounced>(db, sql);
}

/** False if another session was first. */
export function markAnnounced(db: Db, key: string): boolean {
  return update(db, "alerts", { key, untold: 1 }, { untold: 0 });
}
