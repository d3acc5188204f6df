// The user's own cap. A window opens with the first use and lasts as long as the config says.

import * as v from "valibot";
import type { Provider, Quota } from "../config/providers.ts";
import { type Db, transaction } from "../store/database.ts";
import { select } from "../store/rows.ts";
import { fromPeers, share } from "../store/shared-values.ts";

const windowSchema = v.object({ used: v.pipe(v.number(), v.minValue(0)), resetsAt: v.number() });
type Window = v.InferOutput<typeof windowSchema>;

const keyOf = (provider: string, unit: string) => `quota:${provider}:${unit}`;

function openWindows(db: Db, provider: string, unit: string, now: number): Window[] {
  const sql = "SELECT used, resetsAt FROM quotaWindows WHERE provider = ? AND unit = ?";
  const peers = fromPeers(db, keyOf(provider, unit), windowSchema).map(({ value }) => value);
  return [...select<Window>(db, sql, provider, unit), ...peers].filter(({ resetsAt }) => resetsAt > now);
}

/** What this home and its peers have used, and when the first of their windows closes. */
export function quotaUse(db: Db, name: string, { unit }: Quota, now = Date.now()) {
  const windows = openWindows(db, name, unit, now);
  return {
    used: windows.reduce((sum, { used }) => sum + used, 0),
    resetsAt: windows.length > 0 ? Math.min(...windows.map(({ resetsAt }) => resetsAt)) : undefined,
  };
}

/** Adds to the provider's window the amount in the unit that its cap counts. */
export function countQuota(db: Db, { name, quota }: Provider, amounts: Partial<Record<Quota["unit"], number>>): void {
  const amount = quota && amounts[quota.unit];
  if (!amount) return;
  transaction(db, () => {
    const now = Date.now();
    // Joining a peer's window makes all homes reset together.
    const resetsAt = Math.min(quotaUse(db, name, quota, now).resetsAt ?? Infinity, now + quota.window);
    db.query("DELETE FROM quotaWindows WHERE provider = ? AND resetsAt <= ?").run(name, now);
    const sql = `INSERT INTO quotaWindows (provider, unit, used, resetsAt) VALUES (?, ?, ?, ?)
      ON CONFLICT DO UPDATE SET used = used + excluded.used RETURNING used, resetsAt`;
    const [window] = select<Window>(db, sql, name, quota.unit, amount, Math.ceil(resetsAt));
    if (window) share(db, keyOf(name, quota.unit), window, window.resetsAt);
  });
}
