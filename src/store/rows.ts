// Reads, inserts and updates for the owner of a table. Table and column names always come from the code, and values are bound.
import type { Db } from "./database.ts";

type Value = string | number | boolean | null;
type Columns = Record<string, Value | object | undefined>;

export function select<Row>(db: Db, sql: string, ...values: Value[]): Row[] {
  return db.query<Row, Value[]>(sql).all(...values);
}

/** The given columns, with lists and objects as JSON text. */
function entriesOf(columns: Columns): [string, Value][] {
  return Object.entries(columns).flatMap(([name, value]): [string, Value][] =>
    value === undefined ? [] : [[name, typeof value === "object" && value !== null ? JSON.stringify(value) : value]],
  );
}

/** Returns the new row's rowid. */
export function insert(db: Db, table: string, row: Columns): number {
  const entries = entriesOf(row);
  const sql = `INSERT INTO ${table} (${entries.map(([name]) => name)}) VALUES (${entries.map(() => "?")})`;
  return Number(db.query(sql).run(...entries.map(([, value]) => value)).lastInsertRowid);
}

/** Changes the rows whose columns equal `where`, and says whether there were any. */
export function update(db: Db, table: string, where: Columns, changes: Columns): boolean {
  const set = entriesOf(changes);
  const match = entriesOf(where);
  if (set.length === 0) return false;
  const conditions = match.map(([name]) => `${name} IS ?`).join(" AND ");
  const sql = `UPDATE ${table} SET ${set.map(([name]) => `${name} = ?`)} WHERE ${conditions}`;
  return db.query(sql).run(...[...set, ...match].map(([, value]) => value)).changes > 0;
}
