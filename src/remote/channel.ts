// The messages of one call, in both directions. Each part of a message is a key of its own, sealed for that key's name,
// which holds the call's id, the worker's nonce, the sender and the part's number. So no part can stand in for another.
//
// Each side also keeps a key alive for as long as it takes part. When that goes, the other side stops. The key says how
// many parts its side has sent, so that nobody waits for one that Redis has evicted or let expire.
import * as v from "valibot";
import { version } from "../../package.json";
import { MINUTE, SECOND } from "../system/clock.ts";
import { EXIT, HekateError, messageOf } from "../system/errors.ts";
import { parseJson } from "../system/files.ts";
import { timing } from "../system/timing.ts";
import type { RemoteLink } from "./link.ts";

export type Side = "caller" | "worker";

/** Redis must answer each part within seconds, however slow or shared the uplink is. So parts grow only while they pass quickly. */
const PART_BYTES = { least: 8 * 1024, most: 128 * 1024 };
const QUICK_PART_MS = 500;
/** A part that nobody reads expires after this long. */
const PART_LIFETIME = 10 * MINUTE;
/** The first byte of a part. */
const PART = { more: 0, last: 1, refusal: 2, brokenOff: 3 };

const LOST_PART = "Redis evicted a message, or it expired unread (hekate doctor checks the eviction policy)";

export const callKey = (id: string, name: string) => `hekate:remote:call:${id}:${name}`;

/** The other side has ended, died or frozen, or Redis has lost the call. */
export class PeerGone extends HekateError {}

/** With `busy` it may work later. With `lacks`, the other side has no way to get LFS or submodule content. */
const refusalSchema = v.object({
  kind: v.fallback(v.picklist(["busy", "lacks", "other"]), "other"),
  message: v.string(),
  hint: v.optional(v.string()),
  exitCode: v.fallback(v.enum(EXIT), EXIT.failed),
});
type RefusalKind = v.InferOutput<typeof refusalSchema>["kind"];

/** Work that cannot be done for a known reason, which either side may give. */
export class RemoteRefusal extends HekateError {
  readonly kind: RefusalKind;

  constructor(kind: RefusalKind, message: string, details: ConstructorParameters<typeof HekateError>[1] = {}) {
    super(message, details);
    this.kind = kind;
  }
}

/** Keeps one side's key alive. `ended` is aborted when either side's is gone. */
export async function keepAlive({ redis }: RemoteLink, id: string, side: Side) {
  const own = callKey(id, side);
  const ended = new AbortController();
  const silenceMs = Math.ceil(timing().remoteSilence);
  let sentParts = 0;
  let peer: { key: string; name: string } | undefined;
  await redis.set(own, 0, "PX", silenceMs);

  const timer = setInterval(async () => {
    try {
      const watched = peer;
      const [renewed, peerIsThere] = await Promise.all([
        redis.set(own, sentParts, "PX", silenceMs, "XX"),
        watched ? redis.exists(watched.key) : 1,
      ]);
      if (!peerIsThere) ended.abort(new PeerGone(`${watched?.name} stopped answering`));
      if (!renewed) ended.abort(new PeerGone("Redis has lost the call"));
    } catch (error) {
      ended.abort(error);
    }
  }, SECOND / 2);

  return {
    ended: ended.signal,
    /** The number of this side's next part, which must be written at once, so that Redis has it before the new count. */
    nextPart: () => sentParts++,
    watch(key: string, name: string): void {
      peer = { key, name };
    },
    async [Symbol.asyncDispose]() {
      clearInterval(timer);
      await redis.del(own).catch(() => {});
    },
  };
}

/** Asks again and again until there is an answer: at first often, since most answers come within milliseconds. */
export async function poll<Found>(ask: () => Promise<Found | undefined>, signal?: AbortSignal): Promise<Found> {
  for (let pauseMs = 2; ; pauseMs = Math.min(pauseMs * 1.3, 100)) {
    signal?.throwIfAborted();
    const found = await ask();
    if (found !== undefined) return found;
    await Bun.sleep(pauseMs);
  }
}

type Ends = { id: string; nonce: string; side: Side; peer: string };

export type Channel = ReturnType<typeof openChannel>;

