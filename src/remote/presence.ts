// Which workers there are. Each keeps an entry in one hash: the time by Redis's clock, and the rest sealed for that time.
// The time is readable without the secret, so that an entry whose secret nobody has any more still grows old.
import * as v from "valibot";
import { version } from "../../package.json";
import { DAY, formatTime, SECOND } from "../system/clock.ts";
import { orUndefined } from "../system/errors.ts";
import { parseJson } from "../system/files.ts";
import { count, listSome } from "../system/text.ts";
import { timing } from "../system/timing.ts";
import type { RemoteLink } from "./link.ts";
import { PROTOCOL, repositorySchema } from "./protocol.ts";

const WORKERS = "hekate:remote:workers";
/** A worker that has gone stays listed this long, so that others can say since when. */
const REMEMBERED = 7 * DAY;

export const PLATFORM = `${process.platform}-${process.arch}`;

const TIME_BYTES = 8;
const placeOf = (home: string, at: number) => `${WORKERS}:${home}:${at}`;

const load = v.object({ running: v.number(), most: v.number() });

/** Fields may only be added, and only optional ones: every release must be able to read every other's entry. */
const presenceSchema = v.object({
  name: v.string(),
  version: v.string(),
  protocol: v.number(),
  platform: v.string(),
  /** `queue` is where its checks are sent. */
  repositories: v.array(v.object({ ...repositorySchema.entries, queue: v.string() })),
  checks: load,
  epics: load,
  stopped: v.boolean(),
});
export type Presence = v.InferOutput<typeof presenceSchema>;

/** `seenAt` is by this machine's clock. */
export type RemoteWorker = Presence & { home: string; seenAt: number; present: boolean };

async function redisTime({ redis }: RemoteLink): Promise<number> {
  const [seconds, micros] = await redis.time();
  return Number(seconds) * SECOND + Math.floor(Number(micros) / 1000);
}

export async function publishPresence(
  link: RemoteLink,
  home: string,
  own: Omit<Presence, "version" | "protocol" | "platform">,
) {
  const entry: Presence = { version, protocol: PROTOCOL, platform: PLATFORM, ...own };
  const at = await redisTime(link);
  const time = Buffer.alloc(TIME_BYTES);
  time.writeDoubleBE(at);
  const sealed = link.sealer.seal(placeOf(home, at), Buffer.from(JSON.stringify(entry)));
  await Promise.all([
    link.redis.hset(WORKERS, home, Buffer.concat([time, sealed])),
    link.redis.pexpire(WORKERS, REMEMBERED),
  ]);
}

/** Those that were seen last come first. `unreadable` counts the fresh entries that this secret does not open. */
export type WorkerListing = { workers: RemoteWorker[]; unreadable: number };

export async function readWorkers(link: RemoteLink): Promise<WorkerListing> {
  const [now, entries] = await Promise.all([redisTime(link), link.redis.hgetallBuffer(WORKERS)]);
  const listing: WorkerListing = { workers: [], unreadable: 0 };
  for (const [home, bytes] of Object.entries(entries)) {
    const at = orUndefined(() => bytes.readDoubleBE()) || 0;
    const opened = orUndefined(() => link.sealer.open(placeOf(home, at), bytes.subarray(TIME_BYTES)));
    const { success, output } = v.safeParse(presenceSchema, parseJson(opened?.toString() ?? ""));
    const ageMs = now - at;
    const isFresh = ageMs < timing().remoteSilence;
    if (ageMs > REMEMBERED) await link.redis.hdel(WORKERS, home);
    else if (success)
      listing.workers.push({ ...output, home, seenAt: Date.now() - ageMs, present: isFresh && !output.stopped });
    else if (isFresh) listing.unreadable++;
  }
  listing.workers.sort((a, b) => b.seenAt - a.seenAt);
  return listing;
}

export const withOtherSecret = (unreadable: number) =>
  `${count(unreadable, "worker has", "workers have")} another HEKATE_REMOTE_SECRET`;

type Identity = v.InferOutput<typeof repositorySchema>;

export function isSameRepository(one: Identity, other: Identity): boolean {
  return (one.root !== null && one.root === other.root) || (one.origin !== null && one.origin === other.origin);
}

/** Undefined if the worker has no clone of the repository. */
export function checkQueueOf({ repositories }: RemoteWorker, repository: Identity): string | undefined {
  return repositories.find((served) => isSameRepository(served, repository))?.queue;
}

export const freePlacesOf = ({ running, most }: Presence["checks"]) => most - running;

/** Why this worker can do nothing for the repository. `platforms` are those that the user allows beside their own. */
export function obstacleAt(worker: RemoteWorker, repository: Identity, platforms: string[]): string | undefined {
  const { name, platform } = worker;
  if (worker.protocol !== PROTOCOL)
    return `${name} runs Hekate ${worker.version}, which cannot work with ${version} (install the same release on both)`;
  if (!checkQueueOf(worker, repository)) return `${name} has no clone of this repository (give it one with --repo)`;
  if (platform === PLATFORM || platforms.includes("any") || platforms.includes(platform)) return undefined;
  return `${name} is ${platform}, and this machine ${PLATFORM} (allow it with [remote] platforms = ["${platform}"])`;
}

/** Why there is nobody to ask. */
export function noWorkerAmong({ workers, unreadable }: WorkerListing, wanted?: string): string {
  const others = workers.filter(({ present }) => present).map(({ name }) => name);
  const gone = workers.find(({ name }) => name === wanted);
  if (gone) return `${wanted} has been out of reach since ${formatTime(gone.seenAt)}`;
  return [
    wanted ? `no worker is called ${wanted}` : "no worker is there",
    wanted && others.length > 0 && `there ${others.length === 1 ? "is" : "are"} ${listSome(others)}`,
    unreadable > 0 && withOtherSecret(unreadable),
  ]
    .filter(Boolean)
    .join("; ");
}
