// Totals that grow as events are recorded, so that a counter does not fall when its events are pruned.
import { SECOND } from "../system/clock.ts";
import type { Db } from "./database.ts";
import { select } from "./rows.ts";

/** The upper bounds, in seconds, by which durations are counted. */
export const BUCKETS = [0.5, 1, 2.5, 5, 10, 30, 60, 120, 300, 600, 1800, 3600];

/** For each kind of event that is counted, the fields by which its totals are split. */
const COUNTED = {
  attempt_ended: ["provider", "complexity", "outcome"],
  agent_started: ["provider"],
  epic_planned: [],
  epic_complete: [],
  epic_failed: [],
  epic_cancelled: [],
  check_ran: ["passed"],
  review_done: ["provider", "verdict"],
  lesson_learned: [],
  lesson_given: [],
  lesson_helped: [],
  prefetch_started: [],
  task_verified: ["prefetch_hit"],
  guard_denied: ["rule"],
  provider_out: ["provider", "state"],
} satisfies Record<string, string[]>;
export type CountedKind = keyof typeof COUNTED;

const isCounted = (kind: string): kind is CountedKind => Object.hasOwn(COUNTED, kind);

export function incrementCounters(db: Db, kind: string, data: Record<string, unknown>): void {
  if (!isCounted(kind)) return;
  const labels = Object.fromEntries(COUNTED[kind].map((field: string) => [field, String(data[field] ?? "")]));
  const seconds = typeof data.duration_ms === "number" ? Math.max(0, data.duration_ms) / SECOND : undefined;
  if (seconds !== undefined) labels.le = String(BUCKETS.find((bound) => seconds <= bound) ?? Infinity);
  db.query(
    `INSERT INTO tallies (name, labels, count, sum) VALUES (?, ?, 1, ?)
     ON CONFLICT DO UPDATE SET count = count + 1, sum = sum + excluded.sum`,
  ).run(kind, JSON.stringify(labels), seconds ?? 0);
}

/** How many events had these labels, and their total seconds. The label `le` is their duration's bucket. */
export type Counter = { labels: Record<string, string>; count: number; sum: number };

export function countersOf(db: Db, kind: CountedKind): Counter[] {
  const rows = select<{ labels: string; count: number; sum: number }>(db, "SELECT * FROM tallies WHERE name = ?", kind);
  return rows.map(({ labels, count, sum }) => ({ labels: JSON.parse(labels), count, sum }));
}