/** Takes over `alive`. Disposing of the channel tells the other side that this one has left. */
export function openChannel(
  { redis, sealer, toJson }: RemoteLink,
  { id, nonce, side, peer }: Ends,
  alive: Awaited<ReturnType<typeof keepAlive>>,
) {
  const peerSide = side === "caller" ? "worker" : "caller";
  const peerKey = callKey(id, peerSide);
  alive.watch(peerKey, peer);
  let receivedParts = 0;
  const keyOf = (sender: Side, part: number) => callKey(id, `${nonce}:${sender}:${part}`);

  async function sendPart(kind: number, bytes: Uint8Array): Promise<void> {
    const key = keyOf(side, alive.nextPart());
    await redis.set(key, sealer.seal(key, Buffer.concat([Buffer.of(kind), bytes])), "PX", PART_LIFETIME);
  }

  async function receivePart(signal: AbortSignal | undefined): Promise<Buffer> {
    const number = receivedParts++;
    const key = keyOf(peerSide, number);
    const sealed = await poll(async () => {
      // Read together, since the other side leaves as soon as it has sent its last part.
      const [part, sent] = await redis.mgetBuffer(key, peerKey);
      if (part) return part;
      if (!sent) throw new PeerGone(`${peer} stopped answering`);
      if (Number(String(sent)) > number) throw new PeerGone(LOST_PART);
      return undefined;
    }, signal);
    redis.del(key).catch(() => {});
    return sealer.open(key, sealed);
  }

  async function sendBytes(bytes: Uint8Array): Promise<void> {
    let rest = bytes;
    for (let size = PART_BYTES.least; rest.length > size; ) {
      alive.ended.throwIfAborted();
      const started = performance.now();
      await sendPart(PART.more, rest.subarray(0, size));
      rest = rest.subarray(size);
      const wasQuick = performance.now() - started < QUICK_PART_MS;
      size = wasQuick ? Math.min(size * 2, PART_BYTES.most) : Math.max(size / 2, PART_BYTES.least);
    }
    await sendPart(PART.last, rest);
  }

  async function receiveBytes(signal?: AbortSignal): Promise<Buffer> {
    const parts: Buffer[] = [];
    for (;;) {
      const part = await receivePart(signal);
      if (part[0] === PART.brokenOff) throw new PeerGone(part.toString("utf8", 1));
      if (part[0] === PART.refusal) {
        const { kind, message, ...details } = readAs(refusalSchema, parseJson(part.toString("utf8", 1)), peer);
        throw new RemoteRefusal(kind, message, details);
      }
      parts.push(part.subarray(1));
      if (part[0] === PART.last) return Buffer.concat(parts);
    }
  }

  return {
    /** The other side, as a message names it. */
    peer,
    /** Aborted when the other side has left. What it sent before that can still be received. */
    ended: alive.ended,
    sendBytes,
    receiveBytes,
    send: (value: unknown) => sendBytes(Bun.gzipSync(toJson(value))),

    async receive<Schema extends v.GenericSchema>(schema: Schema, signal?: AbortSignal) {
      const text = Buffer.from(Bun.gunzipSync(new Uint8Array(await receiveBytes(signal)))).toString();
      return readAs(schema, parseJson(text), peer);
    },

    /** The other side's next `receive` throws this error. A call that broke off is no refusal: it may work next time. */
    refuse(error: unknown): Promise<void> {
      if (error instanceof PeerGone) return sendPart(PART.brokenOff, Buffer.from(error.message));
      const { hint, exitCode } = error instanceof HekateError ? error : new HekateError("");
      const kind = error instanceof RemoteRefusal ? error.kind : "other";
      return sendPart(PART.refusal, Buffer.from(toJson({ kind, message: messageOf(error), hint, exitCode })));
    },

    [Symbol.asyncDispose]: alive[Symbol.asyncDispose],
  };
}

export function readAs<Schema extends v.GenericSchema>(
  schema: Schema,
  value: unknown,
  sender: string,
): v.InferOutput<Schema> {
  const { success, output, issues } = v.safeParse(schema, value);
  if (success) return output;
  throw new RemoteRefusal(
    "other",
    `Hekate ${version} cannot read what ${sender} sent (${v.getDotPath(issues[0]) ?? "all of it"})`,
    {
      hint: "install the same release on both machines",
    },
  );
}
