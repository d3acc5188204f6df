// The caller's side of a call. BullMQ hands the job to a worker, which answers with a nonce. It acts only once the caller
// has sent a message under that nonce, so a job that is replayed, or that its caller has given up, does nothing.

import { hostname } from "node:os";
import type { Queue } from "bullmq";
import { version } from "../../package.json";
import { SECOND } from "../system/clock.ts";
import { parseJson } from "../system/files.ts";
import { timing } from "../system/timing.ts";
import type { Channel } from "./channel.ts";
import { callKey, keepAlive, openChannel, PeerGone, poll, readAs } from "./channel.ts";
import type { RemoteLink } from "./link.ts";
import type { RemoteRequest } from "./protocol.ts";
import { PROTOCOL, QUEUE_PREFIX, queueOf, takenSchema } from "./protocol.ts";

/** A worker answers, or gives the job back, well within this time of taking it. */
const WITHDRAW_MS = SECOND / 2;

const queues = new WeakMap<RemoteLink, Map<string, Queue>>();

/** BullMQ takes a while to load, and most processes never call another machine. */
async function queueOn(link: RemoteLink, name: string): Promise<Queue> {
  const { Queue } = await import("bullmq");
  return queues.getOrInsert(link, new Map()).getOrInsertComputed(name, () => {
    // The version check needs INFO, which a Redis user may lack.
    const options = { connection: link.redis, prefix: QUEUE_PREFIX, skipVersionCheck: true };
    // A command that fails rejects by itself.
    return new Queue(name, { ...options, streams: { events: { maxLen: 100 } } }).on("error", () => {});
  });
}

type Options = {
  /** Withdraws the job, unless a worker has taken it. */
  signal: AbortSignal;
  /** A lower number is taken first. */
  priority?: number;
};

/** Resolves once a worker has taken the job. If it throws, no worker acts on the request. */
export async function call(
  link: RemoteLink,
  queueName: string,
  request: RemoteRequest,
  { signal, priority = 1 }: Options,
): Promise<Channel> {
  const { redis, sealer } = link;
  const id = crypto.randomUUID();
  const queue = await queueOn(link, queueName);
  const key = callKey(id, "taken");
  await using onFailure = new AsyncDisposableStack();
  const alive = onFailure.use(await keepAlive(link, id, "caller"));

  async function untilTaken(until: AbortSignal): Promise<Channel> {
    const sealed = await poll(
      async () => (await redis.getBuffer(key)) ?? undefined,
      AbortSignal.any([until, alive.ended]),
    );
    const { nonce, name } = readAs(takenSchema, parseJson(sealer.open(key, sealed).toString()), "a worker");
    return openChannel(link, { id, nonce, side: "caller", peer: name }, alive);
  }

  /** A worker that has just taken the job is told, or it would report the job as replayed. */
  async function withdraw(): Promise<void> {
    if (await queue.remove(id)) return;
    const channel = await untilTaken(AbortSignal.timeout(WITHDRAW_MS)).finally(() => queue.remove(id));
    await channel.send("withdrawn");
  }
  onFailure.defer(() => withdraw().catch(() => {}));

  const ticket = link.toJson({ protocol: PROTOCOL, version, host: hostname(), request });
  const data = sealer.seal(`${queueName}:${id}`, Buffer.from(ticket)).toString("base64");
  await queue.add("call", data, { jobId: id, priority, removeOnComplete: true, removeOnFail: true });
  const channel = await untilTaken(signal);
  signal.throwIfAborted();
  onFailure.move();
  // If this fails, Redis may still have it. So the failure is left to the next step, after which nothing is certain.
  await channel.send("confirmed").catch(() => {});
  return channel;
}

/** Calls one worker, which answers at once if it is well. */
export async function callWorker(link: RemoteLink, worker: { name: string; home: string }, request: RemoteRequest) {
  const signal = AbortSignal.timeout(timing().remoteAnswer);
  return call(link, queueOf(worker.home), request, { signal }).catch((error) => {
    throw error === signal.reason ? new PeerGone(`${worker.name} does not answer`) : error;
  });
}
