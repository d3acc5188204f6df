// Starts the background process that talks to remote workers. It opens no connection itself, so a hook may call it.

import { paths } from "../config/paths.ts";
import type { Db } from "../store/database.ts";
import { EPIC_TAG, environment } from "../system/environment.ts";
import { tryLock } from "../system/lock.ts";
import { startSelf } from "../system/self.ts";

export const remoteLock = () => tryLock(paths.lock("remote"));

/** Whether an epic waits to be handed over, or its owner has not been asked for `maxAgeMs`. */
export function hasRemoteWork(db: Db, maxAgeMs = Infinity): boolean {
  const sql = `SELECT 1 FROM epics LEFT JOIN grants ON epicId = id WHERE tidy = 0 AND runsOn NOT NULL
    AND iif(owner IS NULL, status != 'paused', NOT accepted OR triedAt < ?)`;
  return db.query(sql).get(Math.max(0, Date.now() - maxAgeMs)) !== null;
}

export function startRemoteWorkIfDue(db: Db, maxAgeMs = Infinity): void {
  if (environment().worker || !hasRemoteWork(db, maxAgeMs)) return;
  // A process that holds the lock looks again after it has let go.
  const free = remoteLock();
  free?.[Symbol.dispose]();
  if (free) startSelf(["_remote"], { [EPIC_TAG]: undefined });
}
