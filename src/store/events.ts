import * as v from "valibot";
import { iso } from "../system/clock.ts";
import { parseJson } from "../system/files.ts";
import { redactedJson } from "../system/redact.ts";
import { incrementCounters } from "./counters.ts";
import { type Db, transaction } from "./database.ts";
import { insert, select } from "./rows.ts";

type About = { epic?: string | null; task?: string | null; session?: string | null };

/** Appends to the event log, with secrets redacted. Kinds are snake_case, such as `task_landed`. */
export function recordEvent(db: Db, kind: string, details: About & Record<string, unknown> = {}): void {
  const { epic, task, session, ...data } = details;
  const row = { at: Date.now(), kind, epicId: epic, taskId: task, sessionId: session, data: redactedJson(data) };
  transaction(db, () => {
    insert(db, "events", row);
    incrementCounters(db, kind, data);
  });
}

export const storedEventSchema = v.object({
  id: v.number(),
  at: v.number(),
  kind: v.string(),
  epicId: v.nullable(v.string()),
  taskId: v.nullable(v.string()),
  sessionId: v.nullable(v.string()),
  data: v.string(),
});
type Row = v.InferOutput<typeof storedEventSchema>;

/** Each machine records these for itself. */
const OWN_KINDS = ["alert_cleared", "budget_reached", "epic_pushed", "epic_merged", "epic_cleaned"];

/** An epic's events after the one with this id, for the machine that keeps a copy of the epic. */
export function eventsToCopy(db: Db, epicId: string, after: number): Row[] {
  const rows = select<Row>(db, "SELECT * FROM events WHERE epicId = ? AND id > ? ORDER BY id", epicId, after);
  return rows.filter(({ kind }) => !OWN_KINDS.includes(kind));
}

/** They get new ids, and add to no counter: the machine on which they happened has counted them. */
export function appendCopiedEvents(db: Db, rows: Row[]): void {
  for (const row of rows) insert(db, "events", { ...row, id: undefined });
}

const dataSchema = v.fallback(v.record(v.string(), v.unknown()), {});

/** An event as it is sent and printed. Programs rely on it: fields may be added, but never renamed or removed. */
function toPublished({ id, at, kind, epicId, taskId, sessionId, data }: Row) {
  return {
    schema: 1,
    id,
    type: kind,
    at: iso(at),
    epic: epicId ?? taskId?.split(".")[0] ?? null,
    task: taskId,
    session_id: sessionId,
    data: v.parse(dataSchema, parseJson(data)),
  };
}
export type PublishedEvent = ReturnType<typeof toPublished>;

/** Oldest first. */
export function eventsOfEpic(db: Db, epicId: string, ...kinds: string[]): PublishedEvent[] {
  const sql = "SELECT * FROM events WHERE epicId = ? AND kind IN (SELECT value FROM json_each(?)) ORDER BY id";
  return select<Row>(db, sql, epicId, JSON.stringify(kinds)).map(toPublished);
}

/** The next events after the one with this id, and no older than `since`. With no `epic`, those of every epic. */
export function eventsAfter(db: Db, id: number, { since = 0, epic = "", limit = 500 }): PublishedEvent[] {
  // An event from a hook names only its task, whose id starts with its epic's.
  const sql = `SELECT * FROM events
    WHERE id > ? AND at >= ? AND ? IN ('', epicId, substr(taskId, 1, instr(taskId, '.') - 1)) ORDER BY id LIMIT ?`;
  return select<Row>(db, sql, id, since, epic, limit).map(toPublished);
}

export function hasEventSince(db: Db, kind: string, about: { epic: string; task?: string }, since: number | null) {
  const sql = "SELECT 1 FROM events WHERE epicId = ? AND kind = ? AND taskId IS coalesce(?, taskId) AND at >= ?";
  return db.query(sql).get(about.epic, kind, about.task ?? null, since) !== null;
}

/** Oldest first. */
export function eventsOfKind(db: Db, kind: string, since: number): PublishedEvent[] {
  return select<Row>(db, "SELECT * FROM events WHERE kind = ? AND at >= ? ORDER BY id", kind, since).map(toPublished);
}

export function lastEventId(db: Db): number {
  return Number(db.query("SELECT max(id) FROM events").values()[0]?.[0]);
}

/** The ids of the events that do not fit in `bytes`, and of those from `before` unless their epic is `open`. */
export function prunableEvents(db: Db, bytes: number, before: number, open: string[]): number[] {
  // A row takes about 150 bytes beside its data. Over the size, tool calls go before an epic's history does.
  const sql = `SELECT id FROM (
      SELECT id, at, epicId, sum(length(CAST(data AS BLOB)) + 150) OVER (ORDER BY kind = 'tool_use', id DESC) AS bytes FROM events
    ) WHERE bytes > ? OR (at < ? AND coalesce(epicId, '') NOT IN (SELECT value FROM json_each(?)))`;
  return db.query(sql).values(bytes, before, JSON.stringify(open)).flat().map(Number);
}

/** Deletes in small batches, which leaves the write lock free for the hooks in between. */
export function deleteEvents(db: Db, ids: number[], batch = 2000): void {
  const remove = db.query("DELETE FROM events WHERE id IN (SELECT value FROM json_each(?))");
  for (let from = 0; from < ids.length; from += batch) remove.run(JSON.stringify(ids.slice(from, from + batch)));
}
