// A move of an epic's tip that has been decided, and may or may not have happened. An epic has one at most.

import * as v from "valibot";
import type { Db } from "../store/database.ts";
import { insert, select } from "../store/rows.ts";

/** `commits` has the commit of each task that lands, by the task's id. */
export type Landing = { oldTip: string; newTip: string; commits: Record<string, string>; checked: boolean };

const commitsSchema = v.record(v.string(), v.string());

export function recordLanding(db: Db, epicId: string, landing: Landing): void {
  insert(db, "landings", { epicId, ...landing });
}

export function landingOf(db: Db, epicId: string): Landing | undefined {
  type Row = Omit<Landing, "commits" | "checked"> & { commits: string; checked: number };
  const [row] = select<Row>(db, "SELECT * FROM landings WHERE epicId = ?", epicId);
  if (!row) return undefined;
  return { ...row, commits: v.parse(commitsSchema, JSON.parse(row.commits)), checked: row.checked === 1 };
}

export function deleteLanding(db: Db, epicId: string): void {
  db.query("DELETE FROM landings WHERE epicId = ?").run(epicId);
}

export function isLanding(db: Db, { id, epicId }: { id: string; epicId: string }): boolean {
  return landingOf(db, epicId)?.commits[id] !== undefined;
}
