import { existsSync, rmSync } from "node:fs";
import { basename } from "node:path";
import { paths } from "../config/paths.ts";
import { removeBrokenEntries } from "../git/linked-worktrees.ts";
import { refs, removeRefLocks } from "../git/refs.ts";
import { settleLanding } from "../landing/advance-tip.ts";
import type { Db } from "../store/database.ts";
import { logError } from "../store/error-log.ts";
import { waitUntil } from "../system/clock.ts";
import { ATTEMPT_TAG } from "../system/environment.ts";
import { lock, tryLock } from "../system/lock.ts";
import { type Identity, isAlive, killProcessTree, type ProcessTree, signal } from "../system/processes.ts";
import { timing } from "../system/timing.ts";
import { type Epic, getEpic } from "../tasks/epics.ts";
import { getTask } from "../tasks/tasks.ts";
import { getWorker, stopWorkers, type Worker } from "../tasks/workers.ts";
import { saveWork } from "../worktrees/save.ts";
import type { WorkerToReap } from "./liveness.ts";
import { releaseClaim } from "./release-claim.ts";
import { resumeStoppedProcesses } from "./stopped-processes.ts";

export function processTreeOf({ id, process, agent }: Worker): ProcessTree {
  return { roots: [process, agent], tag: [ATTEMPT_TAG, id] };
}

/**
 * Ends a worker and all that it started, saves its work and releases its claim. The claim stays until every
 * process is confirmed dead, because git cannot check a fencing token. False if another process is reaping it.
 */
export async function reap(db: Db, target: WorkerToReap): Promise<boolean> {
  const { id, process } = target.worker;
  const { reapReason } = target;
  using turn = tryLock(reaperLockPath(id)) ?? (target.own ? await awaitReaperLock(db, id) : undefined);
  if (!turn) return false;
  // A frozen worker may hold the database's write lock. Reaps that run together all get here before any of them writes.
  await kill(reapReason === "frozen" ? process : null);
  // From here on, a worker that wakes up or starts late can change nothing.
  stopWorkers(db, { id });
  const worker = getWorker(db, id);
  if (worker) {
    // The worker goes first, or it would see its agent die and record that. It is safe to kill at any step.
    await kill(worker.process);
    if (!(await killProcessTree(processTreeOf(worker)))) return false;
    const epic = worker.epicId ? getEpic(db, worker.epicId) : undefined;
    // It may have finished just before it was stopped.
    const cause = worker.finished ? "ended" : reapReason;
    if (epic && cause !== "ended")
      await saveAndUnlock(db, epic, worker).catch((error) => logError(`saving ${id}`, error));
    releaseClaim(db, { worker, reapReason: cause });
  }
  rmSync(paths.worker(id), { recursive: true, force: true });
  // With the row gone, whoever takes this lock finds nothing to do.
  rmSync(reaperLockPath(id), { force: true });
  return worker !== undefined;
}

const reaperLockPath = (id: string) => paths.lock(`reaper-${id}`);

/** Waits for another reaper of the same worker, which may itself die or be suspended. */
async function awaitReaperLock(db: Db, id: string): Promise<Disposable> {
  const resuming = setInterval(() => resumeStoppedProcesses(db), timing().heartbeat);
  return lock(reaperLockPath(id)).finally(() => clearInterval(resuming));
}

/** Waits until the process is gone. Until then, a reconcile that it started would count as its descendant. */
async function kill(process: Identity | null): Promise<void> {
  if (!process) return;
  signal(process, "SIGKILL");
  await waitUntil(() => !isAlive(process), timing().watch, 5);
}

/** If this fails, nothing is lost: the worktree stays the task's, and a recorded landing is settled by the next lander. */
async function saveAndUnlock(db: Db, epic: Epic, { role, taskId }: Worker): Promise<void> {
  if (!existsSync(epic.gitDir) || role === "planner") return;
  await removeBrokenEntries(epic, epic.id);
  if (taskId) {
    const task = getTask(db, taskId);
    const found = task.worktree ? [refs.found(epic.id, basename(task.worktree))] : [];
    removeRefLocks(epic, [refs.work(epic.id, task.key), ...found]);
    // In the other states, its tree is what is being judged or has been.
    if (["working", "ready", "asking", "taken", "skipped"].includes(task.state)) await saveWork(db, epic, taskId);
  } else {
    removeRefLocks(epic, [role === "closer" ? refs.all(epic.id) : refs.tip(epic.id), `refs/heads/${epic.branch}`]);
    await settleLanding(db, epic);
  }
}
