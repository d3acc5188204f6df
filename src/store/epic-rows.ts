// An epic's rows as plain data, to move them between machines. Migrations only add columns, so a home stores those
// that it knows, and its defaults stand in for those that the other lacks.
import * as v from "valibot";
import type { Db } from "./database.ts";
import { transaction } from "./database.ts";
import { insert, select, update } from "./rows.ts";

const rowSchema = v.record(v.string(), v.union([v.string(), v.number(), v.null()]));
type Row = v.InferOutput<typeof rowSchema>;

const OF_TASKS = "taskId IN (SELECT id FROM tasks WHERE epicId = ?1)";

/** Each table's rows of one epic. A table comes after those that its condition reads. */
const TABLES = {
  tasks: "epicId = ?1",
  attempts: OF_TASKS,
  attemptChecks: `attemptId IN (SELECT id FROM attempts WHERE ${OF_TASKS})`,
  messages: OF_TASKS,
  remarks: "epicId = ?1",
  usage: "epicId = ?1",
};

/** These columns say where something is on one machine, or what that machine is to the epic. */
const OWN_COLUMNS: Record<string, string[]> = {
  epics: [
    "repo",
    "gitDir",
    "branch",
    "branchBehind",
    "searchPath",
    "sessionId",
    "transcript",
    "runsOn",
    "owner",
    "submittedBy",
  ],
  tasks: ["worktree", "worktreeReady"],
};

export const epicRowsSchema = v.object({ epic: rowSchema, tables: v.record(v.string(), v.array(rowSchema)) });
export type EpicRows = v.InferOutput<typeof epicRowsSchema>;

/** Drops a column that this home lacks, one that is a machine's own, and a number that each home counts for itself. */
function portable(db: Db, table: string): (row: Row) => Row {
  const columns = select<{ name: string; type: string; pk: number }>(db, "SELECT * FROM pragma_table_info(?)", table)
    .filter(({ name, type, pk }) => !(pk && type === "INTEGER") && !OWN_COLUMNS[table]?.includes(name))
    .map(({ name }) => name);
  return (row) => Object.fromEntries(Object.entries(row).filter(([name]) => columns.includes(name)));
}

export function readEpicRows(db: Db, id: string): EpicRows {
  const read = (table: string, where: string) =>
    select<Row>(db, `SELECT * FROM ${table} WHERE ${where} ORDER BY rowid`, id).map(portable(db, table));
  return db.transaction(() => ({
    epic: read("epics", "id = ?1")[0] ?? {},
    tables: Object.fromEntries(Object.entries(TABLES).map(([table, where]) => [table, read(table, where)])),
  }))();
}

type OwnColumns = Record<string, string | number | null | object>;

export function insertEpicRows(db: Db, id: string, rows: EpicRows, own: OwnColumns): void {
  transaction(db, () => {
    insert(db, "epics", { ...portable(db, "epics")(rows.epic), ...own, id });
    insertOthers(db, rows);
  });
}

/** The epic must have no `owner` meanwhile, or the database refuses. */
export function replaceEpicRows(db: Db, id: string, rows: EpicRows): void {
  transaction(db, () => {
    update(db, "epics", { id }, { ...portable(db, "epics")(rows.epic), id: undefined });
    for (const [table, where] of Object.entries(TABLES).reverse())
      db.query(`DELETE FROM ${table} WHERE ${where}`).run(id);
    insertOthers(db, rows);
  });
}

function insertOthers(db: Db, { tables }: EpicRows): void {
  for (const table of Object.keys(TABLES))
    for (const row of (tables[table] ?? []).map(portable(db, table))) insert(db, table, row);
}
