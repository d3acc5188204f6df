import type { Config, ConfigFile } from "../config/config.ts";
import { paths } from "../config/paths.ts";
import { complete } from "../config/resolve.ts";
import { cachedParse } from "../store/config-cache.ts";
import { orLogged } from "../store/error-log.ts";

/** Loaded only when needed, and by `require` because steps ask for the config without waiting. */
const reader = (): typeof import("../config/config.ts") => require("../config/config.ts");

/** What the user's config file says now; undefined if it is broken, which is logged. */
export function hookSettings(): ConfigFile | undefined {
  return orLogged("hook", () => cachedParse(paths.config(), (path) => reader().readConfigFile(path)));
}

/** The hook goes on whether or not the settings make a config. */
export function hookConfig(settings: ConfigFile | undefined): Config {
  return (settings && orLogged("hook", () => complete(settings))) ?? withNothingSent();
}

/**
 * The defaults, less all that could leave the machine: what the broken file rules out cannot be known, nor which of
 * its variables hold keys that must be masked. Lessons would reach a model, and Redis later.
 */
function withNothingSent(): Config {
  const defaults = reader().configFrom({ providers: {}, memory: { enabled: false } });
  return { ...defaults, events: { ...defaults.events, url: undefined } };
}
