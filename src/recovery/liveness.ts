import type { Db } from "../store/database.ts";
import { waitUntil } from "../system/clock.ts";
import { isAlive } from "../system/processes.ts";
import { timing } from "../system/timing.ts";
import { attemptsOf } from "../tasks/attempts.ts";
import { getEpic, hasEnded, nextWake } from "../tasks/epics.ts";
import { getTask } from "../tasks/tasks.ts";
import { allWorkers, getWorker, lastHeartbeat, type Worker } from "../tasks/workers.ts";

/**
 * - ended: it did its job and exited
 * - dead: it died, or never started
 * - frozen: it is alive, but its heartbeat is stale
 * - unwanted: its task or epic has been paused, cancelled or taken from it
 */
export type ReapReason = "ended" | "dead" | "frozen" | "unwanted";

/** A worker that has ended, or is no longer wanted, has not crashed. */
export const hasCrashed = (reapReason: ReapReason | undefined) => reapReason === "dead" || reapReason === "frozen";

/** `own`: this process was started to reap that worker, and no other may come to do it. */
export type WorkerToReap = { worker: Worker; reapReason: ReapReason; own?: boolean };

/** Changes nothing. `ended` is a worker whose parent has just seen it exit. */
export function reapReasonOf(db: Db, worker: Worker, ended?: string): ReapReason | undefined {
  if (!isRunning(worker, ended)) return worker.stopping ? "unwanted" : worker.finished ? "ended" : "dead";
  if (worker.stopping || (!worker.finished && !isWanted(db, worker))) return "unwanted";
  // A person may suspend their terminal for as long as they like.
  const stale = worker.process && worker.role !== "person" && Date.now() - lastHeartbeat(worker) > timing().stale;
  return stale ? "frozen" : undefined;
}

function isRunning({ id, process, claimant, claimedAt }: Worker, ended: string | undefined): boolean {
  if (id === ended) return false;
  if (process) return isAlive(process);
  return Date.now() - claimedAt < timing().claim && (claimant === null || isAlive(claimant));
}

function isWanted(db: Db, { role, epicId, taskId, provider, agent }: Worker): boolean {
  if (!epicId) return nextWake(db) !== undefined;
  if (role === "person") return true;
  const epic = getEpic(db, epicId);
  if (epic.status === "paused" || (hasEnded(epic) && role !== "closer")) return false;
  if (!taskId) return true;
  const { state } = getTask(db, taskId);
  if (state === "skipped" || state === "taken") return false;
  if (state === "landed" || state === "failed") return agent === null;
  // Any other runner either has its task, or has handed it on and is about to exit.
  return state !== "ready" || !isInterrupted(db, taskId, provider);
}

/** The task was made ready by a person while its attempt was still open. */
function isInterrupted(db: Db, taskId: string, provider: string | null): boolean {
  const outcome = attemptsOf(db, taskId).at(-1)?.outcome;
  return outcome === (provider ? null : "finished");
}

/** The workers that need the reaper. One that seems frozen is watched first, and counts only if its heartbeat stays put. */
export async function findWorkersToReap(db: Db, ended?: string): Promise<WorkerToReap[]> {
  const toReap = allWorkers(db).flatMap((first) => {
    // The claim may have passed to another process since its row was read, so read it again before deciding.
    const worker = reapReasonOf(db, first, ended) && getWorker(db, first.id);
    const reapReason = worker && reapReasonOf(db, worker, ended);
    return worker && reapReason ? [{ worker, reapReason, own: worker.id === ended, beat: lastHeartbeat(worker) }] : [];
  });
  const isStill = ({ worker, reapReason, beat }: (typeof toReap)[number]) =>
    reapReason === "frozen" && lastHeartbeat(worker) === beat;
  await waitUntil(() => !toReap.some(isStill), timing().watch, 100);
  return toReap.filter((target) => target.reapReason !== "frozen" || isStill(target));
}
