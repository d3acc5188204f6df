// What the environment and the key files add to the config file. It loads no schema, so a hook can afford it.
import { environment } from "../system/environment.ts";
import { rememberSecret } from "../system/redact.ts";
import type { Config, ConfigFile } from "./config.ts";
import { PRESETS } from "./presets.ts";
import { resolveProviders } from "./providers.ts";

/** Every variable that may hold a provider's key, whether or not that provider is in use. */
export function keyVariables({ providers, planner }: Config): string[] {
  const configured = [...providers, ...Object.values(PRESETS)].map(({ keyEnv }) => keyEnv);
  return [...configured, planner.key_env, "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN"].filter(
    (name) => name !== undefined,
  );
}

export const eventsUrlOf = (file: ConfigFile) => environment().eventsUrl ?? file.events.url;

export function complete(file: ConfigFile): Config {
  const config = {
    ...file,
    providers: resolveProviders(file.providers),
    providersListed: file.providers !== undefined,
    redis: { url: environment().redisUrl ?? file.redis.url },
    events: { ...file.events, url: eventsUrlOf(file) },
  };
  for (const name of keyVariables(config)) rememberSecret(environment().variables[name]?.trim() ?? "");
  return config;
}
