// This process's connection to Redis for work with other machines. It is opened at first use, and again after it breaks.

import type { Redis } from "ioredis";
import type { Config } from "../config/config.ts";
import type { RemoteAccess } from "../config/remote-access.ts";
import {
  addressOf,
  connectTo,
  createClient,
  describeFailure,
  isConnectionClosed,
  targetOf,
} from "../redis/connection.ts";
import { explain, HekateError } from "../system/errors.ts";
import { maskKnown, redact } from "../system/redact.ts";
import { timing } from "../system/timing.ts";
import type { Sealer } from "./seal.ts";
import { sealerFor } from "./seal.ts";

export type RemoteLink = {
  redis: Redis;
  sealer: Sealer;
  /** A value as the JSON that is sent. No provider's key is left in it. */
  toJson(value: unknown): string;
};

const sealers = new Map<string, Sealer>();
const links = new Map<string, Promise<RemoteLink>>();

export const sealerOf = ({ secret }: RemoteAccess) => sealers.getOrInsertComputed(secret, sealerFor);

export function linkTo({ url, secret }: RemoteAccess): Promise<RemoteLink> {
  const name = `${url} ${secret}`;
  const sealer = sealerOf({ url, secret });
  return links.getOrInsertComputed(name, async () => {
    const { database, ...target } = targetOf(url);
    // Without the timeout, a link that was cut would hold every command until TCP gave up.
    const redis = await createClient({ ...target, socketTimeout: timing().remoteAnswer });
    redis.once("end", () => links.delete(name));
    // The `error` event has the cause; a failed `connect` says only that the connection is closed.
    const failed = Promise.withResolvers<never>();
    redis.on("error", failed.reject);
    const timer = setTimeout(() => failed.reject(new Error("it does not answer")), timing().remoteAnswer);
    try {
      await Promise.race([failed.promise, connectTo(redis, database).then(() => redis.ping())]);
      // These two are no secret from the other side. One may be an ordinary word, and masking it would change ids and commands.
      const mask = (text: string) => maskKnown(text, [secret, target.password]);
      const toJson = (value: unknown) =>
        JSON.stringify(value, (_key, inner: unknown) => (typeof inner === "string" ? mask(inner) : inner));
      return { redis, sealer, toJson };
    } catch (error) {
      redis.disconnect();
      throw new HekateError(`Redis cannot be reached at ${describeFailure(url, error)}`);
    } finally {
      clearTimeout(timer);
    }
  });
}

/** Why a step with another machine failed, with the remedy if one is known. It never holds Redis's password. */
export function describeRemoteFailure({ redis }: Pick<Config, "redis">, error: unknown): string {
  if (error instanceof HekateError) return redact(explain(error));
  const url = redis.url ?? "";
  // The link had worked, so a closed connection is no sign of a wrong URL.
  if (isConnectionClosed(error)) return `the connection to Redis at ${addressOf(url)} was lost`;
  return redact(`the call broke off (${describeFailure(url, error)})`);
}
