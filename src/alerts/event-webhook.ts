// Posts the event log to the user's server, one event a request and in order.
import { version } from "../../package.json";
import { paths } from "../config/paths.ts";
import type { Db } from "../store/database.ts";
import { logError } from "../store/error-log.ts";
import type { PublishedEvent } from "../store/events.ts";
import { changeOutbox, openOutbox, takeNext } from "../store/outbox.ts";
import { SECOND } from "../system/clock.ts";
import { HekateError, messageOf } from "../system/errors.ts";
import { lock } from "../system/lock.ts";

const LIMIT_MS = 5 * SECOND;

/** An event that the server keeps refusing is dropped, so that it does not block the later ones. */
const MOST_REFUSALS = 3;

/** A bare origin means its `/events`. A user and password in the URL become basic authentication. */
export function endpointOf(configured: string): { url: string; headers: Record<string, string> } | undefined {
  const url = URL.parse(configured.trim());
  if (!url || !/^https?:$/.test(url.protocol)) return undefined;
  if (url.pathname === "/") url.pathname = "/events";
  const login = url.username || url.password ? btoa(unescape(`${url.username}:${url.password}`)) : undefined;
  url.username = "";
  url.password = "";
  return { url: url.href, headers: login ? { authorization: `Basic ${login}` } : {} };
}

type Delivery = { kind: "delivered" } | { kind: "rejected" | "refused" | "unreachable"; reason: string };

async function post(configured: string, event: PublishedEvent, limitMs: number): Promise<Delivery> {
  const endpoint = endpointOf(configured);
  if (!endpoint) return { kind: "unreachable", reason: "the URL must start with http:// or https://" };
  try {
    const { ok, status, body } = await fetch(endpoint.url, {
      method: "POST",
      headers: { "content-type": "application/json", "user-agent": `hekate/${version}`, ...endpoint.headers },
      body: JSON.stringify(event),
      // Events go where the user said, and nowhere else.
      redirect: "manual",
      signal: AbortSignal.timeout(limitMs),
    });
    await body?.cancel();
    if (ok) return { kind: "delivered" };
    const transient = status >= 500 || status === 408 || status === 429;
    return { kind: transient ? "refused" : "rejected", reason: `the server answered ${status}` };
  } catch (error) {
    return { kind: "unreachable", reason: messageOf(error) };
  }
}

/** Sends until the backlog is empty or the server fails. The next sender goes on from there. */
export async function sendBacklog(db: Db, url: string, limitMs = LIMIT_MS): Promise<void> {
  // The sender before this one may have given up its lease, and not yet have exited.
  using held = await lock(paths.lock("events"), AbortSignal.timeout(SECOND)).catch(() => undefined);
  if (!held) return;
  for (let event = takeNext(db); event; event = takeNext(db)) {
    const delivery = await post(url, event, limitMs);
    if (delivery.kind === "delivered") {
      changeOutbox(db, { sentId: event.id, refusals: 0, failedAt: 0 });
      continue;
    }
    const before = openOutbox(db);
    if (before.failedAt === 0) logError("sending events", new HekateError(delivery.reason));
    const refusals = before.refusals + (delivery.kind === "refused" ? 1 : 0);
    if (delivery.kind !== "rejected" && refusals < MOST_REFUSALS) {
      return changeOutbox(db, { refusals, failedAt: Date.now(), busyUntil: 0 });
    }
    changeOutbox(db, { sentId: event.id, refusals: 0, failedAt: Date.now() });
  }
}
