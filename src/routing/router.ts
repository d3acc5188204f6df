import type { Provider } from "../config/providers.ts";
import { nearestBand } from "./bands.ts";
import { type Forecast, forecast, LIKELY } from "./forecast.ts";
import type { Features, RoutingHistory } from "./history.ts";

/** Until this many first attempts are known, a task leaves its band only if the band's provider is failing. */
const WARM_UP = 25;
/** A provider needs this many results of its own before it takes tasks from one that is doing well. */
const PROVEN = 5;
/** The band's provider keeps its tasks for as long as it is more probably good enough than not. */
const BENEFIT_OF_DOUBT = 0.5;
/** Tasks try a cheaper provider as often as it seems good enough, but no more than `share`, and not below `probGoodEnough`. */
const TRIALS = { share: 0.4, probGoodEnough: 0.05 };
/** What another provider must save to take a task from its band; estimates are no finer than this. */
const SAVING = 0.15;

type Choice = { provider: Provider; why: string };

/** `trial` is the cheaper provider that a share of such tasks tries instead. */
export type Route = Choice & { band: Provider; forecasts: Forecast[]; trial?: { provider: Provider; share: number } };

export const percent = (share: number) => `${Math.round(share * 100)}%`;

const least = (forecasts: Forecast[], measure: (one: Forecast) => number) =>
  forecasts.toSorted((a, b) => measure(a) - measure(b))[0];

function settle(band: Forecast, others: Forecast[], warm: boolean): [Forecast, why: string] {
  const likely = others.filter(({ chance }) => chance >= LIKELY);
  if (band.evidence === 0 || band.chance >= LIKELY || band.probGoodEnough >= BENEFIT_OF_DOUBT) {
    const proven = likely.filter(({ evidence, usd }) => warm && evidence >= PROVEN && usd < band.usd * (1 - SAVING));
    const cheaper = least(proven, ({ usd }) => usd);
    if (!cheaper) return [band, "its band is the nearest"];
    return [cheaper, `it is likely to succeed (${percent(cheaper.chance)}) and costs less than ${band.provider.name}`];
  }
  const failing = `${band.provider.name} has only a ${percent(band.chance)} chance`;
  const cheapest = least(likely, ({ usd }) => usd);
  if (cheapest) return [cheapest, `${failing}, and this is the cheapest that is likely to succeed`];
  const surest = least(others, ({ chance }) => -chance);
  if (surest && surest.chance > band.chance + 0.05)
    return [surest, `${failing}, and no provider has a better one than this`];
  return [band, "its band is the nearest, and no other provider is clearly more likely to succeed"];
}

/** Where tasks with these features go, and on what grounds. Undefined when no provider may take them. */
export function routeFor(features: Features, providers: Provider[], experience: RoutingHistory): Route | undefined {
  const all = forecast(features, providers, experience);
  const forecasts = all.filter(({ provider }) => features.complexity <= provider.maxComplexity);
  const nearest = nearestBand(features.complexity, providers);
  const band = forecasts.find(({ provider }) => provider.name === nearest?.name);
  if (!band) return undefined;

  const warm = all.reduce((sum, { evidence }) => sum + evidence, 0) >= WARM_UP;
  const others = forecasts.filter((one) => one !== band);
  const [chosen, why] = settle(band, others, warm);
  const hopeful = forecasts.filter(
    ({ usd, probGoodEnough }) => warm && usd < chosen.usd * (1 - SAVING) && probGoodEnough >= TRIALS.probGoodEnough,
  );
  const tried = least(hopeful, ({ usd, probGoodEnough }) => probGoodEnough * (usd - chosen.usd));
  const trial = tried && { provider: tried.provider, share: Math.min(TRIALS.share, tried.probGoodEnough) };
  return { provider: chosen.provider, why, band: band.provider, forecasts, trial };
}

/** The provider that a task goes to first. Pure: the same seed, a task's id, always gives the same answer. */
export function chooseProvider(
  features: Features,
  providers: Provider[],
  experience: RoutingHistory,
  seed: string,
): Choice | undefined {
  const route = routeFor(features, providers, experience);
  if (!route) return undefined;
  const { provider, why, trial } = route;
  if (!trial || Bun.hash.xxHash32(seed) / 2 ** 32 >= trial.share) return { provider, why };
  return { provider: trial.provider, why: `a trial: it costs less than ${provider.name}, and may be good enough` };
}
