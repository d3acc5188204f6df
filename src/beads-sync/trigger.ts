// When a sync with Beads starts, and who waits for it. Nothing here runs `bd`.

import { findBd, findBeads, NO_BD } from "../beads/locate.ts";
import type { Config } from "../config/config.ts";
import { paths } from "../config/paths.ts";
import { type Db, transaction } from "../store/database.ts";
import { DAY, waitUntil } from "../system/clock.ts";
import { environment } from "../system/environment.ts";
import { digest } from "../system/ids.ts";
import { tryLock } from "../system/lock.ts";
import { pidsWithVariable } from "../system/platform.ts";
import { startSelf } from "../system/self.ts";
import { backoff, timing } from "../system/timing.ts";
import { concludeAttempt } from "../tasks/attempts.ts";
import { type Epic, epicsToRun, getEpic, updateEpic } from "../tasks/epics.ts";
import { getTask } from "../tasks/tasks.ts";
import { fenced, type WorkerContext } from "../tasks/workers.ts";
import { askForRead, linksOf, type Sync, signatureOf, syncOf, updateSync, watchedEpics } from "./sync-state.ts";

/** Carried by the process that syncs one `.beads`. */
export const SYNC_TAG = "HEKATE_BEADS";

/** How long after an epic's end Hekate still tries to tell Beads. */
const GIVE_UP_AFTER = 30 * DAY;

type Watched = { epic: Epic; dir: string };

export const trySyncLock = (dir: string) => tryLock(paths.lock(`beads-${digest(dir)}`));

/** The epics in repositories with Beads that are open, or of whose end Beads has yet to hear. */
function watched(db: Db, config: Config): Watched[] {
  if (!config.beads.enabled || environment().worker) return [];
  const ids = new Set([...epicsToRun(db).map(({ id }) => id), ...watchedEpics(db)]);
  return [...ids].flatMap((id) => {
    const epic = getEpic(db, id);
    if (epic.endedAt !== null && epic.endedAt < Date.now() - GIVE_UP_AFTER) return [];
    const dir = findBeads(epic);
    return dir ? [{ epic, dir }] : [];
  });
}

export function dueForSync(db: Db, config: Config, now: number): Watched[] {
  return watched(db, config).filter(({ epic }) => {
    const { done, nextAt, seen } = syncOf(db, epic.id);
    if (done && !epic.tidy) updateSync(db, epic.id, { done: 0 });
    return nextAt <= now || seen !== signatureOf(db, epic.id);
  });
}

/** Called after every reconcile. Starts a detached sync with Beads if one is due, and never waits for `bd`. */
export function startDueSyncs(db: Db, config: Config): void {
  const dirs = new Set<string>();
  for (const { epic, dir } of dueForSync(db, config, Date.now())) {
    if (findBd(epic.searchPath)) dirs.add(dir);
    else finishSync(db, config, epic.id, roundOf(db, epic.id), { cause: NO_BD, down: true });
  }
  for (const dir of dirs) {
    // A sync that holds the lock looks again after it has let go.
    const free = trySyncLock(dir);
    free?.[Symbol.dispose]();
    if (free) startSelf(["_beads", dir], { [SYNC_TAG]: digest(dir) });
  }
}

/** The latest request and the epic's signature, as they were when a sync began. */
export type Round = { asked: number; signature: string };

export function roundOf(db: Db, epicId: string): Round {
  return { asked: syncOf(db, epicId).asked, signature: signatureOf(db, epicId) };
}

export const pauseAfter = ({ beads }: Config, failures: number) =>
  failures > 0 ? backoff(failures, beads.poll) : beads.poll;

/** Records how a sync ended, which frees all who wait for it. The epic has a note for as long as syncs fail. */
export function finishSync(db: Db, config: Config, id: string, round: Round, fault?: { cause: string; down: boolean }) {
  transaction(db, () => {
    const { notes, tidy } = getEpic(db, id);
    const before = syncOf(db, id);
    const failures = fault ? before.failures + 1 : 0;
    const note =
      fault && `Beads is behind: ${fault.cause}. No work is held up, and it is brought up to date once bd works.`;
    updateSync(db, id, {
      claimed: round.asked,
      finished: round.asked,
      seen: round.signature,
      failures,
      nextAt: Date.now() + pauseAfter(config, failures),
      down: fault?.down ? 1 : 0,
      done: !fault && tidy && round.signature === signatureOf(db, id) ? 1 : 0,
      note: note ?? null,
    });
    const others = notes.filter((other) => other !== before.note);
    updateEpic(db, id, { notes: note ? [...others, note] : others });
  });
}

/** Has Beads read afresh, and waits until the sync has passed the milestone. False if the epic is not synced. */
async function awaitSync(db: Db, config: Config, id: string, limitMs: number, passed: Condition): Promise<boolean> {
  if (!watched(db, config).some(({ epic }) => epic.id === id)) return false;
  const request = askForRead(db, id);
  const deadline = Date.now() + limitMs;
  const reached = () => passed(syncOf(db, id), request) || Date.now() >= deadline;
  // If the sync has died, this starts another.
  do startDueSyncs(db, config);
  while (!(await waitUntil(reached, timing().heartbeat, 50)));
  return true;
}

type Condition = (sync: Sync, request: number) => boolean;

/** Before an agent starts: claims its issue. False if Beads turns out to have closed it or given it to another. */
export async function mayStart(context: WorkerContext, taskId: string): Promise<boolean> {
  const { db, config, epicId } = context;
  if (linksOf(db, epicId).get(getTask(db, taskId).beadsId ?? "")?.told === "claimed") return true;
  const answered: Condition = ({ claimed, down }, request) => claimed >= request || down === 1;
  if (!(await awaitSync(db, config, epicId, config.beads.wait, answered))) return true;
  const task = getTask(db, taskId);
  if (task.state === "working") return true;
  fenced(context, () => concludeAttempt(db, task, "stopped", task.reason));
  return false;
}

/** Before an epic is closed: takes in the issues that have been added under it. */
export async function syncBeforeClose({ db, config, epicId }: WorkerContext): Promise<void> {
  const { beadsId, endedAt } = getEpic(db, epicId);
  if (!beadsId || endedAt) return;
  await awaitSync(db, config, epicId, config.beads.wait, (sync, request) => sync.finished >= request || !!sync.down);
}

/** After an epic has stopped: waits until Beads is up to date, or has failed once more. */
export async function settleBeads(db: Db, config: Config, epicId: string): Promise<void> {
  const settled: Condition = ({ finished, seen }, request) => finished >= request && seen === signatureOf(db, epicId);
  await awaitSync(db, config, epicId, 4 * config.beads.timeout, settled);
  const folder = findBeads(getEpic(db, epicId));
  if (folder) await waitUntil(() => pidsWithVariable(SYNC_TAG, digest(folder)).length === 0, timing().heartbeat);
}
