import { existsSync } from "node:fs";
import * as v from "valibot";
import { paths } from "./paths.ts";
import { resolveConfig } from "./resolve.ts";
import { type ConfigFile, configSchema } from "./schema.ts";
import { readToml } from "./toml.ts";
import { validate } from "./validate.ts";

export type Config = ReturnType<typeof resolveConfig>;

/** A config from a plain value, shaped like the parsed file; `{}` gives the defaults. */
export function configFrom(value: unknown): Config {
  return resolveConfig(validate(configSchema, value, { name: "config" }));
}

/** The user's config. An error in it names the file and the line. */
export function loadConfig(path = paths.config()): Config {
  return resolveConfig(readConfigFile(path));
}

/**
 * What the file alone says, with the defaults filled in.
 * @public The hooks reach it by `require`.
 */
export function readConfigFile(path: string): ConfigFile {
  return existsSync(path) ? readToml(path, configSchema) : v.parse(configSchema, {});
}
