// Which workers there are. Each keeps a sealed entry in one hash, dated by Redis's clock.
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
  at: v.number(),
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
  own: Omit<Presence, "version" | "protocol" | "platform" | "at">,
) {
  const entry: Presence = { version, protocol: PROTOCOL, platform: PLATFORM, at: await redisTime(link), ...own };
  const sealed = link.sealer.seal(`${WORKERS}:${home}`, Buffer.from(JSON.stringify(entry)));
  await Promise.all([link.redis.hset(WORKERS, home, sealed), link.redis.pexpire(WORKERS, REMEMBERED)]);
}

/** Those that were seen last come first. `unreadable` counts the entries that this secret does not open. */
export async function readWorkers(link: RemoteLink): Promise<{ workers: RemoteWorker[]; unreadable: number }> {
  const [now, entries] = await Promise.all([redisTime(link), link.redis.hgetallBuffer(WORKERS)]);
  const readable = Object.entries(entries).flatMap(([home, sealed]) => {
    const opened = orUndefined(() => link.sealer.open(`${WORKERS}:${home}`, sealed));
    const { success, output } = v.safeParse(presenceSchema, parseJson(opened?.toString() ?? ""));
    if (!success) return [];
    const ageMs = now - output.at;
    return { ...output, home, seenAt: Date.now() - ageMs, present: !output.stopped && ageMs < timing().remoteSilence };
  });
  const forgotten = readable.filter(({ at }) => at < now - REMEMBERED).map(({ home }) => home);
  if (forgotten.length > 0) await link.redis.hdel(WORKERS, ...forgotten);
  return { workers: readable.sort((a, b) => b.at - a.at), unreadable: Object.keys(entries).length - readable.length };
}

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
export function noWorkerAmong(
  { workers, unreadable }: Awaited<ReturnType<typeof readWorkers>>,
  wanted?: string,
): string {
  const others = workers.filter(({ present }) => present).map(({ name }) => name);
  const gone = workers.find(({ name }) => name === wanted);
  if (gone) return `${wanted} has been out of reach since ${formatTime(gone.seenAt)}`;
  return [
    wanted ? `no worker is called ${wanted}` : "no worker is there",
    wanted && others.length > 0 && `there ${others.length === 1 ? "is" : "are"} ${listSome(others)}`,
    unreadable > 0 && `${count(unreadable, "worker has", "workers have")} another HEKATE_REMOTE_SECRET`,
  ]
    .filter(Boolean)
    .join("; ");
}
