// Invented providers, whose true chances the simulation knows and the router does not.
import { resolveProviders } from "../../src/config/providers.ts";
import type { Features } from "../../src/routing/history.ts";

export const PROVIDERS = resolveProviders({ deepseek: {}, glm: {}, claude: { model: "opus" } });

export type World = {
  name: string;
  /** That a first attempt lands; `late` is the second half of the run. */
  chance(provider: string, features: Features, late: boolean): number;
  /** How many times the usual tokens a provider needs. */
  wordiness?: Record<string, number>;
};

/** 90% at the hardest complexity that a provider masters and up to 97% below it; above, 70% and falling. */
function mastering(limits: Record<string, number>) {
  return (provider: string, { complexity }: Features) => {
    const beyond = complexity - (limits[provider] ?? 0);
    return beyond <= 0 ? Math.min(0.97, 0.9 - 0.02 * beyond) : Math.max(0.2, 0.85 - 0.15 * beyond);
  };
}

const asBands = mastering({ deepseek: 4, glm: 7, claude: 10 });
const stronger = mastering({ deepseek: 6, glm: 8, claude: 10 });

const worsening = (name: string): World => ({
  name: `${name} gets worse halfway`,
  chance: (provider, features, late) => asBands(provider, features) * (late && provider === name ? 0.6 : 1),
});

export const BANDS_ARE_RIGHT: World = { name: "the bands are right", chance: asBands };

export const WORLDS: World[] = [
  BANDS_ARE_RIGHT,
  { name: "cheap ones are stronger", chance: stronger },
  { name: "cheap ones are weaker", chance: mastering({ deepseek: 2, glm: 5, claude: 10 }) },
  worsening("glm"),
  worsening("deepseek"),
  {
    name: "cheap ones improve halfway",
    chance: (provider, features, late) => (late ? stronger : asBands)(provider, features),
  },
  {
    name: "kind and size matter",
    chance(provider, features) {
      const weak = provider === "deepseek" ? features.tests : provider === "glm" && features.kind === "refactor";
      return asBands(provider, features) * (weak ? 0.6 : 1) * (provider !== "claude" && features.files > 6 ? 0.8 : 1);
    },
  },
  { name: "glm needs 5× the tokens", chance: asBands, wordiness: { glm: 5 } },
  { name: "nobody masters 9 and 10", chance: mastering({ deepseek: 4, glm: 7, claude: 8 }) },
];
