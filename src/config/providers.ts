import { existsSync } from "node:fs";
import { environment } from "../system/environment.ts";
import { badInput } from "../system/errors.ts";
import { didYouMean } from "../system/suggest.ts";
import { paths } from "./paths.ts";
import type { Cloud, Preset, RuntimeName } from "./presets.ts";
import { type Dialect, isCloud, listPriceOf, PRESETS, type Price } from "./presets.ts";
import type { ProviderTable } from "./provider-table.ts";

export type Quota = NonNullable<ProviderTable["quota"]>;

/** One of a provider's models. `upTo` is the hardest task that it gets first. */
export type Rung = { model: string; upTo: number; price: Price };

export type Provider = {
  name: string;
  runtime: RuntimeName;
  /** Undefined for its runtime's own address. */
  baseUrl: string | undefined;
  auth: "login" | "key" | "none" | Cloud;
  keyEnv: string | undefined;
  keyCommand: string | undefined;
  /** The model in use, with its `price`. It is the strongest, unless `onRung` has chosen another. */
  model: string;
  /** Its models, weakest first. They share its slots and its quota. */
  ladder: Rung[];
  smallModel: string;
  /** The context window in tokens, for a model that Claude Code does not know. */
  context: number | undefined;
  /** The range of task complexity for which it is the first choice. */
  band: [number, number] | undefined;
  maxComplexity: number;
  slots: number;
  strength: number;
  quota: Quota | undefined;
  price: Price;
  smallPrice: Price;
  /** Its use is paid for by a plan, so its cost is shown apart from money spent. */
  flatRate: boolean;
  /** The shares of a subscription's five-hour and weekly windows that are kept for the user's own sessions. */
  reserve: number;
  weeklyReserve: number;
  overage: boolean;
  dialect: Dialect;
  /** Variables for the program that runs its agents. */
  env: Record<string, string>;
};

const FREE: Price = { input: 0, cached: 0, output: 0 };
const presetOf = (name: string) => (Object.hasOwn(PRESETS, name) ? PRESETS[name] : undefined);

function keyVariableOf(preset: Preset | undefined): string | undefined {
  return [preset?.keyEnv, preset?.otherKeyEnv].find((name) => name && environment().variables[name]) ?? preset?.keyEnv;
}

function authOf(name: string, given: ProviderTable): Provider["auth"] {
  const hasLogin = presetOf(name)?.login;
  if (given.auth && (given.auth === "login" ? !hasLogin : isCloud(given.auth) && name !== "claude")) {
    const what =
      given.auth === "login" ? "the Claude login or Codex's" : `${given.auth}, which is for providers.claude`;
    throw badInput(`${paths.config()}: providers.${name} cannot use ${what}`, 'set auth to "key" or "none"');
  }
  if (given.auth) return given.auth;
  if (given.key_env || given.key_command) return "key";
  if (hasLogin) return "login";
  return presetOf(name) || existsSync(paths.key(name)) ? "key" : "none";
}

export function resolveProvider(name: string, given: ProviderTable = {}): Provider {
  const preset = presetOf(name);
  if (given.model && given.models)
    throw badInput(
      `${paths.config()}: providers.${name} has both model and models`,
      "keep model to use one for all, or else models",
    );
  const model = given.model ?? given.models?.at(-1)?.[0] ?? preset?.model;
  if (!model || (!preset && !given.base_url)) {
    throw badInput(
      `${paths.config()}: providers.${name} is no preset, so it needs base_url and model`,
      didYouMean(name, Object.keys(PRESETS)) ?? `add both, or use one of ${Object.keys(PRESETS).join(", ")}`,
    );
  }
  if (preset && given.runtime && given.runtime !== (preset.runtime ?? "claude"))
    throw badInput(
      `${paths.config()}: the preset ${name} cannot have the runtime ${given.runtime}`,
      "give this provider another name, with its base_url and model",
    );
  const auth = authOf(name, given);
  const band = given.complexity ?? preset?.band;
  const smallModel = given.small_model ?? (given.model || given.models ? model : (preset?.smallModel ?? model));
  const priceOf = (each: string) => given.price ?? listPriceOf(each) ?? listPriceOf(preset?.model ?? "") ?? FREE;
  const price = priceOf(model);
  const weaker = given.models?.slice(0, -1) ?? (given.model ? [] : (preset?.weaker ?? []));
  const reserve = given.reserve ?? (auth === "login" ? 0.2 : 0);
  return {
    name,
    runtime: given.runtime ?? preset?.runtime ?? "claude",
    baseUrl: given.base_url ?? preset?.baseUrl,
    auth,
    keyEnv: given.key_env ?? keyVariableOf(preset),
    keyCommand: given.key_command,
    model,
    ladder: [
      ...weaker.map(([each, upTo]) => ({ model: each, upTo, price: priceOf(each) })),
      { model, upTo: 10, price },
    ],
    smallModel,
    context: given.context,
    band,
    maxComplexity: given.max_complexity ?? Math.max(preset?.maxComplexity ?? 10, band?.[1] ?? 0),
    slots: given.slots ?? preset?.slots ?? 4,
    strength: preset?.strength ?? band?.[1] ?? Math.min(given.max_complexity ?? 9, 9),
    quota: given.quota,
    price,
    smallPrice: given.price ?? listPriceOf(smallModel) ?? price,
    flatRate: given.flat_rate ?? auth === "login",
    reserve,
    weeklyReserve: given.weekly_reserve ?? Math.min(reserve, 0.05),
    overage: given.overage ?? false,
    dialect: given.dialect ?? preset?.dialect ?? "anthropic",
    env: given.env ?? {},
  };
}

export const onRung = (provider: Provider, { model, price }: Rung): Provider => ({ ...provider, model, price });

/** The provider with this model in use, if its ladder has it. */
export function onModel(provider: Provider, model: string): Provider {
  const rung = provider.ladder.find((each) => each.model === model);
  return rung ? onRung(provider, rung) : provider;
}

/** The provider's name, with its model where it has several. */
export const labelOf = ({ name, model, ladder }: Provider) => (ladder.length > 1 ? `${name} (${model})` : name);

/** Exactly the listed providers, or else the Claude login and each preset that has a key. Cheapest first. */
export function resolveProviders(listed: Record<string, ProviderTable> | undefined): Provider[] {
  const names = listed
    ? Object.keys(listed)
    : Object.keys(PRESETS).filter((name) => name === "claude" || (!PRESETS[name]?.login && hasKey(name)));
  return cheapestFirst(names.map((name) => resolveProvider(name, listed?.[name])));
}

const hasKey = (preset: string) =>
  environment().variables[keyVariableOf(PRESETS[preset]) ?? ""] || existsSync(paths.key(preset));

/** A preset that was found by its key is still known in a process that lacks the key, such as an agent's hook. */
export function providerNamed(config: { providers: Provider[]; providersListed: boolean }, name: string) {
  const listed = config.providers.find((provider) => provider.name === name);
  return listed ?? (!config.providersListed && presetOf(name) ? resolveProvider(name) : undefined);
}

export function cheapestFirst(providers: Provider[]): Provider[] {
  return providers.toSorted((a, b) => a.strength - b.strength || a.price.output - b.price.output);
}
