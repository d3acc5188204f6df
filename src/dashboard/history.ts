// Cost and quota over an epic's time. The ledger has one total for each prompt, dated at its start.
import type { Provider, Quota } from "../config/providers.ts";
import type { Db } from "../store/database.ts";
import type { Epic } from "../tasks/epics.ts";

/** A value that holds from each time until the next. */
type Point = [at: number, value: number];
export type Series = { provider: string; flatRate: boolean; points: Point[] };

/** `until` is when the prompt's agent stopped, and null while it works. */
type Use = { at: number; until: number | null; amount: number };
const USES =
  "at, iif(attempts.id IS NULL, at, endedAt) AS until FROM usage LEFT JOIN attempts ON attempts.id = attemptId";

/** More than a chart has pixels for. */
const MOST_POINTS = 400;
const MOST_SLICES = 24;

/** Each use as even slices over the time that it took, or an hour's work would all be shown in its first second. */
function spread(uses: Use[], now: number): Point[] {
  const slices = Math.min(MOST_SLICES, Math.ceil(MOST_POINTS / uses.length));
  return uses
    .flatMap(({ at, until, amount }): Point[] => {
      const took = (until ?? now) - at;
      if (took <= 0) return [[at, amount]];
      return Array.from({ length: slices }, (_, index) => [Math.floor(at + (took * index) / slices), amount / slices]);
    })
    .sort(([a], [b]) => a - b);
}

/** Keeps the ends, and both sides of each fall, so that a reset is never smoothed away. */
function thinned(points: Point[]): Point[] {
  const stride = Math.ceil(points.length / MOST_POINTS);
  const fallsAfter = (index: number) => (points[index + 1]?.[1] ?? -1) < (points[index]?.[1] ?? -1);
  return points
    .filter((_, index) => index % stride === 0 || fallsAfter(index) || fallsAfter(index - 1))
    .map(([at, value]) => [at, Number(value.toFixed(6))]);
}

/** Dollars so far, by provider. */
export function costHistory(db: Db, { id }: Pick<Epic, "id">, now = Date.now()): Series[] {
  const uses = db
    .query<Use & { provider: string; flatRate: number }, [string]>(
      `SELECT usage.provider, flatRate, usd AS amount, ${USES} WHERE epicId = ? AND usd > 0 ORDER BY 1, 2`,
    )
    .all(id);
  return [...Map.groupBy(uses, ({ provider, flatRate }) => `${provider} ${flatRate}`).values()].map((own) => {
    const points: Point[] = [];
    for (const [at, usd] of spread(own, now)) points.push([at, (points.at(-1)?.[1] ?? 0) + usd]);
    return { provider: own[0]?.provider ?? "", flatRate: own[0]?.flatRate === 1, points: thinned(points) };
  });
}

const AMOUNTS: Record<Quota["unit"], string> = {
  prompts: "1",
  requests: "requests",
  tokens: "input + cached + cacheWrite + output",
  usd: "usd",
};

/**
 * The share of a provider's cap that this machine had used, for any epic. Only the open window is stored, so the past
 * ones are found again by the rule that made them: the first use after a reset opens the next.
 */
export function quotaHistory(
  db: Db,
  { createdAt, endedAt }: Pick<Epic, "createdAt" | "endedAt">,
  { name, quota }: Pick<Provider, "name" | "quota">,
  now = Date.now(),
): Series | undefined {
  if (!quota) return undefined;
  const end = endedAt ?? now;
  const uses = db
    .query<Use, [string, number]>(
      `SELECT ${AMOUNTS[quota.unit]} AS amount, ${USES} WHERE usage.provider = ? AND at <= ? AND amount > 0 ORDER BY at`,
    )
    .all(name, end);
  // A prompt counts at once, and what came before the epic matters only for its sum.
  const atOnce = ({ at }: Use) => quota.unit === "prompts" || at < createdAt;
  const gradual = uses.filter((use) => !atOnce(use));
  const amounts = [...uses.filter(atOnce).map(({ at, amount }): Point => [at, amount]), ...spread(gradual, now)];

  const points: Point[] = [];
  let [used, resetsAt] = [0, 0];
  for (const [at, amount] of amounts) {
    if (at >= resetsAt) {
      points.push([resetsAt, 0]);
      [used, resetsAt] = [0, at + quota.window];
    }
    used += amount;
    points.push([at, used / quota.limit]);
  }
  points.push([resetsAt, 0]);

  const before = points.findLast(([at]) => at <= createdAt)?.[1] ?? 0;
  const during = points.filter(([at]) => at > createdAt && at <= end);
  return { provider: name, flatRate: false, points: thinned([[createdAt, before], ...during]) };
}
