// Asks a provider's own API for the account's balance and usage windows. Only the key is sent.

import * as v from "valibot";
import type { Dialect } from "../config/presets.ts";
import type { Provider } from "../config/providers.ts";
import type { RateLimit } from "../runtime/rate-limit.ts";
import { endsLate } from "../runtime/rate-limit.ts";
import type { Db } from "../store/database.ts";
import { SECOND } from "../system/clock.ts";
import { dollars, oneLine } from "../system/text.ts";
import { markProviderDown, noteRateLimit } from "./health.ts";
import { missingKey, readKey } from "./keys.ts";

type ProviderBalance = { balance?: string | undefined; windows?: RateLimit["windows"] };

const zai = v.pipe(
  v.object({
    data: v.object({
      limits: v.array(v.object({ type: v.string(), percentage: v.number(), nextResetTime: v.optional(v.number()) })),
    }),
  }),
  v.transform(({ data }) => ({
    // TIME_LIMIT counts calls of its web tools, which agents do not use.
    windows: data.limits.flatMap(({ type, percentage, nextResetTime }) =>
      type === "TIME_LIMIT" || !nextResetTime
        ? []
        : [{ utilization: percentage / 100, resetsAt: nextResetTime, weekly: endsLate(nextResetTime) }],
    ),
  })),
);

const deepseek = v.pipe(
  v.object({ balance_infos: v.array(v.object({ currency: v.string(), total_balance: v.string() })) }),
  v.transform(({ balance_infos }) => ({
    balance: oneLine(balance_infos.map((info) => `${info.total_balance} ${info.currency}`).join(", "), 60),
  })),
);

const openrouter = v.pipe(
  v.object({ data: v.object({ limit_remaining: v.nullish(v.number()) }) }),
  v.transform(({ data: { limit_remaining: left } }) => ({
    balance: typeof left === "number" ? dollars(left) : undefined,
  })),
);

const ENDPOINTS: Partial<Record<Dialect, [path: string, schema: v.GenericSchema<unknown, ProviderBalance>]>> = {
  zai: ["/api/monitor/usage/quota/limit", zai],
  deepseek: ["/user/balance", deepseek],
  openrouter: ["/api/v1/key", openrouter],
};

async function fetchBalance(provider: Provider): Promise<ProviderBalance> {
  const endpoint = ENDPOINTS[provider.dialect];
  if (!endpoint || !provider.baseUrl || provider.auth !== "key" || missingKey(provider)) return {};
  const response = await fetch(new URL(endpoint[0], provider.baseUrl), {
    headers: { authorization: `Bearer ${await readKey(provider)}` },
    redirect: "error",
    signal: AbortSignal.timeout(3 * SECOND),
  });
  return v.parse(endpoint[1], await response.json());
}

/** Records the provider's usage windows and returns its balance. A failed request changes nothing. */
export async function refreshBalance(db: Db, provider: Provider): Promise<string | undefined> {
  const { balance, windows = [] } = await fetchBalance(provider).catch((): ProviderBalance => ({}));
  for (const window of windows.toSorted((a, b) => a.utilization - b.utilization)) {
    const status = window.utilization >= 1 ? "rejected" : "allowed";
    const error = noteRateLimit(db, provider, { windows: [window], status, resetsAt: window.resetsAt });
    if (error) markProviderDown(db, provider, error);
  }
  return balance;
}
