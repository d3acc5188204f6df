// A subscription tells only how full its five-hour window is. Each rise is put down to the prompt that saw it.

import type { RateLimit } from "../runtime/rate-limit.ts";
import type { Db } from "../store/database.ts";
import { transaction } from "../store/database.ts";
import { select } from "../store/rows.ts";
import { HOUR, MINUTE } from "../system/clock.ts";

type Reading = { used: number; resetsAt: number; at: number };

/** After a longer gap, most of a rise is the user's own work. */
const LONGEST_GAP = 10 * MINUTE;

/** Stores the reading, and returns its rise over the last. Undefined if the provider reports no such window. */
export function noteWindowUse(db: Db, provider: string, { windows }: RateLimit): number | undefined {
  const window = windows.findLast(({ weekly, model }) => !weekly && !model);
  if (!window) return undefined;
  return transaction(db, () => {
    const [last] = select<Reading>(db, "SELECT * FROM windowReadings WHERE provider = ?", provider);
    const isSameWindow = last && Math.abs(last.resetsAt - window.resetsAt) < HOUR;
    // Agents' replies may be read out of order.
    const used = isSameWindow ? Math.max(last.used, window.utilization) : window.utilization;
    const sql = "INSERT OR REPLACE INTO windowReadings (provider, used, resetsAt, at) VALUES (?, ?, ?, ?)";
    db.query(sql).run(provider, used, window.resetsAt, Date.now());
    return isSameWindow && Date.now() - last.at < LONGEST_GAP ? used - last.used : 0;
  });
}

export function describeShare(share: number): string {
  return `${share < 0.005 ? "under 1%" : `about ${Math.round(share * 100)}%`} of a five-hour window`;
}
