// Predicts from the routing history each provider's chance and cost for one task.

import type { Price } from "../config/presets.ts";
import { isSameModel } from "../config/presets.ts";
import type { Provider, Rung } from "../config/providers.ts";
import { DAY } from "../system/clock.ts";
import { nearestBand } from "./bands.ts";
import type { Features, PastResult, RoutingHistory } from "./history.ts";
import { beliefOf, forget, learn, normal, priorModel, type SuccessModel } from "./success-model.ts";

export type Forecast = {
  provider: Provider;
  /** The one of its models that such a task starts on. The figures are that model's. */
  model: string;
  /** The probability that the first attempt lands. */
  chance: number;
  /** The probability that the true chance is at least LIKELY. */
  probGoodEnough: number;
  /** The expected cost of a landed task, with the retries that it may need, at API prices. */
  usd: number;
  /** How many first attempts on this provider the forecast is based on. */
  evidence: number;
};

export const LIKELY = 0.85;
const LIKELY_PROBIT = 1.0364;

/** A failure is ignored until this many results follow it, unless another is within this many results of it. */
const LONE_FAILURE = 8;
/** Results age with time as well as with later tasks: a day counts as this many tasks. */
const TASKS_A_DAY = 10;
/** With fewer results than this, a failing model keeps its tasks if the next one costs several times as much. */
export const ENOUGH_TO_PAY_MORE = 8;

const COST_HALF_LIFE = 200;
/** The guess at a cost weighs as much as this many attempts. */
const GUESS_WEIGHT = 3;

type Aged = PastResult & { age: number };
type Fit = { provider: Provider; rung: Rung; model: SuccessModel; costFactor: number; evidence: number };

/** The guess before any history: 300,000 tokens at complexity 1, nine tenths of them cached, and 30% more a level. */
function typicalUsd({ input, cached, output }: Price, complexity: number): number {
  return (0.025 * input + 0.27 * cached + 0.005 * output) * 1.3 ** (complexity - 1);
}

function loneFailure(results: PastResult[]): PastResult | undefined {
  const last = results.findLastIndex(({ success }) => !success);
  const before = results.slice(Math.max(0, last - LONE_FAILURE), last);
  return results.length - last <= LONE_FAILURE && before.every(({ success }) => success) ? results[last] : undefined;
}

/** Later attempts are left out: they are the harder tasks, and begin from earlier work. */
function agedFirstAttempts({ results, now }: RoutingHistory): Aged[] {
  const firsts = results.filter(({ first }) => first);
  const heldBack = new Set([...Map.groupBy(firsts, ({ provider }) => provider).values()].map(loneFailure));
  return firsts
    .filter((result) => !heldBack.has(result))
    .map((result, index, all) => ({
      ...result,
      age: all.length - 1 - index + (Math.max(0, now - result.at) / DAY) * TASKS_A_DAY,
    }));
}

function fitSuccessModel(provider: Provider, rung: Rung, providers: Provider[], results: Aged[]): SuccessModel {
  const given = [10, 9, 8, 7, 6, 5, 4, 3, 2, 1].find((level) => nearestBand(level, providers) === provider);
  const model = priorModel(Math.min(rung.upTo, Math.max(given ?? 0, provider.band?.[1] ?? 0)));
  for (const [index, { features, success, age }] of results.entries()) {
    learn(model, features, success);
    forget(model, age - (results[index + 1]?.age ?? 0));
  }
  return model;
}

/** The mean of actual over typical cost, drawn toward `guess` while there are few results. */
function costFactorOf(results: Aged[], priceOf: (result: Aged) => Price | undefined, guess: number): number {
  let sum = guess * GUESS_WEIGHT;
  let weights = GUESS_WEIGHT;
  for (const result of results) {
    const { features, usd, age } = result;
    const price = priceOf(result);
    const typical = price ? typicalUsd(price, features.complexity) : 0;
    // A provider that is free, or reports no tokens, says nothing of a task's size.
    if (typical === 0 || usd === 0) continue;
    const weight = 2 ** (-age / COST_HALF_LIFE);
    // One runaway attempt counts for no more than five usual ones.
    sum += weight * Math.min(usd / typical, (5 * sum) / weights);
    weights += weight;
  }
  return sum / weights;
}

