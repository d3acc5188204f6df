import { readUserFile } from "../system/decode.ts";
import { environment } from "../system/environment.ts";
import { badInput, type HekateError } from "../system/errors.ts";
import { paths } from "./paths.ts";

/** All that a machine needs to send work to another, or to take it. */
export type RemoteAccess = { url: string; secret: string };

type WithRedis = { redis: { url: string | undefined } };

function remoteSecret(): string | undefined {
  return environment().remoteSecret ?? (readUserFile(paths.remoteSecret())?.trim() || undefined);
}

export function remoteAccess({ redis: { url } }: WithRedis): RemoteAccess | undefined {
  const secret = url && remoteSecret();
  return url && secret ? { url, secret } : undefined;
}

/** What is missing, on a machine that has no `remoteAccess`. */
export function missingAccess({ redis }: WithRedis): HekateError {
  if (!redis.url)
    return badInput(
      "other machines are reached through Redis, and none is set",
      `set [redis] url in ${paths.config()}`,
    );
  return badInput(
    "other machines need a shared secret, and HEKATE_REMOTE_SECRET is not set",
    `give every machine the same one, in that variable or in ${paths.remoteSecret()}; openssl rand -hex 32 makes one`,
  );
}

export function requireRemoteAccess(config: WithRedis): RemoteAccess {
  const access = remoteAccess(config);
  if (!access) throw missingAccess(config);
  return access;
}

/** Whoever can read Redis can try guesses at the secret without limit. */
export const isGuessable = ({ secret }: RemoteAccess) => secret.length < 20;
