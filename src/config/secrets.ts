import { environment } from "../system/environment.ts";
import { orUndefined } from "../system/errors.ts";
import { namesIn, readIfPresent } from "../system/files.ts";
import { paths } from "./paths.ts";
import { STANDARD_KEY_VARIABLES } from "./resolve.ts";
import type { ConfigFile } from "./schema.ts";

/**
 * Every provider key, Redis password and remote secret that can be read without running a `key_command`, whether or not it is in use.
 * It never throws: a broken config or an unreadable key file must not leave the other secrets unmasked.
 */
export function findSecrets(readConfig: (path: string) => ConfigFile): string[] {
  const { variables, redisUrl, remoteSecret } = environment();
  const file = orUndefined(() => readConfig(paths.config()));
  const configured = [...Object.values(file?.providers ?? {}), file?.planner].flatMap((table) => table?.key_env ?? []);
  const keyFiles = orUndefined(() => namesIn(paths.keys())) ?? [];
  const passwords = [redisUrl, file?.redis.url].map((url) => URL.parse(url ?? "")?.password ?? "");
  return [
    ...[...STANDARD_KEY_VARIABLES, ...configured].map((name) => variables[name]),
    remoteSecret,
    ...keyFiles.map((name) => orUndefined(() => readIfPresent(paths.key(name)))),
    ...passwords.flatMap((password) => [password, orUndefined(() => decodeURIComponent(password))]),
  ].flatMap((secret) => secret?.trim() ?? []);
}
