// The six figures that Hekate is judged by, from this home's own history.
import type { Db } from "../store/database.ts";
import { eventsOfKind, type PublishedEvent } from "../store/events.ts";
import { SECOND } from "../system/clock.ts";
import { firstAttempts, spawnTimes } from "../tasks/attempts.ts";
import { countEnded } from "../tasks/tasks.ts";

type Target = { under: number } | { over: number };

function figure(unit: "seconds" | "percent" | "a day", target: Target, value: number | undefined, samples: number) {
  const met = (known: number) => ("under" in target ? known < target.under : known > target.over);
  const known = value !== undefined && Number.isFinite(value);
  return { value: known ? Number(value.toFixed(2)) : null, unit, target, met: known ? met(value) : null, samples };
}
export type Figure = ReturnType<typeof figure>;

function medianSeconds(durationsMs: number[], target: Target): Figure {
  const sorted = durationsMs.toSorted((a, b) => a - b);
  const low = sorted[(sorted.length - 1) >> 1];
  const high = sorted[sorted.length >> 1];
  return figure("seconds", target, low === undefined ? undefined : (low + (high ?? low)) / 2 / SECOND, sorted.length);
}

const share = (part: number, whole: number, target: Target) => figure("percent", target, (100 * part) / whole, whole);

const numbersIn = (events: PublishedEvent[], field: string) =>
  events.map(({ data }) => data[field]).filter((value) => typeof value === "number");
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

export function statsOf(db: Db, since = 0) {
  const events = (kind: string) => eventsOfKind(db, kind, since);
  const firsts = firstAttempts(db, since);
  const successOf = (rows: typeof firsts) =>
    share(sum(rows.map(({ landed }) => landed)), sum(rows.map(({ tries }) => tries)), { over: 85 });
  const failed = countEnded(db, "failed", since);
  const lessons = events("lesson_given");
  // Only days on which an agent started or a lesson was given count, so that a holiday does not lower the figure.
  const days = new Set([...lessons, ...events("attempt_started")].map(({ at }) => at.split("T")[0])).size;
  const verified = events("task_verified");
  const saved = sum(numbersIn(verified, "saved_ms"));
  const waited = sum(numbersIn(verified, "waited_ms"));

  return {
    planning_time: medianSeconds(numbersIn(events("epic_planned"), "duration_ms"), { under: 30 }),
    spawn_time: medianSeconds(spawnTimes(db, since), { under: 5 }),
    first_attempt_success: {
      ...successOf(firsts),
      providers: [...Map.groupBy(firsts, ({ provider }) => provider)].map(([provider, rows]) => ({
        provider,
        ...successOf(rows),
      })),
      models: firsts.map((row) => ({ provider: row.provider, model: row.model, ...successOf([row]) })),
    },
    task_failure_rate: share(failed, failed + countEnded(db, "landed", since), { under: 10 }),
    lessons_used: figure("a day", { over: 5 }, lessons.length / days, days),
    verification_wait_saved: figure("percent", { over: 60 }, (100 * saved) / (saved + waited), verified.length),
  };
}
