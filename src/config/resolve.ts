// What the environment and the key files add to the config file. It loads no schema, so a hook can afford it.
import { environment } from "../system/environment.ts";
import { PRESETS } from "./presets.ts";
import { resolveProviders } from "./providers.ts";
import type { ConfigFile } from "./schema.ts";

export const STANDARD_KEY_VARIABLES = [
  ...Object.values(PRESETS).flatMap(({ keyEnv, otherKeyEnv }) => [keyEnv ?? [], otherKeyEnv ?? []].flat()),
  "ANTHROPIC_AUTH_TOKEN",
  "CLAUDE_CODE_OAUTH_TOKEN",
];

/** Every variable that may hold a provider's key, whether or not that provider is in use. */
export function keyVariables({ providers, planner }: ReturnType<typeof resolveConfig>): string[] {
  const configured = [...providers.map(({ keyEnv }) => keyEnv), planner.key_env];
  return [...STANDARD_KEY_VARIABLES, ...configured.filter((name) => name !== undefined)];
}

export const eventsUrlOf = (file: ConfigFile) => environment().eventsUrl ?? file.events.url;

export function resolveConfig(file: ConfigFile) {
  return {
    ...file,
    /** Cheapest first. */
    providers: resolveProviders(file.providers),
    /** False when the providers were found by their keys, in this process's environment. */
    providersListed: file.providers !== undefined,
    redis: { url: environment().redisUrl ?? file.redis.url },
    events: { ...file.events, url: eventsUrlOf(file) },
  };
}
