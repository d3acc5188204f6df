// Asks a provider's own API for the account's balance and usage windows. Only the key is sent.

import * as v from "valibot";
import type { Dialect } from "../config/presets.ts";
import type { Provider } from "../config/providers.ts";
import type { RateLimit } from "../runtime/rate-limit.ts";
import { endsLate } from "../runtime/rate-limit.ts";
import type { Db } from "../store/database.ts";
import { SECOND } from "../system/clock.ts";
import { parseJson } from "../system/files.ts";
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

/** OpenRouter may tell the account's credit only to a management key. */
const openrouterCredit = v.pipe(
  v.object({ data: v.object({ total_credits: v.number(), total_usage: v.number() }) }),
  v.transform(({ data }) => ({ balance: dollars(data.total_credits - data.total_usage) })),
);

const openrouterKey = v.pipe(
  v.object({ data: v.object({ limit_remaining: v.nullish(v.number()) }) }),
  v.transform(({ data: { limit_remaining: left } }) => ({
    balance: typeof left === "number" ? `unknown; this key may spend ${dollars(left)} more` : undefined,
  })),
);

type Endpoint = [path: string, schema: v.GenericSchema<unknown, ProviderBalance>];

/** The first that answers counts. */
const ENDPOINTS: Partial<Record<Dialect, Endpoint[]>> = {
  zai: [["/api/monitor/usage/quota/limit", zai]],
  deepseek: [["/user/balance", deepseek]],
  openrouter: [
    ["/api/v1/credits", openrouterCredit],
    ["/api/v1/key", openrouterKey],
  ],
};

async function fetchBalance(provider: Provider): Promise<ProviderBalance> {
  const endpoints = ENDPOINTS[provider.dialect];
  if (!endpoints || !provider.baseUrl || provider.auth !== "key" || missingKey(provider)) return {};
  const headers = { authorization: `Bearer ${await readKey(provider)}` };
  for (const [path, schema] of endpoints) {
    const response = await fetch(new URL(path, provider.baseUrl), {
      headers,
      redirect: "error",
      signal: AbortSignal.timeout(3 * SECOND),
    });
    const { success, output } = v.safeParse(schema, parseJson(await response.text()));
    if (success) return output;
  }
  return {};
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
