// One of a provider's models may be out while the others work: the plan lacks it, or its own limit is reached.

import type { Provider } from "../config/providers.ts";
import type { Db } from "../store/database.ts";
import { recordEvent } from "../store/events.ts";
import { select } from "../store/rows.ts";
import { HOUR, iso } from "../system/clock.ts";
import { redact } from "../system/redact.ts";
import type { ProviderError } from "./classify-error.ts";

type Outage = { model: string; reason: string; until: number };

export function modelOutages(db: Db, { name, ladder }: Provider): Outage[] {
  if (ladder.length === 1) return [];
  return select<Outage>(
    db,
    "SELECT model, reason, until FROM modelOutages WHERE provider = ? AND until > ?",
    name,
    Date.now(),
  );
}

/** Records the error against the model in use. False if it is the whole provider's, or if no other model is left. */
export function markModelOut(db: Db, provider: Provider, error: ProviderError): boolean {
  const { name, model, ladder } = provider;
  if (error.kind !== "unknown_model" && !error.ofModel) return false;
  const out = modelOutages(db, provider).map((outage) => outage.model);
  if (ladder.every((rung) => rung.model === model || out.includes(rung.model))) return false;
  const until = Math.ceil(error.until ?? Date.now() + HOUR);
  const reason = redact(error.reason);
  db.query("INSERT OR REPLACE INTO modelOutages (provider, model, reason, until) VALUES (?, ?, ?, ?)").run(
    name,
    model,
    reason,
    until,
  );
  if (!out.includes(model)) recordEvent(db, "model_out", { provider: name, model, reason, until: iso(until) });
  return true;
}

export function clearModelOutages(db: Db, provider: string): void {
  db.query("DELETE FROM modelOutages WHERE provider = ?").run(provider);
}
