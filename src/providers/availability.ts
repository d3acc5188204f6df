import type { Provider } from "../config/providers.ts";
import type { Db } from "../store/database.ts";
import { formatTime } from "../system/clock.ts";
import { compareSeverity, type ProviderError, type ProviderErrorKind } from "./classify-error.ts";
import { healthFromPeers, healthOf, settingsHash, slotsOf } from "./health.ts";
import { missingKey } from "./keys.ts";
import { quotaUse } from "./quota.ts";

/** Whether a provider can be used now, from the errors seen here and on other machines, and the user's cap. */
export type Availability = {
  /** Why no new prompt may go to it. */
  error: (ProviderError & { until: number }) | undefined;
  /** Whether agents that are running on it must stop too. */
  stopsAgents: boolean;
  slots: number;
  promptsLeft: number;
  quota: { used: number; limit: number; unit: string; resetsAt: number | undefined } | undefined;
};

/** These errors do not go away with time. */
export function needsPerson(kind: ProviderErrorKind): boolean {
  return kind === "bad_key" || kind === "no_credit" || kind === "unknown_model" || kind === "misconfigured";
}

export function availabilityOf(db: Db, provider: Provider, now = Date.now()): Availability {
  const health = healthOf(db, provider.name);
  const corrected = () =>
    health &&
    health.state !== "ready" &&
    (needsPerson(health.state) || health.state === "exhausted") &&
    !missingKey(provider) &&
    health.keyPrint !== settingsHash(provider, health.state);
  const errors = [...(health && !corrected() ? [health] : []), ...healthFromPeers(db, provider.name)].flatMap(
    ({ state, reason, until }) => (state !== "ready" && until > now ? [{ kind: state, reason, until }] : []),
  );

  const cap = provider.quota && { ...provider.quota, ...quotaUse(db, provider.name, provider.quota, now) };
  const capped = cap !== undefined && cap.used >= cap.limit;
  const stopsAgents = errors.some(({ kind }) => kind === "exhausted" || kind === "no_credit");
  if (capped) {
    const reason = `your cap of ${cap.limit} ${cap.unit} is reached`;
    errors.push({ kind: "exhausted", reason, until: cap.resetsAt ?? now + cap.window });
  }

  const reported = health?.utilisation != null && health.utilisationResetsAt > now ? health.utilisation : undefined;
  const reportedQuota = { used: Math.round((reported ?? 0) * 100), limit: 100, unit: "percent" };
  return {
    error: errors.sort((a, b) => compareSeverity(b, a))[0],
    stopsAgents: stopsAgents || (capped && cap.unit !== "prompts"),
    slots: slotsOf(provider, health, now),
    promptsLeft: cap?.unit === "prompts" ? Math.ceil(cap.limit - cap.used) : Infinity,
    quota: cap ?? (reported === undefined ? undefined : { ...reportedQuota, resetsAt: health?.utilisationResetsAt }),
  };
}

const WORDS: Record<ProviderErrorKind, string> = {
  throttled: "is throttled",
  exhausted: "is exhausted",
  no_credit: "has no credit",
  bad_key: "refuses its key",
  unknown_model: "does not know the model",
  misconfigured: "cannot be used here",
  unreachable: "is unreachable",
};

export function describeProviderError(name: string, { kind, reason, until }: ProviderError): string {
  return `${name} ${WORDS[kind]}${until && !needsPerson(kind) ? ` until ${formatTime(until)}` : ""} (${reason})`;
}