/** For each provider, one fit for each of its models. */
function fitAll(providers: Provider[], history: RoutingHistory): Fit[][] {
  const all = agedFirstAttempts(history);
  const ladders = new Map(providers.map(({ name, ladder }) => [name, ladder]));
  const rungOf = ({ provider, model = "" }: Aged) =>
    ladders.get(provider)?.find((rung) => rung.upTo === 10 || isSameModel(rung.model, model));
  const priceOf = (result: Aged) => rungOf(result)?.price;
  // Tasks here may be larger than typical for everyone, and an untried provider must not look cheap for that.
  const usual = costFactorOf(all, priceOf, 1);
  return providers.map((provider) =>
    provider.ladder.map((rung) => {
      const own = all.filter((result) => rungOf(result) === rung);
      const model = fitSuccessModel(provider, rung, providers, own);
      return { provider, rung, model, costFactor: costFactorOf(own, priceOf, usual), evidence: own.length };
    }),
  );
}

type Fitted = { providers: Provider[]; fits: Fit[][]; forecasts: Map<string, Forecast[]> };

// A reconcile asks about thousands of tasks with one history, so each fit and each forecast is computed once.
const fitted = new WeakMap<RoutingHistory, Fitted[]>();

/** One for each provider, in their order, whether or not it may take the task. */
export function forecast(features: Features, providers: Provider[], history: RoutingHistory): readonly Forecast[] {
  const known = fitted.get(history) ?? [];
  let entry = known.find((one) => Bun.deepEquals(one.providers, providers));
  if (!entry) {
    entry = { providers: [...providers], fits: fitAll(providers, history), forecasts: new Map() };
    fitted.set(history, [entry, ...known.slice(0, 15)]);
  }
  return entry.forecasts.getOrInsertComputed(JSON.stringify(features), () => forecastFrom(entry.fits, features));
}

function forecastFrom(ladders: Fit[][], features: Features): Forecast[] {
  const attemptUsd = ({ rung, costFactor }: Fit) => typicalUsd(rung.price, features.complexity) * costFactor;
  const isFailing = ({ model, evidence }: Fit) =>
    evidence >= ENOUGH_TO_PAY_MORE && beliefOf(model, features).mean < LIKELY_PROBIT;
  return ladders.flatMap((ladder, index) => {
    const fit = ladder.find(
      (each) => each.rung.upTo === 10 || (each.rung.upTo >= features.complexity && !isFailing(each)),
    );
    if (!fit) return [];
    const { mean, variance } = beliefOf(fit.model, features);
    const chance = normal(mean / Math.sqrt(1 + variance));
    const strongest = ladders.slice(index + (fit === ladder.at(-1) ? 1 : 0)).flatMap((each) => each.at(-1) ?? []);
    const stronger = strongest.find(({ provider }) => features.complexity <= provider.maxComplexity);
    // The same model retries a failed attempt. Assume that half of those fail again, and move to a stronger one.
    const usd = attemptUsd(fit) + (1 - chance) * (attemptUsd(fit) + attemptUsd(stronger ?? fit) / 2);
    const probGoodEnough = normal((mean - LIKELY_PROBIT) / Math.sqrt(variance));
    return { provider: fit.provider, model: fit.rung.model, chance, probGoodEnough, usd, evidence: fit.evidence };
  });
}

/** What a task that starts on one of the providers is expected to cost until it lands, at API prices. */
export function estimateCost(features: Features, provider: Provider, providers: Provider[], history: RoutingHistory) {
  const among = providers.some(({ name }) => name === provider.name) ? providers : [provider];
  return forecast(features, among, history).find((one) => one.provider.name === provider.name)?.usd ?? 0;
}
