// Waiting for an epic that is meant for another machine, in the foreground and in the background.

import type { Config } from "../config/config.ts";
import { remoteAccess } from "../config/remote-access.ts";
import { followEpic } from "../scheduler/wait.ts";
import type { Db } from "../store/database.ts";
import { waitUntil } from "../system/clock.ts";
import { backoff, timing } from "../system/timing.ts";
import type { Epic } from "../tasks/epics.ts";
import { epicsToOffer, getEpic, hasEnded } from "../tasks/epics.ts";
import { getGrant } from "../tasks/grants.ts";
import { hasRemoteWork, remoteLock, startRemoteWorkIfDue } from "../tasks/remote-trigger.ts";
import { offerEpic } from "./offer.ts";
import { FRESH_MS, refreshCopy, refreshOpenCopies } from "./refresh.ts";

const POLL_MS = 100;

/** Like `followEpic`, wherever the epic runs. It goes on waiting while the owner is out of reach. */
export async function followAnywhere(db: Db, config: Config, id: string, onPoll: () => void): Promise<Epic> {
  for (let lookedAt = 0; getEpic(db, id).runsOn; await Bun.sleep(POLL_MS)) {
    if (getEpic(db, id).owner) await refreshCopy(db, config, id, { maxAgeMs: FRESH_MS });
    else if (Date.now() - lookedAt > timing().heartbeat) {
      lookedAt = Date.now();
      startRemoteWorkIfDue(db);
    }
    onPoll();
    const epic = getEpic(db, id);
    if (epic.owner ? getGrant(db, id).atRest : epic.runsOn && (hasEnded(epic) || epic.status === "paused")) return epic;
  }
  return followEpic(db, config, id, onPoll);
}

/**
 * The background process. It refreshes the copies once, and stays only for as long as an epic waits to be handed over,
 * since that needs this machine.
 */
export async function attendToRemoteEpics(db: Db, config: () => Config): Promise<void> {
  do {
    using turn = remoteLock();
    if (!turn) return;
    for (let round = 1; ; round++) {
      await Promise.all(epicsToOffer(db).map(({ id }) => offerEpic(db, config(), id)));
      await refreshOpenCopies(db, config());
      // The next process may have the secret in its environment, which this one can never get.
      if (!remoteAccess(config())) return;
      if (!hasRemoteWork(db)) break;
      const offered = () =>
        epicsToOffer(db)
          .map(({ id, runsOn }) => `${id} ${runsOn}`)
          .join();
      const before = offered();
      await waitUntil(() => offered() !== before, backoff(round, 2 * timing().heartbeat), POLL_MS);
    }
  } while (hasRemoteWork(db));
}
