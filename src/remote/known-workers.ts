// The remote workers as this home last saw them, for what must not wait for Redis.

import { version } from "../../package.json";
import type { Db } from "../store/database.ts";
import { transaction } from "../store/database.ts";
import { insert, select } from "../store/rows.ts";
import { timing } from "../system/timing.ts";
import type { RemoteWorker } from "./presence.ts";

type Row = { name: string; checks: number; epics: number; version: string };

export function rememberWorkers(db: Db, workers: RemoteWorker[]): void {
  transaction(db, () => {
    db.query("DELETE FROM remoteWorkers").run();
    for (const { name, checks, epics, version, seenAt } of workers.filter(({ present }) => present))
      insert(db, "remoteWorkers", { name, checks: checks.running, epics: epics.running, version, seenAt });
  });
}

/** As `status --json` lists them. Only a worker of another release has a `version`. */
export function knownWorkers(db: Db) {
  const sql = "SELECT name, checks, epics, version FROM remoteWorkers WHERE seenAt > ? ORDER BY name";
  return select<Row>(db, sql, Date.now() - timing().remoteSilence).map(({ version: theirs, ...worker }) => ({
    ...worker,
    ...(theirs !== version && { version: theirs }),
  }));
}
