import type { Redis } from "ioredis";
import { codeOf, messageOf, orUndefined } from "../system/errors.ts";
import { redact } from "../system/redact.ts";
import { oneLine } from "../system/text.ts";

export class RedisTimeout extends Error {}

/** The URL without its user and password, safe to show and store. */
export function addressOf(url: string): string {
  const parsed = URL.parse(url);
  // In a malformed URL the password could be in any part, so none is shown.
  return parsed && isWellFormed(parsed) ? `${parsed.protocol}//${parsed.host}${parsed.pathname}` : "the configured URL";
}

function isWellFormed({ protocol, hostname, pathname, search, hash }: URL): boolean {
  return /^rediss?:$/.test(protocol) && hostname !== "" && /^\/?\d*\/?$/.test(pathname) && search + hash === "";
}

/** A bare percent sign stands for itself. */
const decoded = (part: string) => orUndefined(() => decodeURIComponent(part)) ?? part;

export function targetOf(url: string) {
  const parsed = URL.parse(url);
  if (!parsed || !isWellFormed(parsed)) {
    throw new Error("it must read redis[s]://[user:password@]host[:port][/database], the password percent-encoded");
  }
  const host = parsed.hostname.replace(/^\[|\]$/g, "");
  // TLS allows only a name as the server's name, and hosted servers route by it.
  const tls = /^[\d.]+$|:/.test(host) ? {} : { servername: host };
  return {
    host,
    port: Number(parsed.port || 6379),
    username: decoded(parsed.username),
    password: decoded(parsed.password),
    database: Number(parsed.pathname.replaceAll("/", "")),
    ...(parsed.protocol === "rediss:" && { tls }),
  };
}

/** A client that has yet to connect, and that never connects again by itself: each command then fails at once. */
export async function createClient(
  options: Omit<ReturnType<typeof targetOf>, "database"> & { socketTimeout?: number },
) {
  const { Redis } = await import("ioredis");
  return new Redis({
    ...options,
    protocol: 2,
    lazyConnect: true,
    enableOfflineQueue: false,
    enableReadyCheck: false,
    disableClientInfo: true,
    maxRetriesPerRequest: 0,
    retryStrategy: () => null,
    disconnectTimeout: 0,
  });
}

/** ioredis's `db` option ignores a database that does not exist, and then writes to database 0. */
export async function connectTo(redis: Redis, database: number): Promise<void> {
  await redis.connect();
  if (database !== 0) await redis.select(database);
}

/** Does the work on a connection of its own, which is closed once the work is done or the time is up. */
export async function withRedis<Result>(url: string, limitMs: number, work: (redis: Redis) => Promise<Result>) {
  const { database, ...options } = targetOf(url);
  const redis = await createClient(options);
  const failed = Promise.withResolvers<never>();
  // The `error` event has the cause; the failed commands say only that the connection is closed.
  redis.on("error", failed.reject);
  const timer = setTimeout(() => failed.reject(new RedisTimeout(`no answer within ${limitMs} ms`)), limitMs);
  const connectAndWork = async () => {
    await connectTo(redis, database);
    return work(redis);
  };
  try {
    return await Promise.race([failed.promise, connectAndWork()]);
  } finally {
    clearTimeout(timer);
    redis.disconnect();
  }
}

const CLOSED = /ECONNRESET|EPIPE|Connection is closed|Stream isn't writeable/;
const textOf = (error: unknown) => `${codeOf(error)} ${messageOf(error)}`;

/** A command fails the same way whether Redis closed the connection or the client gave it up as silent. */
export const isConnectionClosed = (error: unknown) => CLOSED.test(textOf(error));

const CAUSES: [RegExp, string][] = [
  [/ECONNREFUSED/, "the connection was refused; start redis-server, or correct the URL"],
  [/ENOTFOUND|EAI_AGAIN/, "its host name does not resolve; correct the URL"],
  [/WRONGPASS/, "it refused the user or password; correct them in the URL"],
  [/NOAUTH/, "it wants a password; give it as redis://:password@host"],
  [/NOPERM|can't (run|access)/, "its user lacks a permission; allow scripts, and reading and writing hekate:*"],
  [/\bOOM\b/, "it is full; raise its maxmemory"],
  [/READONLY/, "it is a read-only replica; give the primary's URL"],
  [/DB index is out of range/, "it has no such database; correct the number in the URL"],
  [/CERT|certificate/, "its certificate is not trusted for this host; name a private authority in NODE_EXTRA_CA_CERTS"],
  [CLOSED, "it closed the connection; if it wants TLS, use rediss://"],
];

/** Why Redis could not be used, and the remedy where one is known. It never holds the password. */
export function describeFailure(url: string, error: unknown): string {
  const text = textOf(error);
  const known = CAUSES.find(([pattern]) => pattern.test(text))?.[1];
  // A server may quote a command back, and `redact` leaves a short password alone.
  const password = decoded(URL.parse(url)?.password ?? "");
  const own = password ? messageOf(error).replaceAll(password, "[redacted]") : messageOf(error);
  return `${addressOf(url)}: ${known ?? oneLine(redact(own))}`;
}
