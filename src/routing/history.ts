// The record of attempts that routes are learned from, this home's and the others'.
import * as v from "valibot";
import { type Db, transaction } from "../store/database.ts";
import { insert, select } from "../store/rows.ts";
import { fromPeers, share } from "../store/shared-values.ts";
import { DAY } from "../system/clock.ts";

export type Features = { complexity: number; kind: string; tests: boolean; files: number };

const TEST_FILE = /(^|\/)(tests?|specs?|__tests__|e2e)\/|(^|\/)test_|[._-](test|spec)s?\.|[a-z]Tests?\./;
const TEST_WORD = /\b(tests?|testing)\b/i;

export function featuresOf(task: { complexity: number; kind: string; files: string[]; description: string }): Features {
  const tests =
    task.kind === "test" || task.files.some((file) => TEST_FILE.test(file)) || TEST_WORD.test(task.description);
  return { complexity: task.complexity, kind: task.kind, tests, files: task.files.length };
}

/** One attempt that landed, or that failed because of its own work. */
export type Result = {
  provider: string;
  /** Where it is unknown, the result counts for the provider's strongest. */
  model?: string | undefined;
  features: Features;
  /** No earlier attempt at the task failed because of its work. */
  first: boolean;
  success: boolean;
  durationMs: number;
  /** At API prices, whether or not a plan paid for it. */
  usd: number;
};

export type PastResult = Result & { at: number };

/** The recent results, oldest first, as of `now`. */
export type RoutingHistory = { results: readonly PastResult[]; now: number };

export const NO_HISTORY: RoutingHistory = { results: [], now: 0 };

/** How many results are kept for each provider, and for how long. Older ones have almost no weight. */
export const KEPT = { results: 400, ms: 90 * DAY };

const within = (min: number, max: number) => v.pipe(v.number(), v.minValue(min), v.maxValue(max));
const bit = v.pipe(
  v.picklist([0, 1]),
  v.transform((flag) => flag === 1),
);

/** A row of `results`, in the order of COLUMNS. It is shared in this form too, which is a third the size of an object. */
const COLUMNS = "at, complexity, kind, tests, files, first, success, durationMs, usd, model";
const rowSchema = v.tuple([
  v.number(),
  v.pipe(within(1, 10), v.integer()),
  v.string(),
  bit,
  within(0, 1e6),
  bit,
  bit,
  within(0, KEPT.ms),
  within(0, 1e6),
  v.nullish(v.string()),
]);

function rowsOf(db: Db, provider: string, onWeakerModel: boolean | null = null): unknown[][] {
  const sql = `SELECT ${COLUMNS} FROM results WHERE provider = ?1 AND (?2 IS NULL OR onWeakerModel = ?2) ORDER BY id`;
  return db.query(sql).values(provider, onWeakerModel);
}

/** Release 0.2.0 takes all under `routing:` for results of a provider's one model, so weaker models have another key. */
const SHARED = { strongest: "routing:", weaker: "weaker-routing:" };

export function recordResult(db: Db, result: Result & { onWeakerModel?: boolean }): void {
  const { provider, model, onWeakerModel, features, first, success, durationMs, usd } = result;
  const at = Date.now();
  const { complexity, kind, tests, files } = features;
  const measured = { durationMs: Math.max(0, Math.round(durationMs)), usd: Number(usd.toPrecision(4)) };
  transaction(db, () => {
    insert(db, "results", {
      at,
      provider,
      model,
      onWeakerModel,
      complexity,
      kind,
      tests,
      files,
      first,
      success,
      ...measured,
    });
    db.query(
      `DELETE FROM results WHERE at < ?1 OR provider = ?2
       AND id <= (SELECT id FROM results WHERE provider = ?2 ORDER BY id DESC LIMIT 1 OFFSET ?3)`,
    ).run(at - KEPT.ms, provider, KEPT.results);
    const rows = rowsOf(db, provider, onWeakerModel ?? false);
    if (onWeakerModel) share(db, SHARED.weaker + provider, rows, at + KEPT.ms);
    else
      share(
        db,
        SHARED.strongest + provider,
        rows.map((row) => row.slice(0, -1)),
        at + KEPT.ms,
      );
  });
}

export function loadRoutingHistory(db: Db): RoutingHistory {
  const now = Date.now();
  const providers = select<{ provider: string }>(db, "SELECT DISTINCT provider FROM results");
  const own = providers.map(({ provider }) => ({ provider, rows: rowsOf(db, provider) }));
  const shared = Object.values(SHARED).flatMap((prefix) =>
    fromPeers(db, prefix, v.array(v.unknown())).map(({ key, value }) => ({
      provider: key.slice(prefix.length),
      rows: value.slice(-KEPT.results),
    })),
  );
  const all = [...own, ...shared].flatMap(({ provider, rows }) => rows.flatMap((row) => readRow(provider, row) ?? []));
  // A result from the future would never be forgotten; a day allows for another machine's clock.
  const recent = all.filter(({ at }) => at > now - KEPT.ms && at < now + DAY).sort(byTime);
  const kept = [...Map.groupBy(recent, ({ provider }) => provider).values()].flatMap((of) => of.slice(-KEPT.results));
  return { results: kept.sort(byTime), now };
}

const byTime = (a: PastResult, b: PastResult) => a.at - b.at;

function readRow(provider: string, row: unknown): PastResult | undefined {
  const parsed = v.safeParse(rowSchema, row);
  if (!parsed.success) return undefined;
  const [at, complexity, kind, tests, files, first, success, durationMs, usd, model] = parsed.output;
  return {
    at,
    provider,
    model: model ?? undefined,
    features: { complexity, kind, tests, files },
    first,
    success,
    durationMs,
    usd,
  };
}

/** A provider's recent record. The rate and the mean are null while there is nothing to take them from. */
export function summaryOf({ results }: RoutingHistory, provider: string) {
  const attempts = results.filter((result) => result.provider === provider);
  const firsts = attempts.filter(({ first }) => first);
  const mean = (values: number[]) => (values.length ? values.reduce((sum, n) => sum + n, 0) / values.length : null);
  return {
    attempts: attempts.length,
    firstAttempts: firsts.length,
    successRate: mean(firsts.map(({ success }) => Number(success))),
    meanDurationMs: mean(attempts.map(({ durationMs }) => durationMs)),
  };
}
