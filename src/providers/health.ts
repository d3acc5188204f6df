import * as v from "valibot";
import type { Provider } from "../config/providers.ts";
import type { RateLimit } from "../runtime/rate-limit.ts";
import { type Db, transaction } from "../store/database.ts";
import { recordEvent } from "../store/events.ts";
import { select, update } from "../store/rows.ts";
import { fromPeers, share } from "../store/shared-values.ts";
import { DAY, HOUR, iso } from "../system/clock.ts";
import { digest } from "../system/ids.ts";
import { redact } from "../system/redact.ts";
import { oneLine } from "../system/text.ts";
import { backoff, timing } from "../system/timing.ts";
import { compareSeverity, type ProviderError, type ProviderErrorKind, stateFor } from "./classify-error.ts";
import { keyPrint } from "./keys.ts";
import { clearModelOutages } from "./model-outages.ts";

export type Health = {
  /** Holds until `until`; after that the provider is tried again. */
  state: "ready" | ProviderErrorKind;
  reason: string;
  until: number;
  /** Consecutive failures. */
  failures: number;
  /** The `settingsHash` under which it was marked. */
  keyPrint: string | null;
  /** What its slots shrank to when it last throttled. */
  slots: number | null;
  shrunkAt: number;
  /** How much of its fullest usage window is used, from 0 to 1, as the provider reports it. */
  utilisation: number | null;
  utilisationResetsAt: number;
};

export function healthOf(db: Db, name: string): Health | undefined {
  return select<Health>(db, "SELECT * FROM health WHERE provider = ?", name)[0];
}

function change(db: Db, name: string, changes: Partial<Health>): void {
  db.query("INSERT OR IGNORE INTO health (provider) VALUES (?)").run(name);
  update(db, "health", { provider: name }, changes);
}

/** These errors concern the account, so other machines are told. A bad key or a network failure may be local. */
const sharedSchema = v.object({
  state: v.picklist(["exhausted", "no_credit"]),
  reason: v.pipe(
    v.string(),
    v.transform((text) => oneLine(text)),
  ),
  until: v.number(),
});

export function healthFromPeers(db: Db, name: string) {
  const key = `health:${name}`;
  return fromPeers(db, key, sharedSchema).flatMap((peer) => (peer.key === key ? [peer.value] : []));
}

function pauseFor(kind: ProviderErrorKind, failures: number): number {
  if (kind === "throttled" || kind === "unreachable") return backoff(failures);
  // The provider gave no reset time, so it is tried again at intervals.
  return kind === "exhausted" ? Math.min(150 * backoff(failures), HOUR) : HOUR;
}

/** A hash of the settings that a person would correct after this error, so that a correction is tried at once. */
export function settingsHash(provider: Provider, kind: ProviderErrorKind): string {
  if (kind === "exhausted") return digest(`${provider.reserve} ${provider.weeklyReserve} ${provider.overage}`);
  return kind === "unknown_model"
    ? digest(`${provider.baseUrl} ${provider.ladder.map(({ model }) => model)}`)
    : keyPrint(provider);
}

/** Records a provider's error. `running` is how many agents it had, this one included. */
export function markProviderDown(db: Db, provider: Provider, error: ProviderError, running = 1): void {
  transaction(db, () => {
    const now = Date.now();
    const known = healthOf(db, provider.name);
    const marked = known && known.state !== "ready" && known.until > now ? known.state : undefined;
    // All the agents that were running report the same outage, which counts as one failure.
    const failures = (known?.failures ?? 0) + (marked ? 0 : 1);
    const until = Math.ceil(error.until && error.until > now ? error.until : now + pauseFor(error.kind, failures));
    if (error.kind === "throttled") change(db, provider.name, { slots: Math.max(1, running - 1), shrunkAt: now });
    const stillApplies = known && marked && known.keyPrint === settingsHash(provider, marked);
    if (stillApplies && compareSeverity({ kind: error.kind, until }, { kind: marked, until: known.until }) <= 0) return;

    const mark = { state: error.kind, reason: redact(error.reason), until };
    change(db, provider.name, { ...mark, failures, keyPrint: settingsHash(provider, error.kind) });
    if (v.is(sharedSchema, mark)) share(db, `health:${provider.name}`, mark, until);
    if (marked === error.kind) return;
    const state = stateFor(error.kind);
    recordEvent(db, "provider_out", { provider: provider.name, state, reason: mark.reason, until: iso(until) });
  });
}

/** Resets the failure count after a reply. An unexpired error stays, since the request may have begun before it. */
export function noteReply(db: Db, name: string): void {
  const known = healthOf(db, name);
  if (known && known.failures > 0 && known.until <= Date.now()) change(db, name, { state: "ready", failures: 0 });
}

/** Clears the recorded error, because the provider was just seen to work or a person says that it will. */
export function markProviderUp(db: Db, name: string): void {
  transaction(db, () => {
    clearModelOutages(db, name);
    if (!update(db, "health", { provider: name }, { state: "ready", reason: "", until: 0, failures: 0 })) return;
    share(db, `health:${name}`, { state: "ready" }, Date.now() + DAY);
  });
}

/** Records the usage windows that a subscription reports. Returns an error if agents must stop using it now. */
export function noteRateLimit(db: Db, provider: Provider, limit: RateLimit): ProviderError | undefined {
  const windows = limit.windows.filter(({ model }) => !model);
  const [fullest] = windows.toSorted((a, b) => b.utilization - a.utilization);
  if (fullest) change(db, provider.name, { utilisation: fullest.utilization, utilisationResetsAt: fullest.resetsAt });

  const { status, resetsAt: until } = limit;
  const out = (reason: string, until: number | undefined): ProviderError => ({ kind: "exhausted", reason, until });
  const ofModel = limit.model ? { ofModel: true } : {};
  if (status === "overage")
    return provider.overage ? undefined : { ...out("its plan is used up, and overage is off", until), ...ofModel };
  if (status === "rejected") return { ...out(`its ${limit.model ?? "usage"} limit is reached`, until), ...ofModel };

  const reserveOf = (weekly: boolean) => (provider.overage ? 0 : weekly ? provider.weeklyReserve : provider.reserve);
  const [reserved] = windows
    .filter(({ weekly, utilization }) => reserveOf(weekly) > 0 && utilization >= 1 - reserveOf(weekly))
    .sort((a, b) => b.resetsAt - a.resetsAt);
  if (!reserved) return undefined;
  const { weekly, resetsAt } = reserved;
  const kept = `the last ${Math.round(reserveOf(weekly) * 100)}% of its ${weekly ? "weekly " : ""}window is kept for you`;
  const remedy = `to go on now, set ${weekly ? "weekly_" : ""}reserve = 0 under [providers.${provider.name}] and run hekate resume`;
  return out(`${kept}; ${remedy}`, resetsAt);
}

/** Slots shrink when a provider throttles, and come back one at a time. */
export function slotsOf(provider: Provider, health: Health | undefined, now: number): number {
  if (!health?.slots) return provider.slots;
  return Math.min(provider.slots, health.slots + Math.max(0, Math.floor((now - health.shrunkAt) / timing().recovery)));
}
