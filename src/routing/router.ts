import type { Provider } from "../config/providers.ts";
import { count } from "../system/text.ts";
import { nearestBand } from "./bands.ts";
import { ENOUGH_TO_PAY_MORE, type Forecast, forecast, LIKELY } from "./forecast.ts";
import type { Features, RoutingHistory } from "./history.ts";

/** Until this many first attempts are known, a task leaves its band only if the band's provider is failing. */
const WARM_UP = 25;
/** A provider needs this many results of its own before it takes tasks from one that is doing well. */
const PROVEN = 5;
/** The band's provider keeps its tasks while its `probGoodEnough` is at least this. */
const KEEPS_BAND = 0.5;
/** The share of trials on a cheaper provider is its `probGoodEnough`: at most `share`, and none below the minimum. */
const TRIALS = { share: 0.4, probGoodEnough: 0.05 };
/** What another provider must save to take a task from its band; estimates are no finer than this. */
const SAVING = 0.15;

/** A provider that costs over this many times as much takes a failing one's tasks only on ample evidence. */
const MUCH_DEARER = 3;

type Choice = { provider: Provider; why: string };

/** `trial` is the cheaper provider that a share of such tasks tries instead. */
export type Route = Choice & { band: Provider; forecasts: Forecast[]; trial?: { provider: Provider; share: number } };

export const percent = (share: number) => `${Math.round(share * 100)}%`;

const least = (forecasts: Forecast[], measure: (one: Forecast) => number) =>
  forecasts.toSorted((a, b) => measure(a) - measure(b))[0];

/** Beside other providers, one with several models is kept for its band, however cheap its weaker models are. */
const isOnWeakerModel = ({ provider, model }: Forecast) => model !== provider.model;

function chooseAmong(band: Forecast, others: Forecast[], hasEnoughHistory: boolean): [Forecast, why: string] {
  const likely = others.filter((one) => one.chance >= LIKELY && !isOnWeakerModel(one));
  if (band.evidence === 0 || band.chance >= LIKELY || band.probGoodEnough >= KEEPS_BAND) {
    const proven = likely.filter(
      ({ evidence, usd }) => hasEnoughHistory && evidence >= PROVEN && usd < band.usd * (1 - SAVING),
    );
    const cheaper = least(proven, ({ usd }) => usd);
    if (!cheaper) return [band, "its band is the nearest"];
    return [cheaper, `it is likely to succeed (${percent(cheaper.chance)}) and costs less than ${band.provider.name}`];
  }
  const failing = `${band.provider.name} has only a ${percent(band.chance)} chance`;
  const cheapest = least(likely, ({ usd }) => usd);
  const surest = least(others, ({ chance }) => -chance);
  const next = cheapest ?? surest;
  if (next && band.evidence < ENOUGH_TO_PAY_MORE && next.usd > band.usd * MUCH_DEARER)
    return [
      band,
      `its band is the nearest, and ${count(band.evidence, "result")} are too few to pay for ${next.provider.name}`,
    ];
  if (cheapest) return [cheapest, `${failing}, and this is the cheapest that is likely to succeed`];
  if (surest && surest.chance > band.chance + 0.05)
    return [surest, `${failing}, and no provider has a better one than this`];
  return [band, "its band is the nearest, and no other provider is clearly more likely to succeed"];
}

/** Where tasks with these features go, and why. Undefined when no provider may take them. */
export function routeFor(features: Features, providers: Provider[], history: RoutingHistory): Route | undefined {
  const all = forecast(features, providers, history);
  const forecasts = all.filter(({ provider }) => features.complexity <= provider.maxComplexity);
  const nearest = nearestBand(features.complexity, providers);
  const band = forecasts.find(({ provider }) => provider.name === nearest?.name);
  if (!band) return undefined;

  const hasEnoughHistory = all.reduce((sum, { evidence }) => sum + evidence, 0) >= WARM_UP;
  const others = forecasts.filter((one) => one !== band);
  const [chosen, why] = chooseAmong(band, others, hasEnoughHistory);
  const worthTrying = forecasts
    .filter((one) => !isOnWeakerModel(one))
    .filter(
      ({ usd, probGoodEnough }) =>
        hasEnoughHistory && usd < chosen.usd * (1 - SAVING) && probGoodEnough >= TRIALS.probGoodEnough,
    );
  const tried = least(worthTrying, ({ usd, probGoodEnough }) => probGoodEnough * (usd - chosen.usd));
  const trial = tried && { provider: tried.provider, share: Math.min(TRIALS.share, tried.probGoodEnough) };
  return { provider: chosen.provider, why, band: band.provider, forecasts, trial };
}

/** The provider that a task goes to first. Pure: the same seed, a task's id, always gives the same answer. */
export function chooseProvider(
  features: Features,
  providers: Provider[],
  history: RoutingHistory,
  seed: string,
): Choice | undefined {
  const route = routeFor(features, providers, history);
  if (!route) return undefined;
  const { provider, why, trial } = route;
  if (!trial || Bun.hash.xxHash32(seed) / 2 ** 32 >= trial.share) return { provider, why };
  return { provider: trial.provider, why: `a trial: it costs less than ${provider.name}, and may be good enough` };
}
