import type { Config } from "../config/config.ts";
import { paths } from "../config/paths.ts";
import { resolveConfig } from "../config/resolve.ts";
import type { ConfigFile } from "../config/schema.ts";
import { cachedParse } from "../store/config-cache.ts";
import { orLogged } from "../store/error-log.ts";

/** Loaded only when needed, by `require` because steps ask for the config synchronously. */
const reader = (): typeof import("../config/config.ts") => require("../config/config.ts");

/** What the user's config file says now; undefined if it is broken, which is logged. */
export function hookSettings(): ConfigFile | undefined {
  return orLogged("hook", () => cachedParse(paths.config(), (path) => reader().readConfigFile(path)));
}

/** A broken config does not stop the hook. */
export function hookConfig(settings: ConfigFile | undefined): Config {
  return (settings && orLogged("hook", () => resolveConfig(settings))) ?? withNothingSent();
}

/**
 * The defaults, with providers, events and lessons off so that nothing leaves the machine. With a broken config,
 * Hekate cannot tell what the user has ruled out, or which variables hold keys to redact.
 */
function withNothingSent(): Config {
  const defaults = reader().configFrom({ providers: {}, memory: { enabled: false } });
  return { ...defaults, events: { ...defaults.events, url: undefined } };
}
