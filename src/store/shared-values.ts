// The values that this Hekate home publishes, and its copies of the other homes'. Both are in SQLite, so no feature
// talks to Redis and a hook needs no connection. A value is always a home's absolute total.
import * as v from "valibot";
import { DAY, SECOND } from "../system/clock.ts";
import { parseJson } from "../system/files.ts";
import { maskKnown } from "../system/redact.ts";
import { type Db, transaction } from "./database.ts";
import { select } from "./rows.ts";

/**
 * The revision of a change made now. It always rises, and follows the clock in microseconds, so that a database
 * restored from a backup does not use again a revision that the other homes have already passed.
 */
const NEXT_REVISION = "(SELECT max(coalesce(max(revision), 0) + 1, $now * 1000) FROM ownValues)";

/** Publishes this home's value under `hekate:<key>` at the next sync, until `expiresAt`. A past time withdraws it. */
export function share(db: Db, key: string, value: unknown, expiresAt: number): void {
  const now = Date.now();
  const text = JSON.stringify(value, (_key, inner: unknown) => (typeof inner === "string" ? maskKnown(inner) : inner));
  db.query(
    `INSERT INTO ownValues (key, value, expiresAt, revision) VALUES ($key, $value, $expiresAt, ${NEXT_REVISION})
     ON CONFLICT (key) DO UPDATE SET value = excluded.value, expiresAt = excluded.expiresAt, revision = excluded.revision
     WHERE value != excluded.value OR expiresAt != excluded.expiresAt`,
  ).run({ key, value: text, expiresAt: boundedExpiry(Math.max(expiresAt, now)), now });
}

/** Everything shared expires, within ten years at the latest. */
function boundedExpiry(expiresAt: number): number {
  return Math.ceil(Math.min(expiresAt, Date.now() + 3650 * DAY));
}

/** Other homes' unexpired values whose key starts with `prefix`. Those that do not fit the schema are left out. */
export function fromPeers<Schema extends v.GenericSchema>(db: Db, prefix: string, schema: Schema) {
  const sql = "SELECT key, home, value FROM peerValues WHERE key >= ? AND key < ? AND expiresAt > ?";
  const rows = select<Record<"key" | "home" | "value", string>>(db, sql, prefix, `${prefix}\u{10ffff}`, Date.now());
  return rows.flatMap(({ key, home, value }) => {
    const parsed = v.safeParse(schema, parseJson(value));
    return parsed.success ? [{ key, home, value: parsed.output as v.InferOutput<Schema> }] : [];
  });
}

/** Stores the copy of a peer's value, or deletes it if the value is missing or has expired. */
export function setPeerValue(db: Db, home: string, key: string, found?: Pick<OwnValue, "value" | "expiresAt">): void {
  if (found && found.expiresAt > Date.now()) {
    const sql = "REPLACE INTO peerValues (key, home, value, expiresAt) VALUES (?, ?, ?, ?)";
    db.query(sql).run(key, home, found.value, boundedExpiry(found.expiresAt));
  } else db.query("DELETE FROM peerValues WHERE key = ? AND home = ?").run(key, home);
}

export type OwnValue = { key: string; value: string; expiresAt: number; revision: number };

/** Each is 0 when this home has no values. */
export function ownTotals(db: Db) {
  const sql = `SELECT (SELECT count(*) FROM ownValues), (SELECT max(revision) FROM ownValues),
    (SELECT max(expiresAt) FROM ownValues)`;
  const [count = 0, latestRevision = 0, lastExpiry = 0] = db.query(sql).values().flat().map(Number);
  return { count, latestRevision, lastExpiry };
}

export function changedAfter(db: Db, revision: number, limit: number): OwnValue[] {
  return select(db, "SELECT * FROM ownValues WHERE revision > ? ORDER BY revision LIMIT ?", revision, limit);
}

/** For each kind of key, the `limit` unexpired values up to revision `head` that were audited longest ago. */
export function dueForAudit(db: Db, head: number, limit: number): OwnValue[] {
  const oldest = `SELECT * FROM ownValues INDEXED BY ownValuesByAudit
    WHERE kind = ? AND revision <= ? AND expiresAt > ? ORDER BY auditedAt LIMIT ?`;
  const kinds = select<{ kind: string }>(db, "SELECT DISTINCT kind FROM ownValues");
  return kinds.flatMap(({ kind }) => select<OwnValue>(db, oldest, kind, head, Date.now() + SECOND, limit));
}

/** Each `lost` value gets a new revision, so that it is pushed again. */
export function recordAudit(db: Db, audited: OwnValue[], lost: OwnValue[]): void {
  const now = Date.now();
  const renew = db.query(`UPDATE ownValues SET revision = ${NEXT_REVISION} WHERE key = $key`);
  transaction(db, () => {
    for (const { key } of audited) db.query("UPDATE ownValues SET auditedAt = ? WHERE key = ?").run(now, key);
    for (const { key } of lost) renew.run({ key, now });
  });
}

/** This home's own rows stay a day longer, so that a withdrawal is still published after an outage. */
export function pruneShared(db: Db): void {
  const now = Date.now();
  // Reading first avoids the write lock when nothing has expired.
  const sql = "SELECT 1 FROM ownValues WHERE expiresAt < ? UNION ALL SELECT 1 FROM peerValues WHERE expiresAt < ?";
  if (!db.query(sql).get(now - DAY, now)) return;
  db.query("DELETE FROM ownValues WHERE expiresAt < ?").run(now - DAY);
  db.query("DELETE FROM peerValues WHERE expiresAt < ?").run(now);
}
