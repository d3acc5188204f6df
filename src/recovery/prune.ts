// Keeps the event log and the agents' logs within their age and size. An open epic's logs are never touched.
import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Config } from "../config/config.ts";
import { paths } from "../config/paths.ts";
import type { Db } from "../store/database.ts";
import { deleteEvents, prunableEvents } from "../store/events.ts";
import { HOUR } from "../system/clock.ts";
import { namesIn, writeAtomically } from "../system/files.ts";
import { count } from "../system/text.ts";
import { epicsNotCleanedUp } from "../tasks/epics.ts";

const MB = 1024 * 1024;

const openEpics = (db: Db) => epicsNotCleanedUp(db).map(({ id }) => id);
const oldEvents = (db: Db, { events }: Config) =>
  prunableEvents(db, events.max_mb * MB, Date.now() - events.keep, openEpics(db));

/** The ids of the epics whose logs are too old, or do not fit beside the newer ones. */
function oldLogs(db: Db, { logs }: Config): string[] {
  const open = new Set(openEpics(db));
  const folders = namesIn(paths.logs()).flatMap((epic) => {
    const folder = statSync(paths.logs(epic), { throwIfNoEntry: false });
    if (!folder?.isDirectory()) return [];
    const files = namesIn(paths.logs(epic)).flatMap(
      (name) => statSync(join(paths.logs(epic), name), { throwIfNoEntry: false }) ?? [],
    );
    const writtenAt = files.length > 0 ? Math.max(...files.map(({ mtimeMs }) => mtimeMs)) : folder.mtimeMs;
    return { epic, writtenAt, bytes: files.reduce((sum, { size }) => sum + size, 0) };
  });
  let total = 0;
  return folders
    .sort((a, b) => b.writtenAt - a.writtenAt)
    .filter(({ epic, writtenAt, bytes }) => {
      total += bytes;
      return !open.has(epic) && (total > logs.max_mb * MB || writtenAt < Date.now() - logs.keep);
    })
    .map(({ epic }) => epic);
}

type Pruned = { action: "prune_events" | "prune_logs"; text: string };

function describe(events: number[], epics: string[]): Pruned[] {
  const logs = epics.map((epic): Pruned => ({ action: "prune_logs", text: `remove the old logs of ${epic}` }));
  if (events.length === 0) return logs;
  return [{ action: "prune_events", text: `remove ${count(events.length, "old event")}` }, ...logs];
}

/** What `prune` would remove. */
export function findPrunable(db: Db, config: Config): Pruned[] {
  return describe(oldEvents(db, config), oldLogs(db, config));
}

/** Returns what it removed. */
export function prune(db: Db, config: Config): Pruned[] {
  const events = oldEvents(db, config);
  const epics = oldLogs(db, config);
  deleteEvents(db, events);
  for (const epic of epics) rmSync(paths.logs(epic), { recursive: true, force: true });
  return describe(events, epics);
}

export function pruneHourly(db: Db, config: Config): void {
  const mark = paths.cache("pruned");
  if (Math.abs(Date.now() - (statSync(mark, { throwIfNoEntry: false })?.mtimeMs ?? 0)) < HOUR) return;
  writeAtomically(mark, "");
  // A session that is still open is then told its epics' state once more.
  rmSync(paths.cache("told"), { recursive: true, force: true });
  prune(db, config);
}
