// What one Hekate home tells the others, and what it has heard from them. Both live in SQLite: features never talk
// to Redis, and a hook reads peers' values without a connection. A value is always a home's absolute total.
import * as v from "valibot";
import { DAY } from "../system/clock.ts";
import { parseJson } from "../system/files.ts";
import { maskKnown } from "../system/redact.ts";
import type { Db } from "./database.ts";

/**
 * The revision of a change made now. It always rises, and follows the clock in microseconds, so that a database
 * restored from a backup does not use again a revision that the other homes have already passed.
 */
export const NEXT_REVISION = "(SELECT max(coalesce(max(revision), 0) + 1, $now * 1000) FROM ownValues)";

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
export function boundedExpiry(expiresAt: number): number {
  return Math.ceil(Math.min(expiresAt, Date.now() + 3650 * DAY));
}

/** Other homes' unexpired values whose key starts with `prefix`. Those that do not fit the schema are left out. */
export function fromPeers<Schema extends v.GenericSchema>(db: Db, prefix: string, schema: Schema) {
  return db
    .query<{ key: string; home: string; value: string }, [string, string, number]>(
      "SELECT key, home, value FROM peerValues WHERE key >= ? AND key < ? AND expiresAt > ?",
    )
    .all(prefix, `${prefix}\u{10ffff}`, Date.now())
    .flatMap(({ key, home, value }) => {
      const parsed = v.safeParse(schema, parseJson(value));
      return parsed.success ? [{ key, home, value: parsed.output as v.InferOutput<Schema> }] : [];
    });
}

/** This home's own rows stay a day longer, so that a withdrawal is still published after an outage. */
export function pruneShared(db: Db): void {
  const now = Date.now();
  for (const [table, before] of Object.entries({ ownValues: now - DAY, peerValues: now })) {
    // Looking first spares the write lock.
    if (db.query(`SELECT 1 FROM ${table} WHERE expiresAt < ?`).get(before)) {
      db.query(`DELETE FROM ${table} WHERE expiresAt < ?`).run(before);
    }
  }
}
