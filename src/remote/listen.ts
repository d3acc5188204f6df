// The worker's side of a call. See call.ts.

import { type Job, WaitingError, Worker } from "bullmq";
import * as v from "valibot";
import { version } from "../../package.json";
import type { RemoteAccess } from "../config/remote-access.ts";
import { targetOf } from "../redis/connection.ts";
import { SECOND } from "../system/clock.ts";
import { HekateError } from "../system/errors.ts";
import { parseJson } from "../system/files.ts";
import { timing } from "../system/timing.ts";
import type { Channel } from "./channel.ts";
import { callKey, keepAlive, openChannel, PeerGone, readAs } from "./channel.ts";
import type { RemoteLink } from "./link.ts";
import { linkTo } from "./link.ts";
import type { RemoteRequest } from "./protocol.ts";
import { PROTOCOL, QUEUE_PREFIX, requestSchema, ticketSchema } from "./protocol.ts";
import { BrokenSeal } from "./seal.ts";

/** A job that has been taken from its queue, and whose caller has yet to hear of that. */
export type IncomingCall = {
  /** The caller's host name. */
  host: string;
  request: RemoteRequest;
  /** Runs `serve` once the caller has confirmed. An error of its reaches the caller. */
  accept(serve: (channel: Channel) => Promise<void>): Promise<void>;
  /** Puts the job back for another worker. */
  giveBack(): Promise<never>;
};

export type Listener = {
  access: RemoteAccess;
  /** The worker's. */
  name: string;
  /** A job that was not acted on, since it cannot be trusted or read. */
  onDropped(reason: string): void;
  onError(error: unknown): void;
  /** A job that can be read, although its machine runs another release. */
  onOtherRelease(host: string, version: string): void;
};

/** A job that has been given back must reach another worker before this one asks for the next. */
const GIVE_BACK_MS = 500;

export function listen(
  listener: Listener,
  queue: string,
  concurrency: number,
  handle: (incoming: IncomingCall) => Promise<void>,
) {
  const { database, ...target } = targetOf(listener.access.url);
  const silenceMs = Math.ceil(timing().remoteSilence);
  const connection = {
    ...target,
    db: database,
    protocol: 2 as const,
    enableReadyCheck: false,
    disableClientInfo: true,
    maxRetriesPerRequest: null,
    socketTimeout: silenceMs,
    retryStrategy: (times: number) => Math.min(times * 100, 2 * SECOND),
  };

  async function process(job: Job, token = ""): Promise<void> {
    async function giveBack(): Promise<never> {
      await job.moveToWait(token);
      await Bun.sleep(GIVE_BACK_MS);
      throw new WaitingError();
    }
    try {
      await receiveJob(listener, queue, job, (incoming) => handle({ ...incoming, giveBack }));
    } catch (error) {
      // Any other error would be stored with the job, unsealed.
      if (error instanceof WaitingError) throw error;
      if (error instanceof BrokenSeal || error instanceof Unconfirmed) listener.onDropped(error.message);
      else listener.onError(error);
    }
  }

  const worker = new Worker(queue, process, {
    connection,
    prefix: QUEUE_PREFIX,
    concurrency,
    skipVersionCheck: true,
    // In seconds. A wait for a job must end before the socket's timeout does.
    drainDelay: 2,
    runRetryDelay: SECOND,
    // A caller whose worker has died does the work itself, so the job is only cleared away.
    maxStalledCount: 0,
  });
  // A lost connection is reported once, by the worker's own heartbeat.
  return worker.on("error", () => {});
}

class Unconfirmed extends Error {
  constructor() {
    super("a job was replayed, or its sender has given it up, and was dropped");
  }
}

type Handle = (incoming: Omit<IncomingCall, "giveBack">) => Promise<void>;

async function receiveJob(
  { access, name, onDropped, onOtherRelease }: Listener,
  queue: string,
  { id = "", data }: Job,
  handle: Handle,
) {
  const link = await linkTo(access);
  const opened = link.sealer.open(`${queue}:${id}`, Buffer.from(String(data), "base64"));
  const { host, ...ticket } = readAs(ticketSchema, parseJson(opened.toString()), "a machine");
  if (!(await link.redis.exists(callKey(id, "caller")))) throw new Unconfirmed();

  const accept: IncomingCall["accept"] = async (serve) => {
    await using channel = await takeCall(link, id, { name, host });
    if (!(await isConfirmed(channel))) return;
    try {
      await serve(channel);
    } catch (error) {
      await channel.refuse(error).catch(() => {});
      throw error;
    }
  };

  const request = v.safeParse(requestSchema, ticket.request);
  if (request.success && ticket.protocol === PROTOCOL) {
    if (ticket.version !== version) onOtherRelease(host, ticket.version);
    return handle({ host, request: request.output, accept });
  }
  const message = `${name} runs Hekate ${version}, and cannot read this request of Hekate ${ticket.version} on ${host}`;
  onDropped(message);
  return accept((channel) =>
    channel.refuse(new HekateError(message, { hint: "install the same release on both machines" })),
  );
}

async function takeCall(
  link: RemoteLink,
  id: string,
  { name, host }: { name: string; host: string },
): Promise<Channel> {
  const { redis, sealer } = link;
  const key = callKey(id, "taken");
  // Asked first, since the key that keeps this side alive would also be that of the worker which has the job.
  if (await redis.exists(key)) throw new Unconfirmed();
  const nonce = crypto.randomUUID();
  await using onFailure = new AsyncDisposableStack();
  const channel = onFailure.use(
    openChannel(link, { id, nonce, side: "worker", peer: host }, await keepAlive(link, id, "worker")),
  );
  const answer = sealer.seal(key, Buffer.from(JSON.stringify({ nonce, name })));
  if (!(await redis.set(key, answer, "PX", Math.ceil(timing().remoteSilence), "NX"))) throw new Unconfirmed();

  onFailure.move();
  return channel;
}

/** False if the caller has withdrawn the job. Throws if no caller answers under this worker's nonce. */
async function isConfirmed(channel: Channel): Promise<boolean> {
  const tooLate = AbortSignal.timeout(timing().remoteSilence);
  const answer = await channel.receive(v.picklist(["confirmed", "withdrawn"]), tooLate).catch((error) => {
    throw error === tooLate.reason || error instanceof PeerGone ? new Unconfirmed() : error;
  });
  return answer === "confirmed";
}
