// Keeps the event log and the agents' logs within their age and size. An open epic's logs are never touched.
import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Config } from "../config/config.ts";
import { paths } from "../config/paths.ts";
import type { Db } from "../store/database.ts";
import { HOUR } from "../system/clock.ts";
import { namesIn, writeAtomically } from "../system/files.ts";
import { count } from "../system/text.ts";

const MB = 1024 * 1024;
const OPEN_EPICS = "SELECT id FROM epics WHERE tidy = 0";

/** A row takes about 150 bytes beside its data. Over the size, tool calls go before an epic's history does. */
const SURPLUS_EVENTS = `
  SELECT id FROM (
    SELECT id, at, epicId, sum(octet_length(data) + 150) OVER (ORDER BY kind = 'tool_use', id DESC) AS bytes FROM events
  ) WHERE bytes > $bytes OR (at < $before AND coalesce(epicId, '') NOT IN (${OPEN_EPICS}))`;

/** Deleting in small steps leaves the write lock free for the hooks. */
const BATCH = 2000;

function surplusEvents(db: Db, { events }: Config): number[] {
  const limits = { bytes: events.max_mb * MB, before: Date.now() - events.keep };
  return db
    .query<{ id: number }, typeof limits>(SURPLUS_EVENTS)
    .all(limits)
    .map(({ id }) => id);
}

/** The ids of the epics whose logs are too old, or do not fit beside the newer ones. */
function prunableLogs(db: Db, { logs }: Config): string[] {
  const open = new Set(db.query(OPEN_EPICS).values().flat());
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
  return events.length > 0
    ? [{ action: "prune_events", text: `remove ${count(events.length, "old event")}` }, ...logs]
    : logs;
}

/** What `prune` would remove. */
export function findPrunable(db: Db, config: Config): Pruned[] {
  return describe(surplusEvents(db, config), prunableLogs(db, config));
}

/** Returns what it removed. */
export function prune(db: Db, config: Config): Pruned[] {
  const [events, epics] = [surplusEvents(db, config), prunableLogs(db, config)];
  const remove = db.query("DELETE FROM events WHERE id IN (SELECT value FROM json_each(?))");
  for (let from = 0; from < events.length; from += BATCH) remove.run(JSON.stringify(events.slice(from, from + BATCH)));
  for (const epic of epics) rmSync(paths.logs(epic), { recursive: true, force: true });
  return describe(events, epics);
}

export function pruneHourly(db: Db, config: Config): void {
  const mark = paths.cache("pruned");
  if (Math.abs(Date.now() - (statSync(mark, { throwIfNoEntry: false })?.mtimeMs ?? 0)) < HOUR) return;
  writeAtomically(mark, "");
  prune(db, config);
}
