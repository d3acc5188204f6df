// A tag finds a process only while its environment can be read. So the processes of each script and agent are recorded
// as well: in a folder for each tag, with an empty file for each id. A file stands for the process, the process group and
// the session of that id, as they were at the file's time.

import { mkdirSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ATTEMPT_TAG, environment } from "./environment.ts";
import { orUndefined } from "./errors.ts";
import { namesIn } from "./files.ts";
import { digest } from "./ids.ts";
import { once } from "./once.ts";
import type { ProcessInfo } from "./platform.ts";
import { sessionOf } from "./platform.ts";
import type { Listing } from "./recent-processes.ts";
import { listNow, recentProcesses } from "./recent-processes.ts";

export type Tag = [name: string, value: string];

/** A start time is known only to the second. */
const SLACK_MS = 2000;

/** A group none of whose members is older than this, counted from when it was last seen, is a later one with its id. */
const UNSEEN_MS = 60_000;

export const recordsFolder = () => join(environment().stateDir, "processes");
export const recordFolder = (tag: Tag) => join(recordsFolder(), digest(tag.join("=")));

const idsOf = ({ pid, group }: ProcessInfo) => [pid, group, sessionOf(pid) ?? pid];

/** For each recorded id, the processes that it still stands for. */
function recordedIn(folder: string, processes: ProcessInfo[]) {
  const names = namesIn(folder);
  const ids = new Map(names.length > 0 ? processes.map((each) => [each, idsOf(each)]) : []);
  return names.map((name) => {
    const id = Number(name);
    const seenAt = statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    const members = processes.filter((each) => ids.get(each)?.includes(id));
    const holder = members.find(({ pid }) => pid === id);
    const isSame = holder
      ? holder.startedAt <= seenAt + SLACK_MS
      : members.some(({ startedAt }) => startedAt <= seenAt + UNSEEN_MS);
    return { name, seenAt, members: isSame ? members : [] };
  });
}

export function recordedUnder(tag: Tag, processes: ProcessInfo[]): ProcessInfo[] {
  return recordedIn(recordFolder(tag), processes).flatMap(({ members }) => members);
}

export const hasRecords = (tag: Tag) => namesIn(recordFolder(tag)).length > 0;

export const deleteRecords = (tag: Tag) => rmSync(recordFolder(tag), { recursive: true, force: true });

export function withDescendants(roots: ProcessInfo[], processes: ProcessInfo[]): ProcessInfo[] {
  const children = Map.groupBy(processes, ({ parent }) => parent);
  const found = new Set(roots);
  for (const each of found) for (const child of children.get(each.pid) ?? []) found.add(child);
  return [...found];
}

/** Records all that descends from the recorded, and drops each id that has ended, before another process can get it. */
function refresh(tag: Tag, { at, processes }: Listing): void {
  const folder = recordFolder(tag);
  const known = recordedIn(folder, processes);
  for (const { name, seenAt, members } of known)
    if (members.length === 0 && seenAt < at - SLACK_MS) rmSync(join(folder, name), { force: true });
  const own = processes.filter(({ pid }) => pid === process.pid).flatMap(idsOf);
  const found = withDescendants(
    known.flatMap(({ members }) => members),
    processes,
  );
  for (const id of own.length > 0 ? new Set(found.flatMap(idsOf)) : []) {
    if (id <= 1 || own.includes(id)) continue;
    writeFileSync(join(folder, String(id)), "");
    utimesSync(join(folder, String(id)), at / 1000, at / 1000);
  }
}

/** The worker's own tag, by which the reaper looks, and this one. None outside a worker, where no state may be written. */
export function tagsToRecord(tag: Tag): Tag[] {
  const worker = environment().variables[ATTEMPT_TAG];
  return worker ? [tag, [ATTEMPT_TAG, worker]] : [];
}

/** Keeps a new child's processes on record until the result is disposed of. A full disk leaves only the tag. */
export function keepOnRecord(pid: number, tag: Tag): Disposable & { refreshNow(): void } {
  const tags = tagsToRecord(tag);
  const forEach = (step: (tag: Tag) => void) => {
    for (const each of tags) orUndefined(() => step(each));
  };
  forEach((each) => {
    mkdirSync(recordFolder(each), { recursive: true, mode: 0o700 });
    writeFileSync(join(recordFolder(each), String(pid)), "");
  });
  const look = (list: () => Listing) => {
    const listing = once(list);
    forEach((each) => refresh(each, listing()));
  };
  const timer = setInterval(() => look(recentProcesses), 2000);
  return { refreshNow: () => look(listNow), [Symbol.dispose]: () => clearInterval(timer) };
}
