// Cost and quota over an epic's time. The `usage` table has one total for each prompt, dated at its start.
import type { Provider } from "../config/providers.ts";
import { promptsOf } from "../providers/usage.ts";
import type { Db } from "../store/database.ts";
import type { Epic } from "../tasks/epics.ts";

/** A value that holds from each time until the next. */
type Point = [at: number, value: number];
export type Series = { provider: string; flatRate: boolean; points: Point[] };

type Use = { at: number; until: number | null; amount: number };

/** More than a chart has pixels for. */
const MOST_POINTS = 400;
const MOST_SLICES = 24;

/** Spreads each use evenly over its duration. Otherwise an hour's work would all be shown in its first second. */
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

/** Drops points, but keeps the ends and both sides of each fall, so that every quota reset stays visible. */
function thinned(points: Point[]): Point[] {
  const stride = Math.ceil(points.length / MOST_POINTS);
  const fallsAfter = (index: number) => (points[index + 1]?.[1] ?? -1) < (points[index]?.[1] ?? -1);
  return points
    .filter((_, index) => index % stride === 0 || fallsAfter(index) || fallsAfter(index - 1))
    .map(([at, value]) => [at, Number(value.toFixed(6))]);
}

/** Dollars so far, by provider. */
export function costHistory(db: Db, { id }: Pick<Epic, "id">, now = Date.now()): Series[] {
  const uses = promptsOf(db, "epicId", id)
    .filter(({ usd }) => usd > 0)
    .map((prompt) => ({ ...prompt, amount: prompt.usd }))
    .sort((a, b) => a.provider.localeCompare(b.provider) || a.flatRate - b.flatRate);
  return [...Map.groupBy(uses, ({ provider, flatRate }) => `${provider} ${flatRate}`).values()].map((own) => {
    const points: Point[] = [];
    for (const [at, usd] of spread(own, now)) points.push([at, (points.at(-1)?.[1] ?? 0) + usd]);
    return { provider: own[0]?.provider ?? "", flatRate: own[0]?.flatRate === 1, points: thinned(points) };
  });
}

/**
 * The share of a provider's cap that this machine had used, for any epic. Only the current window is stored, so
 * past windows are recomputed: the first use after a reset opens the next one.
 */
export function quotaHistory(
  db: Db,
  { createdAt, endedAt }: Pick<Epic, "createdAt" | "endedAt">,
  { name, quota }: Pick<Provider, "name" | "quota">,
  now = Date.now(),
): Series | undefined {
  if (!quota) return undefined;
  const end = endedAt ?? now;
  const uses = promptsOf(db, "provider", name)
    .map((prompt) => ({ ...prompt, amount: quota.unit === "prompts" ? 1 : prompt[quota.unit] }))
    .filter(({ at, amount }) => at <= end && amount > 0);
  // A prompt counts in full when it starts. Of the use before the epic only the sum is shown, so it is not spread.
  const atOnce = ({ at }: Use) => quota.unit === "prompts" || at < createdAt;
  const gradual = uses.filter((use) => !atOnce(use));
  const amounts = [...uses.filter(atOnce).map(({ at, amount }): Point => [at, amount]), ...spread(gradual, now)];

  const points: Point[] = [];
  let used = 0;
  let resetsAt = 0;
  for (const [at, amount] of amounts) {
    if (at >= resetsAt) {
      points.push([resetsAt, 0]);
      used = 0;
      resetsAt = at + quota.window;
    }
    used += amount;
    points.push([at, used / quota.limit]);
  }
  points.push([resetsAt, 0]);

  const before = points.findLast(([at]) => at <= createdAt)?.[1] ?? 0;
  const during = points.filter(([at]) => at > createdAt && at <= end);
  return { provider: name, flatRate: false, points: thinned([[createdAt, before], ...during]) };
}
