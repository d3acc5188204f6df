// Which providers this machine has credentials for.

import type { Config } from "../config/config.ts";
import { isCloud, PRESETS } from "../config/presets.ts";
import { type Provider, resolveProvider } from "../config/providers.ts";
import { missingKey } from "../providers/keys.ts";
import { HekateError } from "../system/errors.ts";
import type { Survey } from "./survey.ts";

export function hasLogin({ claude, logins }: Survey, name = "claude"): boolean {
  return name === "claude" ? !(claude instanceof HekateError) && claude.loggedIn : logins.includes(name);
}

/** Whether it has the login or the key that it needs. They are not tested. */
export function hasCredentials(provider: Provider, found: Survey): boolean {
  return provider.auth === "login" ? hasLogin(found, provider.name) : !missingKey(provider);
}

/** The presets that have the login, a key in the environment, or a key file. */
export function usablePresets(found: Survey): Provider[] {
  return Object.keys(PRESETS)
    .map((name) => resolveProvider(name, { auth: hasLogin(found, name) ? "login" : "key" }))
    .filter((provider) => !missingKey(provider));
}

/** A note for each usable preset that the config does not list. A user who sets a key expects it to be used. */
export function unlistedPresets(config: Config, found: Survey): string[] {
  if (!config.providersListed) return [];
  return usablePresets(found)
    .filter(({ name }) => !config.providers.some((listed) => listed.name === name))
    .map(({ name, auth }) => `${name} has a ${auth}, but is not used, since the config does not list it`);
}

export const HOW_TO_LIST = "to add it, run hekate init without --yes";

export function hostOf({ name, auth, baseUrl }: Provider): string {
  if (isCloud(auth)) return auth;
  return baseUrl
    ? new URL(baseUrl).host
    : name === "claude"
      ? "api.anthropic.com"
      : auth === "login"
        ? "chatgpt.com"
        : "api.openai.com";
}

export const loginRemedy = ({ name }: Provider) => (name === "claude" ? "run claude auth login" : `run ${name} login`);
