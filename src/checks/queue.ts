// The machine's queue of checks. No process runs it: each check has a row, and reads the others' to see if it may go.
import { join } from "node:path";
import { paths } from "../config/paths.ts";
import { type Db, transaction } from "../store/database.ts";
import { logError } from "../store/error-log.ts";
import { insert, select, update } from "../store/rows.ts";
import { lockFirstFree, tryLock } from "../system/lock.ts";
import { admitted, fitsBeside, roomBeside, type Ticket } from "./admission.ts";

const POLL_MS = 100;

/** `shared`: another check has run beside this one. */
type Row = Ticket & { shared: 0 | 1 };

/** It is asked again and again, since a check can become more urgent, and its load known, while it is in the queue. */
export type Need = () => Pick<Ticket, "urgency" | "places" | "exclusiveIn">;

export type Place = Disposable & {
  /** Aborted when an early check must give its place up. */
  revoked: AbortSignal;
  wasShared(): boolean;
};

/** An early check found no place free, or had to give its place up. */
export class NoPlace extends Error {}

/** A row counts for as long as its process holds this lock, so a process that dies leaves the queue. */
const lockPath = (id: number) => paths.lock(join("check-queue", String(id)));

const rowsOf = (db: Db) => select<Row>(db, "SELECT * FROM checkQueue");
const deleteRow = (db: Db, id: number) => db.query("DELETE FROM checkQueue WHERE id = ?").run(id);

function deleteAbandoned(db: Db): void {
  for (const { id } of rowsOf(db)) {
    using abandoned = tryLock(lockPath(id));
    if (abandoned) deleteRow(db, id);
  }
}

/** How many checks with this many places could start now. */
export function freePlaces(db: Db, places: number): number {
  deleteAbandoned(db);
  const needed = rowsOf(db).filter(({ urgency }) => urgency !== "early");
  return roomBeside(needed, places);
}

export type PlaceOptions = {
  signal?: AbortSignal | undefined;
  /** Called with true if the check has to wait, and then with false when it starts. */
  onWait?(waiting: boolean): void;
};

/** Waits for a place, which is free again when it is disposed of. An early check throws `NoPlace` rather than wait. */
export async function takePlace(db: Db, need: Need, { signal, onWait }: PlaceOptions = {}): Promise<Place> {
  using cleanUp = new DisposableStack();
  const { index: id } = cleanUp.use(lockFirstFree(lockPath));
  deleteRow(db, id);
  insert(db, "checkQueue", { id, ...need(), queuedAt: Date.now() });
  cleanUp.defer(() => deleteRow(db, id));

  let waited = false;
  for (;;) {
    signal?.throwIfAborted();
    deleteAbandoned(db);
    const isAdmitted = renew(db, id, need);
    if (isAdmitted && start(db, id)) break;
    if (!isAdmitted && need().urgency === "early") throw new NoPlace("no place is free for a check");
    if (!waited) onWait?.(true);
    waited = true;
    await Bun.sleep(POLL_MS);
  }
  if (waited) onWait?.(false);

  const revoke = new AbortController();
  if (need().urgency === "early") {
    const watch = setInterval(() => {
      try {
        if (!renew(db, id, need)) revoke.abort(new NoPlace("another check needs the place"));
      } catch (error) {
        logError("the queue of checks", error);
      }
    }, POLL_MS);
    cleanUp.defer(() => clearInterval(watch));
  }
  const held = cleanUp.move();
  return {
    revoked: revoke.signal,
    wasShared: () => rowsOf(db).some((row) => row.id === id && row.shared),
    [Symbol.dispose]: () => held.dispose(),
  };
}

/** Brings the row up to date, and says whether its check should be running. */
function renew(db: Db, id: number, need: Need): boolean {
  const { urgency, places } = need();
  // A write at every poll would keep the database's write lock busy.
  if (rowsOf(db).some((row) => row.id === id && (row.urgency !== urgency || row.places !== places)))
    update(db, "checkQueue", { id }, { urgency, places });
  return admitted(rowsOf(db)).some((ticket) => ticket.id === id);
}

function start(db: Db, id: number): boolean {
  return transaction(db, () => {
    const queue = rowsOf(db);
    const own = admitted(queue).find((ticket) => ticket.id === id);
    const running = queue.filter((row) => row.running);
    if (!own || !fitsBeside(running, own)) return false;
    update(db, "checkQueue", { id }, { running: 1 });
    if (running.length > 0) update(db, "checkQueue", { running: 1 }, { shared: 1 });
    return true;
  });
}
