// What a review that passed leaves for the user: the reviewer's findings, and the flags that were let through.
import { type Db, transaction } from "../store/database.ts";
import { insert, select } from "../store/rows.ts";

export type Remarks = { findings: string[]; flags: string[] };

/** Without a task, it is the epic's final review. */
type Reviewed = { epicId: string; taskId: string | null };

/** Replaces the remarks of any earlier review, which were about another tree. */
export function recordRemarks(db: Db, { epicId, taskId }: Reviewed, remarks: Remarks): void {
  transaction(db, () => {
    db.query("DELETE FROM remarks WHERE epicId = ? AND taskId IS ?").run(epicId, taskId);
    for (const [kind, texts] of Object.entries(remarks))
      for (const text of texts) insert(db, "remarks", { epicId, taskId, kind, text });
  });
}

/** Returns a lookup by task. */
export function remarksIn(db: Db, epicId: string): (taskId: string | null) => Remarks {
  type Row = { taskId: string | null; kind: keyof Remarks; text: string };
  const rows = select<Row>(db, "SELECT taskId, kind, text FROM remarks WHERE epicId = ? ORDER BY rowid", epicId);
  const byTask = Map.groupBy(rows, ({ taskId }) => taskId);
  return (taskId) => {
    const remarks: Remarks = { findings: [], flags: [] };
    for (const { kind, text } of byTask.get(taskId) ?? []) remarks[kind].push(text);
    return remarks;
  };
}
