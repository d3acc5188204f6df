// Which providers this machine could use as things stand.
import type { Config } from "../config/config.ts";
import { PRESETS } from "../config/presets.ts";
import { type Provider, resolveProvider } from "../config/providers.ts";
import { missingKey } from "../providers/keys.ts";
import { HekateError } from "../system/errors.ts";
import type { Survey } from "./survey.ts";

export function hasLogin({ claude }: Survey): boolean {
  return !(claude instanceof HekateError) && claude.loggedIn;
}

/** Whether it has the login or the key that it needs. Whether the provider accepts that is another matter. */
export function isEquipped(provider: Provider, found: Survey): boolean {
  return provider.auth === "login" ? hasLogin(found) : !missingKey(provider);
}

/** The presets that could be used as things stand: by the login, or by a key in the environment or a key file. */
export function presetsAtHand(found: Survey): Provider[] {
  return Object.keys(PRESETS)
    .map((name) => resolveProvider(name, { auth: name === "claude" && hasLogin(found) ? "login" : "key" }))
    .filter((provider) => !missingKey(provider));
}

/** Somebody who sets a key after `init` expects it to be used, so each such preset gets a sentence. */
export function unlistedPresets(config: Config, found: Survey): string[] {
  if (!config.providersListed) return [];
  return presetsAtHand(found)
    .filter(({ name }) => !config.providers.some((listed) => listed.name === name))
    .map(({ name, auth }) => `${name} has a ${auth}, but is not used, since the config does not list it`);
}

export const HOW_TO_LIST = "to add it, run hekate init without --yes";

export function hostOf({ baseUrl }: Provider): string {
  return baseUrl ? new URL(baseUrl).host : "api.anthropic.com";
}
