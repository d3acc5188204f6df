import { loginToken } from "../claude/login-token.ts";
import { paths } from "../config/paths.ts";
import type { Provider } from "../config/providers.ts";
import { MINUTE } from "../system/clock.ts";
import { withoutKeys } from "../system/credentials.ts";
import { environment } from "../system/environment.ts";
import { HekateError } from "../system/errors.ts";
import { readIfPresent } from "../system/files.ts";
import { digest } from "../system/ids.ts";
import { rememberSecret } from "../system/redact.ts";
import { run } from "../system/run.ts";
import { oneLine } from "../system/text.ts";

export type KeySource = Pick<Provider, "name" | "auth" | "keyEnv" | "keyCommand">;

function storedKey({ name, keyEnv }: KeySource): string | undefined {
  return (keyEnv && environment().variables[keyEnv]?.trim()) || readIfPresent(paths.key(name))?.trim() || undefined;
}

/** Why this process cannot reach the provider, if it lacks the key. Runs no command. */
export function missingKey(source: KeySource): string | undefined {
  if (source.auth !== "key" || source.keyCommand || storedKey(source)) return undefined;
  return `${source.name} has no key: ${source.keyEnv ? `${source.keyEnv} is not set` : `${paths.key(source.name)} is missing`}`;
}

/** From `key_command`, else the variable, else the key file. Undefined for a provider that takes none. */
export async function readKey(source: KeySource): Promise<string | undefined> {
  if (source.auth !== "key") return undefined;
  const key = source.keyCommand ? await fromCommand(source.name, source.keyCommand) : storedKey(source);
  if (!key) throw new HekateError(missingKey(source) ?? `${source.name}'s key_command printed nothing`);
  rememberSecret(key);
  return key;
}

async function fromCommand(name: string, command: string): Promise<string | undefined> {
  const { code, stdout, stderr } = await run(["sh", "-c", command], { env: withoutKeys(), timeoutMs: MINUTE });
  if (code !== 0) throw new HekateError(`${name}'s key_command failed: ${oneLine(stderr) || `exit ${code}`}`);
  return stdout.trim().split("\n")[0];
}

/** A short hash that changes when the key does, so that a corrected key is tried at once. */
export function keyPrint(source: KeySource): string {
  return digest((source.auth === "login" ? loginToken() : (source.keyCommand ?? storedKey(source))) ?? "").slice(0, 6);
}
