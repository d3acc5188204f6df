// Cost comes from token counts and Hekate's own prices: Claude Code prices a model that it does not know as Claude.

import { CLAUDE_PRICE, PRICES, type Price } from "../config/presets.ts";
import type { Provider } from "../config/providers.ts";
import { NO_TOKENS, type Tokens, totalOf, type UsageDelta } from "../runtime/tokens.ts";
import { type Db, transaction } from "../store/database.ts";
import { insert, select } from "../store/rows.ts";
import { dollars } from "../system/text.ts";
import { countQuota } from "./quota.ts";

/** Anthropic charges a quarter more for input that it writes to its cache. */
const CACHE_WRITE_PREMIUM = 1.25;

function priced({ input, cached, cacheWrite, output }: Tokens, price: Price, anthropic: boolean): number {
  const written = cacheWrite * (anthropic ? CACHE_WRITE_PREMIUM : 1);
  return ((input + written) * price.input + cached * price.cached + output * price.output) / 1e6;
}

function costOf(provider: Provider, { tokens, model = provider.model }: UsageDelta): number {
  const anthropic = provider.model.includes("claude");
  if (model === provider.model) return priced(tokens, provider.price, anthropic);
  if (model === provider.smallModel) return priced(tokens, provider.smallPrice, anthropic);
  return priced(tokens, (provider.name === "claude" && PRICES[model]) || provider.price, anthropic);
}

export type UsageTags = { role: string; epicId?: string; taskId?: string; attemptId?: string; sessionId?: string };

/** Opens the row for one prompt, and returns the function that adds to it and to the provider's quota. */
export function startUsageRow(db: Db, provider: Provider, account: UsageTags): (reading: UsageDelta) => void {
  const id = insert(db, "usage", { ...account, provider: provider.name, flatRate: provider.flatRate, at: Date.now() });
  return (reading) =>
    transaction(db, () => {
      const { tokens, requests, estimated = false } = reading;
      const usd = costOf(provider, reading);
      db.query(
        `UPDATE usage SET requests = requests + $requests, input = input + $input, cached = cached + $cached,
           cacheWrite = cacheWrite + $cacheWrite, output = output + $output, usd = usd + $usd,
           claudeUsd = claudeUsd + $claudeUsd, estimated = max(estimated, $estimated) WHERE id = $id`,
      ).run({ id, requests, ...tokens, usd, estimated, claudeUsd: priced(tokens, CLAUDE_PRICE, true) });
      countQuota(db, provider, { requests, usd, tokens: totalOf(tokens) });
    });
}

export type Spend = Tokens & {
  prompts: number;
  requests: number;
  /** Money spent. */
  usd: number;
  /** What flat-rate plans covered, at API prices. */
  flatRateUsd: number;
  /** What all the same tokens would have cost on Claude's API. */
  claudeUsd: number;
  /** How many of the prompts have estimated counts. */
  estimated: number;
};

export const NO_SPEND: Spend = {
  ...NO_TOKENS,
  prompts: 0,
  requests: 0,
  usd: 0,
  flatRateUsd: 0,
  claudeUsd: 0,
  estimated: 0,
};

const SUMS = `count(*) AS prompts, total(requests) AS requests, total(input) AS input, total(cached) AS cached,
  total(cacheWrite) AS cacheWrite, total(output) AS output, total(usd * (1 - flatRate)) AS usd,
  total(usd * flatRate) AS flatRateUsd, total(claudeUsd) AS claudeUsd, total(estimated) AS estimated`;

type Column = "epicId" | "taskId" | "attemptId" | "sessionId" | "provider";

export function spendOf(db: Db, column: Exclude<Column, "attemptId">, id: string): Spend {
  return select<Spend>(db, `SELECT ${SUMS} FROM usage WHERE ${column} = ?`, id)[0] ?? NO_SPEND;
}

/** One epic's spend, split by task, attempt or provider. */
export function spendBy(db: Db, epicId: string, column: Column): Map<string, Spend> {
  const sql = `SELECT ${column} AS id, ${SUMS} FROM usage WHERE epicId = ? AND ${column} NOT NULL GROUP BY 1`;
  const rows = select<Spend & { id: string }>(db, sql, epicId);
  return new Map(rows.map(({ id, ...spend }) => [id, spend]));
}

/** Every provider that has been used, whether or not it is still in the config. */
export function providersUsed(db: Db): string[] {
  return db.query("SELECT DISTINCT provider FROM usage").values().flat().map(String);
}

/** One prompt. `until` is when its agent stopped, and null while the agent runs. */
export type PromptUse = Record<"at" | "requests" | "tokens" | "usd", number> & {
  provider: string;
  flatRate: 0 | 1;
  until: number | null;
};

/** The prompts of one epic or one provider, oldest first. */
export function promptsOf(db: Db, column: "epicId" | "provider", id: string): PromptUse[] {
  const sql = `SELECT usage.provider, flatRate, requests, input + cached + cacheWrite + output AS tokens, usd, at,
      iif(attempts.id IS NULL, at, endedAt) AS until
    FROM usage LEFT JOIN attempts ON attempts.id = attemptId WHERE usage.${column} = ? ORDER BY at`;
  return select<PromptUse>(db, sql, id);
}

/** The budget that an epic has used up, if any: that for money, or that for what flat-rate plans cover. */
export function spentBudget(db: Db, epicId: string | undefined): { reason: string; flag: string } | undefined {
  const sql = `SELECT ${SUMS}, (SELECT budget FROM epics WHERE id = ?1) AS cap,
    (SELECT flatRateBudget FROM epics WHERE id = ?1) AS flatRateCap FROM usage WHERE epicId = ?1`;
  const [spend] = epicId ? select<Spend & Record<"cap" | "flatRateCap", number | null>>(db, sql, epicId) : [];
  if (!spend) return undefined;
  const budgets = [
    { name: "budget", flag: "--budget", cap: spend.cap, used: spend.usd, how: "spent" },
    {
      name: "flat-rate budget",
      flag: "--flat-rate-budget",
      cap: spend.flatRateCap,
      used: spend.flatRateUsd,
      how: "at API prices",
    },
  ];
  for (const { name, flag, cap, used, how } of budgets) {
    if (cap === null || used === 0 || used < cap) continue;
    const amount = `${spend.estimated ? "an estimated " : ""}${dollars(used)} ${how}`;
    return { flag, reason: `its ${name} of ${dollars(cap)} is reached (${amount}); raise it with ${flag}` };
  }
  return undefined;
}

/** Why an epic may spend no more, if so. */
export const budgetReached = (db: Db, epicId: string | undefined) => spentBudget(db, epicId)?.reason;
