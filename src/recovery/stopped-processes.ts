// Not all of Hekate's background processes are workers: there are also their parents, and reconciles. These have no
// heartbeat, yet one that is stopped may hold the database or a lock, or be the one that was to start the next worker.

import { rmSync } from "node:fs";
import { paths } from "../config/paths.ts";
import type { Db } from "../store/database.ts";
import { ATTEMPT_TAG } from "../system/environment.ts";
import { namesIn, readIfPresent, writeAtomically } from "../system/files.ts";
import { randomHex } from "../system/ids.ts";
import { readEnvironments } from "../system/platform.ts";
import { type Identity, identify, isAlive, ownIdentity, pidOf, signal } from "../system/processes.ts";
import { recentProcesses } from "../system/recent-processes.ts";
import { backgroundTag } from "../system/self.ts";
import { allWorkers } from "../tasks/workers.ts";

/** A foreground command holds the same locks while it reconciles, so other processes may resume it too. */
export function registerAsResumable(): Disposable {
  const mark = paths.lock(`reconciling/${randomHex(12)}`);
  try {
    writeAtomically(mark, ownIdentity() ?? "");
  } catch {
    // The disk is full, and the reconcile must still run to pause the epics.
  }
  return { [Symbol.dispose]: () => rmSync(mark, { force: true }) };
}

function reconcilingPids(): number[] {
  return namesIn(paths.lock("reconciling")).flatMap((name) => {
    const mark = paths.lock(`reconciling/${name}`);
    const identity = readIfPresent(mark);
    if (!identity) return [];
    if (isAlive(identity)) return pidOf(identity);
    rmSync(mark, { force: true });
    return [];
  });
}

/** Workers and what they started are left out: those are judged by their heartbeat. */
export function findStopped(db: Db): Identity[] {
  const stopped = recentProcesses().processes.filter((each) => each.stopped);
  if (stopped.length === 0) return [];
  const workers = allWorkers(db);
  const pidsWith = readEnvironments();
  const own = new Set([...pidsWith(...backgroundTag()), ...reconcilingPids()]);
  for (const pid of workers.flatMap(({ id }) => pidsWith(ATTEMPT_TAG, id))) own.delete(pid);
  return stopped
    .flatMap(({ pid }) => (own.has(pid) && identify(pid)) || [])
    .filter((identity) => !workers.some(({ process }) => process === identity));
}

/** Sends them SIGCONT, which is safe because each of their steps can be taken late. */
export function resumeStoppedProcesses(db: Db): void {
  for (const identity of findStopped(db)) signal(identity, "SIGCONT");
}
