// The alerts that have been raised, as hooks and the status line read them.
import type { Db } from "./database.ts";

export type RaisedAlert = {
  key: string;
  kind: string;
  message: string;
  command: string | null;
  epicId: string | null;
  taskId: string | null;
  provider: string | null;
  until: number | null;
  untold: 0 | 1;
};

export function raisedAlerts(db: Db): RaisedAlert[] {
  return db.query<RaisedAlert, []>("SELECT * FROM alerts ORDER BY rowid").all();
}

/** No process may have run since its time was up. */
export function isStale({ until }: RaisedAlert): boolean {
  return until !== null && until <= Date.now();
}
