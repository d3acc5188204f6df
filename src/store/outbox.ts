// How far the event log has been delivered, and which process delivers the rest. Nothing here opens a connection.
import { HOUR, SECOND } from "../system/clock.ts";
import { EPIC_TAG, environment } from "../system/environment.ts";
import { startSelf } from "../system/self.ts";
import { type Db, transaction } from "./database.ts";
import { eventsAfter, lastEventId, type PublishedEvent } from "./events.ts";
import { update } from "./rows.ts";

/** Events that are older than this, or further behind, are never sent. */
export const BACKLOG = { events: 1000, ageMs: HOUR };

/** A sender renews this with each event, so it runs out only when the sender has died. */
const LEASE_MS = 10 * SECOND;

type Outbox = { sentId: number; busyUntil: number; refusals: number; failedAt: number };

const outboxOf = (db: Db) => db.query<Outbox, []>("SELECT * FROM outbox").get();

export function changeOutbox(db: Db, changes: Partial<Outbox>): void {
  update(db, "outbox", { only: 1 }, changes);
}

/** Delivery starts at this process's start or the oldest open epic's, so earlier events stay on the machine. */
export function openOutbox(db: Db): Outbox {
  const known = outboxOf(db);
  if (known) return known;
  db.query(
    `INSERT OR IGNORE INTO outbox (only, sentId) SELECT 1, coalesce(max(id), 0) FROM events
     WHERE at < min(?1, coalesce((SELECT min(createdAt) FROM epics WHERE tidy = 0), ?1))`,
  ).run(Math.floor(performance.timeOrigin));
  return openOutbox(db);
}

function nextUnsent(db: Db, { sentId }: Outbox): PublishedEvent | undefined {
  const after = Math.max(sentId, lastEventId(db) - BACKLOG.events);
  return eventsAfter(db, after, { since: Date.now() - BACKLOG.ageMs, limit: 1 })[0];
}

/** The next event, with the lease renewed. If there is none, the lease ends in the same transaction. */
export function takeNext(db: Db): PublishedEvent | undefined {
  return transaction(db, () => {
    const event = nextUnsent(db, openOutbox(db));
    changeOutbox(db, { busyUntil: event ? Date.now() + LEASE_MS : 0 });
    return event;
  });
}

/** Whether there is a backlog that nobody is sending. If so the caller has the lease, and must start a sender. */
export function claimBacklog(db: Db, retryMs = 0): boolean {
  const isDue = () => {
    const outbox = openOutbox(db);
    const now = Date.now();
    // A lease that ends more than LEASE_MS from now means that the clock was set back.
    const busy = outbox.busyUntil > now && outbox.busyUntil <= now + LEASE_MS;
    return !busy && Math.abs(now - outbox.failedAt) >= retryMs && nextUnsent(db, outbox) !== undefined;
  };
  if (!isDue()) return false;
  return transaction(db, () => isDue() && update(db, "outbox", { only: 1 }, { busyUntil: Date.now() + LEASE_MS }));
}

/** The sender belongs to no epic, so that waiting for an epic never means waiting for a slow server. */
export function startSender(): void {
  startSelf(["_send-events"], { [EPIC_TAG]: undefined });
}

/** Starts a sender if one is needed. Inside an agent this is left to its runner, which outlives the agent. */
export function sendSoon(db: Db): void {
  if (!environment().worker && claimBacklog(db)) startSender();
}
