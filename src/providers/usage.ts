// Cost comes from token counts and Hekate's own prices: Claude Code prices a model that it does not know as Claude.

import { CLAUDE_PRICE, claudeFamilyOf, isSameModel, listPriceOf, type Price } from "../config/presets.ts";
import type { Provider } from "../config/providers.ts";
import { NO_TOKENS, type Tokens, totalOf, type UsageDelta } from "../runtime/tokens.ts";
import { type Db, transaction } from "../store/database.ts";
import { insert, select } from "../store/rows.ts";
import { dollars } from "../system/text.ts";
import { countQuota } from "./quota.ts";

/** Anthropic's price for input that it writes to its cache, as a multiple of the usual. */
const CACHE_WRITE = { fiveMinutes: 1.25, hour: 2 };

function priced({ input, cached, cacheWrite, output }: Tokens, price: Price, writeFactor: number): number {
  return ((input + cacheWrite * writeFactor) * price.input + cached * price.cached + output * price.output) / 1e6;
}

function costOf(provider: Provider, delta: UsageDelta): { usd: number; claudeUsd: number } {
  const { tokens, model = provider.model, cachesForAnHour = provider.auth === "login" } = delta;
  const onClaude = cachesForAnHour ? CACHE_WRITE.hour : CACHE_WRITE.fiveMinutes;
  const isClaude = provider.name === "claude" || claudeFamilyOf(provider.model) !== undefined;
  const known = [
    { model: provider.model, price: provider.price },
    { model: provider.smallModel, price: provider.smallPrice },
    ...provider.ladder,
  ];
  const price =
    known.find((each) => isSameModel(each.model, model))?.price ?? (provider.name === "claude" && listPriceOf(model));
  return {
    usd: priced(tokens, price || provider.price, isClaude ? onClaude : 1),
    claudeUsd: priced(tokens, CLAUDE_PRICE, onClaude),
  };
}

export type UsageTags = { role: string; epicId?: string; taskId?: string; attemptId?: string; sessionId?: string };

/** Opens the row for one prompt. `add` adds to it and to the provider's quota. */
export function startUsageRow(db: Db, provider: Provider, account: UsageTags) {
  const { name, model, flatRate } = provider;
  const id = insert(db, "usage", { ...account, provider: name, model, flatRate, at: Date.now() });
  const addWindowShare = (share: number) =>
    db.query("UPDATE usage SET windowShare = coalesce(windowShare, 0) + ? WHERE id = ?").run(share, id);
  const add = (reading: UsageDelta) =>
    transaction(db, () => {
      const { tokens, requests, estimated = false } = reading;
      const { usd, claudeUsd } = costOf(provider, reading);
      db.query(
        `UPDATE usage SET requests = requests + $requests, input = input + $input, cached = cached + $cached,
           cacheWrite = cacheWrite + $cacheWrite, output = output + $output, usd = usd + $usd,
           claudeUsd = claudeUsd + $claudeUsd, estimated = max(estimated, $estimated) WHERE id = $id`,
      ).run({ id, requests, ...tokens, usd, estimated, claudeUsd });
      countQuota(db, provider, { requests, usd, tokens: totalOf(tokens) });
    });
  return { add, addWindowShare };
}

/** How much of its five-hour window a dollar at API prices has lately used. Undefined until that has been seen. */
export function windowSharePerUsd(db: Db, provider: string): number | undefined {
  const sql = `SELECT total(windowShare) AS share, total(usd) AS usd FROM (
    SELECT windowShare, usd FROM usage WHERE provider = ? AND windowShare NOT NULL ORDER BY id DESC LIMIT 200)`;
  const [seen] = select<{ share: number; usd: number }>(db, sql, provider);
  return seen?.share && seen.usd ? seen.share / seen.usd : undefined;
}

/** One epic's spend on each model. Prompts of an earlier release name none. */
export function spendByModel(db: Db, epicId: string) {
  const sql = `SELECT provider, model, ${SUMS} FROM usage WHERE epicId = ? GROUP BY 1, 2`;
  return select<Spend & { provider: string; model: string | null }>(db, sql, epicId);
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
  /** The share of a five-hour window that they used. Null where the provider does not tell. */
  windowShare: number | null;
};

export const NO_SPEND: Spend = {
  ...NO_TOKENS,
  windowShare: null,
  prompts: 0,
  requests: 0,
  usd: 0,
  flatRateUsd: 0,
  claudeUsd: 0,
  estimated: 0,
};

const SUMS = `count(*) AS prompts, total(requests) AS requests, total(input) AS input, total(cached) AS cached,
  total(cacheWrite) AS cacheWrite, total(output) AS output, total(usd * (1 - flatRate)) AS usd,
  total(usd * flatRate) AS flatRateUsd, total(claudeUsd) AS claudeUsd, total(estimated) AS estimated,
  sum(windowShare) AS windowShare`;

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

export function spendByEpic(db: Db): Map<string, Spend> {
  const sql = `SELECT epicId, ${SUMS} FROM usage WHERE epicId NOT NULL GROUP BY 1`;
  return new Map(select<Spend & { epicId: string }>(db, sql).map(({ epicId, ...spend }) => [epicId, spend]));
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
