import { settleBeads } from "../beads-sync/trigger.ts";
import type { Config } from "../config/config.ts";
import { reapReasonOf } from "../recovery/liveness.ts";
import type { Db } from "../store/database.ts";
import { waitUntil } from "../system/clock.ts";
import { EPIC_TAG } from "../system/environment.ts";
import { pidsWithVariable } from "../system/platform.ts";
import { timing } from "../system/timing.ts";
import { type Epic, getEpic, hasEnded } from "../tasks/epics.ts";
import { allWorkers } from "../tasks/workers.ts";
import { reconcile } from "./reconcile.ts";

const POLL_MS = 100;

/** Whether it can go no further without a person, and its last process has gone. */
export function isAtRest(db: Db, id: string): boolean {
  const epic = getEpic(db, id);
  const workers = allWorkers(db).filter(({ epicId }) => epicId === id);
  if (!hasEnded(epic)) return epic.stuck && workers.length === 0;
  // An open takeover keeps the worktrees from being removed, for as long as its person likes.
  return workers.length === 0 ? epic.tidy : workers.every(({ role }) => role === "person");
}

/** Follows an epic of this machine until it is at rest. */
export async function followEpic(db: Db, config: Config, id: string, onPoll: () => void): Promise<Epic> {
  const polled = () => {
    onPoll();
    return isAtRest(db, id);
  };
  for (;;) {
    await reconcile(db, config);
    if (!(await waitUntil(polled, timing().heartbeat, POLL_MS))) continue;
    await settleBeads(db, config, id);
    // A worker's parent may still be reconciling, and may yet find something to start.
    await waitUntil(() => pidsWithVariable(EPIC_TAG, id).length === 0, timing().heartbeat);
    if (polled()) return getEpic(db, id);
  }
}

/** Reconciles until the epic's workers that are no longer wanted have stopped, and their work is saved. */
export async function awaitStopped(db: Db, config: Config, epicId: string): Promise<void> {
  const stopped = async () => {
    await reconcile(db, config);
    return !allWorkers(db).some((worker) => worker.epicId === epicId && reapReasonOf(db, worker) === "unwanted");
  };
  await waitUntil(stopped, timing().stale + timing().claim, POLL_MS);
}
