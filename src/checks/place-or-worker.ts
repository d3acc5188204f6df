// A check waits in two queues at once, this machine's and the remote workers', and runs where its turn comes first.

import type { Db } from "../store/database.ts";
import { SECOND } from "../system/clock.ts";
import { sleepUnless } from "../system/sleep.ts";
import type { Need, Place, PlaceOptions } from "./queue.ts";
import { NoPlace, takePlace } from "./queue.ts";
import type { RemoteChecks, TakenCheck } from "./remote.ts";

/** An early check holds its tree's lock while it waits, and a check that is needed may be waiting for that lock. */
const EARLY_WAIT = SECOND;

/** `run` must be called: a worker has taken the check. */
type Turn = { place: Place; run?: undefined } | { place?: undefined; run: TakenCheck["run"] };

export async function placeOrWorker(db: Db, need: Need, remote: RemoteChecks, options: PlaceOptions): Promise<Turn> {
  const decided = new AbortController();
  const signal = AbortSignal.any([decided.signal, options.signal ?? decided.signal]);
  const isEarly = () => need().urgency === "early";
  let offered: Promise<TakenCheck | undefined> | undefined;
  let taken: TakenCheck | undefined;
  let waited = false;

  function offer() {
    offered ??= remote.offer(need().urgency, signal).then(async (found) => {
      if (signal.aborted) return void (await found?.withdraw());
      taken = found;
      if (taken) decided.abort();
      return taken;
    });
    return offered;
  }
  const awaitWorker = (ms: number) => Promise.race([offer(), sleepUnless(signal, ms)]);
  const onWait = (waiting: boolean) => {
    waited = waiting;
    if (waiting) void offer();
    options.onWait?.(waiting);
  };

  try {
    if (remote.headStartMs > 0) await awaitWorker(isEarly() ? EARLY_WAIT : remote.headStartMs);
    const place = await takePlace(db, need, { signal, onWait });
    void taken?.withdraw();
    return { place };
  } catch (error) {
    if (error instanceof NoPlace) await awaitWorker(EARLY_WAIT);
    if (!taken) throw error;
    if (waited) options.onWait?.(false);
    return { run: taken.run };
  } finally {
    decided.abort();
  }
}
