// The six figures that Hekate is judged by, from this home's own history.
import type { Db } from "../store/database.ts";
import { DAY, SECOND } from "../system/clock.ts";

type Target = { under: number } | { over: number };

function figure(unit: "seconds" | "percent" | "a day", target: Target, value: number | undefined, samples: number) {
  const met = (known: number) => ("under" in target ? known < target.under : known > target.over);
  const known = value !== undefined && Number.isFinite(value);
  return { value: known ? Number(value.toFixed(2)) : null, unit, target, met: known ? met(value) : null, samples };
}
export type Figure = ReturnType<typeof figure>;

function medianSeconds(durationsMs: number[], target: Target): Figure {
  const sorted = durationsMs.toSorted((a, b) => a - b);
  const [low, high] = [sorted[(sorted.length - 1) >> 1], sorted[sorted.length >> 1]];
  return figure("seconds", target, low === undefined ? undefined : (low + (high ?? low)) / 2 / SECOND, sorted.length);
}

const share = (part: number, whole: number, target: Target) => figure("percent", target, (100 * part) / whole, whole);

/**
 * Each task's first attempt that was judged. One that a provider's fault, a crash, a conflict or a person cut short
 * says nothing of the work.
 */
const FIRST_ATTEMPTS = `
  SELECT provider, count(*) AS tries, total(outcome = 'landed') AS landed FROM attempts WHERE rowid IN (
    SELECT min(rowid) FROM attempts
    WHERE outcome IN ('landed', 'check_failed', 'review_failed', 'commit_refused', 'empty', 'stalled') GROUP BY taskId
  ) AND startedAt >= ? GROUP BY provider ORDER BY provider`;

const TASKS = `SELECT total(state = 'failed') AS part, count(*) AS whole FROM tasks
  WHERE state IN ('landed', 'failed') AND endedAt >= ?`;

/** A day counts if an agent or a lesson was at work on it, so that a holiday does not lower the figure. */
const LESSONS = `SELECT total(kind = 'lesson_given') AS part, count(DISTINCT at / ${DAY}) AS whole FROM events
  WHERE kind IN ('lesson_given', 'attempt_started') AND at >= ?`;

const VERIFICATIONS = `SELECT total(data ->> 'saved_ms') AS saved, total(data ->> 'waited_ms') AS waited, count(*) AS n
  FROM events WHERE kind = 'task_verified' AND at >= ?`;

export function statsOf(db: Db, since = 0) {
  const rows = <Row>(sql: string) => db.query<Row, [number]>(sql).all(since);
  const durations = (sql: string) => rows<{ ms: number | null }>(sql).flatMap(({ ms }) => ms ?? []);
  const ratio = (sql: string) => rows<{ part: number; whole: number }>(sql)[0] ?? { part: 0, whole: 0 };

  const planning = durations("SELECT data ->> 'duration_ms' AS ms FROM events WHERE kind = 'epic_planned' AND at >= ?");
  const spawns = durations("SELECT spawnedAt - startedAt AS ms FROM attempts WHERE startedAt >= ?");
  const firsts = rows<{ provider: string; tries: number; landed: number }>(FIRST_ATTEMPTS);
  const all = (field: "tries" | "landed") => firsts.reduce((sum, row) => sum + row[field], 0);
  const [tasks, lessons] = [ratio(TASKS), ratio(LESSONS)];
  const [{ saved, waited, n } = { saved: 0, waited: 0, n: 0 }] =
    rows<Record<"saved" | "waited" | "n", number>>(VERIFICATIONS);

  return {
    planning_time: medianSeconds(planning, { under: 30 }),
    spawn_time: medianSeconds(spawns, { under: 5 }),
    first_attempt_success: {
      ...share(all("landed"), all("tries"), { over: 85 }),
      providers: firsts.map(({ provider, landed, tries }) => ({ provider, ...share(landed, tries, { over: 85 }) })),
    },
    task_failure_rate: share(tasks.part, tasks.whole, { under: 10 }),
    lessons_used: figure("a day", { over: 5 }, lessons.part / lessons.whole, lessons.whole),
    verification_wait_saved: figure("percent", { over: 60 }, (100 * saved) / (saved + waited), n),
  };
}
