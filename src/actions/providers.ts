import * as v from "valibot";
import { probeProvider } from "../agents/probe.ts";
import type { Provider } from "../config/providers.ts";
import { complexity, oneOf, whole } from "../config/values.ts";
import { repositoryAround } from "../git/repository.ts";
import { refreshBalance } from "../providers/balance.ts";
import { missingKey } from "../providers/keys.ts";
import { providersFor } from "../providers/repo-access.ts";
import { spendOf } from "../providers/usage.ts";
import { syncShared } from "../redis/sync.ts";
import { costView, providerView } from "../reporting/status.ts";
import { featuresOf, loadRoutingHistory, NO_HISTORY, type RoutingHistory, summaryOf } from "../routing/history.ts";
import { routeFor } from "../routing/router.ts";
import { KINDS } from "../routing/success-model.ts";
import { reconcile } from "../scheduler/reconcile.ts";
import { openIfPresent } from "../store/database.ts";
import { badInput } from "../system/errors.ts";
import { allWorkers } from "../tasks/workers.ts";
import { action, type Context, option } from "./action.ts";

export const listProviders = action({
  input: { test: option },
  agents: "allowed",
  async run(context, { test }) {
    const { db, config } = context;
    await syncShared(db, config.redis.url);
    const history = loadRoutingHistory(db);
    const providers = await Promise.all(config.providers.map((provider) => inspect(context, provider, history, test)));
    // A provider that turns out to work again may have tasks waiting for it.
    await reconcile(db, config);
    return providers;
  },
});

async function inspect({ db, config }: Context, provider: Provider, history: RoutingHistory, test: boolean) {
  const result = test ? await probeProvider(db, config, provider) : null;
  const balance = (await refreshBalance(db, provider)) ?? null;
  const { attempts, successRate, meanDurationMs } = summaryOf(history, provider.name);
  return {
    ...providerView(db, provider, allWorkers(db)),
    complexity: provider.band ?? null,
    max_complexity: provider.maxComplexity,
    missing_key: missingKey(provider) ?? null,
    balance,
    attempts,
    success_rate: successRate,
    mean_duration_ms: meanDurationMs,
    ...costView(spendOf(db, "provider", provider.name)),
    test: result,
  };
}

/** Which provider a task would go to first. It opens the database itself, so as not to create one. */
export const explainRoute = action({
  input: { description: v.optional(v.string(), ""), complexity, kind: oneOf(KINDS), files: whole(0) },
  agents: "allowed",
  async run({ config, cwd }, { files, ...task }) {
    const features = { ...featuresOf({ ...task, files: [] }), files };
    const repository = await repositoryAround(cwd);
    const providers = repository ? providersFor(config, repository) : config.providers;
    using db = openIfPresent();
    const route = routeFor(features, providers, db ? loadRoutingHistory(db) : NO_HISTORY);
    if (!route) {
      throw badInput(
        `no provider may take a task of complexity ${features.complexity}`,
        "raise a provider's max_complexity, or add one to the config and to this repository's [repos] entry if it has one",
      );
    }
    const { provider, why, band, trial, forecasts } = route;
    return {
      provider: provider.name,
      model: forecasts.find((one) => one.provider === provider)?.model ?? provider.model,
      reason: why,
      band: band.name,
      features,
      trial: trial ? { provider: trial.provider.name, share: rounded(trial.share) } : null,
      candidates: forecasts.map(({ provider, model, chance, usd, evidence }) => ({
        provider: provider.name,
        model,
        chance: rounded(chance),
        cost_usd: rounded(usd),
        first_attempts: evidence,
      })),
    };
  },
});

const rounded = (value: number) => Number(value.toFixed(4));
