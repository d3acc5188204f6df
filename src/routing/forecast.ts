// What experience says of each provider for one task: its chance at the first attempt, and its cost.
import type { Price } from "../config/presets.ts";
import type { Provider } from "../config/providers.ts";
import { DAY } from "../system/clock.ts";
import { nearestBand } from "./bands.ts";
import type { Features, PastResult, RoutingHistory } from "./history.ts";
import { beliefOf, forget, learn, normal, priorModel, type SuccessModel } from "./success-model.ts";

export type Forecast = {
  provider: Provider;
  /** That the first attempt lands. */
  chance: number;
  /** That the true chance is at least LIKELY. */
  probGoodEnough: number;
  /** Of a landed task, with the retries that it may need, at API prices. */
  usd: number;
  /** The first attempts on this provider that the forecast rests on. */
  evidence: number;
};

export const LIKELY = 0.85;
const LIKELY_PROBIT = 1.0364;

/** A failure with no other among this many results before or since is held back until as many have followed it. */
const LONE_FAILURE = 8;
/** Time ages a result too: a day counts as this many tasks. */
const TASKS_A_DAY = 10;
const COST_HALF_LIFE = 200;
/** The guess at a cost weighs as much as this many attempts. */
const GUESS_WEIGHT = 3;

type Aged = PastResult & { age: number };
type Fit = { provider: Provider; skill: SuccessModel; costFactor: number; evidence: number };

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

function skillOf(provider: Provider, providers: Provider[], results: Aged[]): SuccessModel {
  const given = [10, 9, 8, 7, 6, 5, 4, 3, 2, 1].find((level) => nearestBand(level, providers) === provider);
  const skill = priorModel(Math.max(given ?? 0, provider.band?.[1] ?? 0));
  for (const [index, { features, success, age }] of results.entries()) {
    learn(skill, features, success);
    forget(skill, age - (results[index + 1]?.age ?? 0));
  }
  return skill;
}

/** The mean of actual over typical cost, drawn toward `guess` while there are few results. */
function costFactorOf(results: Aged[], prices: Map<string, Price>, guess: number): number {
  let [sum, weights] = [guess * GUESS_WEIGHT, GUESS_WEIGHT];
  for (const { provider, features, usd, age } of results) {
    const price = prices.get(provider);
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

function fitAll(providers: Provider[], experience: RoutingHistory): Fit[] {
  const all = agedFirstAttempts(experience);
  const prices = new Map(providers.map(({ name, price }) => [name, price]));
  // Tasks here may be larger than typical for everyone, and an untried provider must not look cheap for that.
  const usual = costFactorOf(all, prices, 1);
  return providers.map((provider) => {
    const own = all.filter((result) => result.provider === provider.name);
    const skill = skillOf(provider, providers, own);
    return { provider, skill, costFactor: costFactorOf(own, prices, usual), evidence: own.length };
  });
}

type Fitted = { providers: Provider[]; fits: Fit[]; forecasts: Map<string, Forecast[]> };

// A reconcile asks about thousands of tasks with one experience, so the fitting is done once, and so is each forecast.
const fitted = new WeakMap<RoutingHistory, Fitted[]>();

/** One for each provider, in their order, whether or not it may take the task. */
export function forecast(features: Features, providers: Provider[], experience: RoutingHistory): readonly Forecast[] {
  const known = fitted.get(experience) ?? [];
  let entry = known.find((one) => Bun.deepEquals(one.providers, providers));
  if (!entry) {
    entry = { providers: [...providers], fits: fitAll(providers, experience), forecasts: new Map() };
    fitted.set(experience, [entry, ...known.slice(0, 15)]);
  }
  const key = JSON.stringify(features);
  const forecasts = entry.forecasts.get(key) ?? forecastFrom(entry.fits, features);
  entry.forecasts.set(key, forecasts);
  return forecasts;
}

function forecastFrom(fits: Fit[], features: Features): Forecast[] {
  const attemptUsd = ({ provider, costFactor }: Fit) => typicalUsd(provider.price, features.complexity) * costFactor;
  return fits.map((fit, index) => {
    const { mean, variance } = beliefOf(fit.skill, features);
    const chance = normal(mean / Math.sqrt(1 + variance));
    const stronger = fits.slice(index + 1).find(({ provider }) => features.complexity <= provider.maxComplexity);
    // A fault goes back to the same agent, which is taken to mend half; the rest move to the next stronger provider.
    const usd = attemptUsd(fit) + (1 - chance) * (attemptUsd(fit) + attemptUsd(stronger ?? fit) / 2);
    const probGoodEnough = normal((mean - LIKELY_PROBIT) / Math.sqrt(variance));
    return { provider: fit.provider, chance, probGoodEnough, usd, evidence: fit.evidence };
  });
}

/** What a task that starts on one of the providers is expected to cost until it lands, at API prices. */
export function estimateCost(
  features: Features,
  provider: Provider,
  providers: Provider[],
  experience: RoutingHistory,
) {
  const among = providers.some(({ name }) => name === provider.name) ? providers : [provider];
  return forecast(features, among, experience).find((one) => one.provider.name === provider.name)?.usd ?? 0;
}
