import { statSync } from "node:fs";
import type { Redis } from "ioredis";
import { type Db, transaction } from "../store/database.ts";
import { logError } from "../store/error-log.ts";
import { recordEvent } from "../store/events.ts";
import { update } from "../store/rows.ts";
import { ownTotals, pruneShared } from "../store/shared-values.ts";
import { SECOND } from "../system/clock.ts";
import { readIfPresent } from "../system/files.ts";
import { digest } from "../system/ids.ts";
import { addressOf, describeFailure, RedisTimeout, withRedis } from "./connection.ts";
import { readHeads } from "./layout.ts";
import { pullBatch } from "./pull.ts";
import { audit, pushBatch, validHead } from "./push.ts";

/** `off`: no Redis is configured. `away`: the last sync failed, and this home has only the values that it pulled earlier. */
export type RedisState = { kind: "off" } | { kind: "up" } | { kind: "away"; reason: string };

const LIMIT_MS = 700;
/** No further batch is begun after this long; the next sync goes on from there. */
const BATCHES_MS = 400;

type Link = {
  seed: string;
  address: string | null;
  reached: number;
  failure: string | null;
  timeouts: number;
  triedAt: number;
};

const linkOf = (db: Db) => db.query("SELECT * FROM redisLink").get() as Link;

/**
 * Publishes this home's values and pulls the others', unless some process did so within `maxAgeMs`.
 * Never throws, and takes under a second whatever Redis does.
 */
export async function syncShared(db: Db, url: string | undefined, maxAgeMs = 0): Promise<RedisState> {
  try {
    pruneShared(db);
    if (url && claimSync(db, addressOf(url), maxAgeMs)) {
      const progress = { rounds: 0 };
      try {
        await withRedis(url, LIMIT_MS, (redis) => exchangeValues(db, redis, progress));
        recordOutcome(db, url);
      } catch (error) {
        // A timeout after a completed round means a large backlog, and Redis itself is up.
        recordOutcome(db, url, error instanceof RedisTimeout && progress.rounds > 0 ? undefined : error);
      }
    }
    return redisState(db, url);
  } catch (error) {
    logError("sync", error);
    return url ? { kind: "away", reason: describeFailure(url, error) } : { kind: "off" };
  }
}

/** How the last sync went. Opens no connection. */
export function redisState(db: Db, url: string | undefined): RedisState {
  if (!url) return { kind: "off" };
  const { address, reached } = linkOf(db);
  if (address === addressOf(url) && reached) return { kind: "up" };
  return { kind: "away", reason: lastFailure(db, url) ?? `${addressOf(url)}: not yet reached` };
}

/** Why the last sync with this URL failed. Null if it succeeded, or none has been tried. */
export function lastFailure(db: Db, url: string): string | null {
  const { address, failure } = linkOf(db);
  return address === addressOf(url) ? failure : null;
}

const PROBE = `
redis.call('SET', 'hekate:probe', '', 'PX', 1000)
return redis.call('DEL', 'hekate:probe')
`;

/** Whether Hekate could use this URL: it connects, logs in and writes from a script. Leaves nothing, never throws. */
export async function probeRedis(url: string, limitMs = LIMIT_MS): Promise<Exclude<RedisState, { kind: "off" }>> {
  try {
    await withRedis(url, limitMs, (redis) => redis.eval(PROBE, 0));
    return { kind: "up" };
  } catch (error) {
    return { kind: "away", reason: describeFailure(url, error) };
  }
}

/** Whether this process should sync now. Only timeouts cause a backoff (5 s, doubling to 30 s): a refusal is cheap. */
function claimSync(db: Db, address: string, maxAgeMs: number): boolean {
  const isDue = (link: Link) => {
    const pauseMs = link.timeouts > 0 ? Math.min(5 * 2 ** (link.timeouts - 1), 30) * SECOND : 0;
    const age = Date.now() - link.triedAt;
    return link.address !== address || age < 0 || age >= Math.max(maxAgeMs, pauseMs);
  };
  if (!isDue(linkOf(db))) return false;
  return transaction(db, () => {
    const link = linkOf(db);
    const moved = link.address === address ? {} : { address, reached: 0, failure: null, timeouts: 0 };
    return isDue(link) && update(db, "redisLink", { seed: link.seed }, { ...moved, triedAt: Date.now() });
  });
}

function recordOutcome(db: Db, url: string, error?: unknown): void {
  const failure = error === undefined ? null : describeFailure(url, error);
  transaction(db, () => {
    const before = linkOf(db);
    const timeouts = error instanceof RedisTimeout ? before.timeouts + 1 : 0;
    update(db, "redisLink", { address: addressOf(url) }, { reached: !failure, failure, timeouts });
    if (failure && !before.failure) recordEvent(db, "redis_away", { reason: failure });
    if (!failure && before.failure) recordEvent(db, "redis_back", { address: addressOf(url) });
  });
}

/** The same for as long as the database is the same file on the same machine, so a copy of it is another home. */
export function homeId(db: Db): string {
  const file = statSync(db.filename, { bigint: true, throwIfNoEntry: false });
  return digest([linkOf(db).seed, file?.ino, readIfPresent("/etc/machine-id")].join("/"));
}

/** Pushes and pulls in parallel, one batch of each per round, until nothing is left or the time for batches is up. */
async function exchangeValues(db: Db, redis: Redis, progress: { rounds: number }): Promise<void> {
  const deadline = performance.now() + BATCHES_MS;
  const home = homeId(db);
  const { skewMs, peers, ...own } = await readHeads(redis, home);
  const exchange = { db, redis, home, skewMs };
  let head = await validHead(exchange, own.head, own.listed);
  let auditing = true;

  const push = async () => {
    [auditing, head] = await Promise.all([auditing && audit(exchange, head), pushBatch(exchange, head)]);
  };
  const pull = async ([peer, peerHead]: [string, number]) => {
    if (!(await pullBatch(exchange, peer, peerHead))) peers.delete(peer);
  };
  do {
    // Each is awaited even if another fails: a Redis that is too full to be written to can still be read.
    const steps = await Promise.allSettled([push(), ...[...peers].map(pull)]);
    for (const step of steps) if (step.status === "rejected") throw step.reason;
    progress.rounds++;
  } while ((peers.size > 0 || head < ownTotals(db).latestRevision) && performance.now() < deadline);
}
