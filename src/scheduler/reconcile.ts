import { existsSync } from "node:fs";
import { startDueSyncs } from "../beads-sync/trigger.ts";
import type { Config } from "../config/config.ts";
import { followTip } from "../landing/advance-tip.ts";
import { findWorkersToReap, hasCrashed, type WorkerToReap } from "../recovery/liveness.ts";
import { reap } from "../recovery/reap.ts";
import { registerAsResumable, resumeStoppedProcesses } from "../recovery/stopped-processes.ts";
import { syncShared } from "../redis/sync.ts";
import type { Db } from "../store/database.ts";
import { logError } from "../store/error-log.ts";
import { checkoutsOf } from "../system/checkouts.ts";
import { environment } from "../system/environment.ts";
import { type Epic, epicsToRun, epicsWithBranchBehind, updateEpic } from "../tasks/epics.ts";
import { startRemoteWorkIfDue } from "../tasks/remote-trigger.ts";
import { transitionEpic } from "../tasks/transitions.ts";
import { allWorkers } from "../tasks/workers.ts";
import { schedule } from "./claim.ts";
import { shareEpic } from "./publish-status.ts";
import type { Action } from "./types.ts";

export type Reconciled = { reaped: WorkerToReap[]; actions: Action[] };

/**
 * The only scheduler. It compares the record with live processes and git, repairs the difference, and starts what
 * can start. Running it again changes nothing. `ended` is a worker that is known to have exited.
 */
export async function reconcile(db: Db, config: Config, ended?: string): Promise<Reconciled> {
  const done: Reconciled = { reaped: [], actions: [] };
  if (environment().worker) return done;
  const open = epicsToRun(db);
  using _resumable = open.length > 0 ? registerAsResumable() : undefined;
  // Before any write, since a process that is stopped or frozen may hold the database.
  if (open.length > 0 || allWorkers(db).length > 0) resumeStoppedProcesses(db);

  // A pass can make workers unwanted, by pausing an epic or ending a wait. So passes repeat until one does neither.
  for (let moved = true; moved; ) {
    const toReap = await findWorkersToReap(db, ended);
    const outcomes = await Promise.all(toReap.map((target) => reap(db, target)));
    for (const epic of open) findRepository(db, epic);
    if (open.length > 0) await syncShared(db, config.redis.url, 250);
    const actions = schedule(db, config);
    const reaped = toReap.filter((_, index) => outcomes[index]);
    done.reaped.push(...reaped);
    done.actions.push(...actions);
    // The crash of a worker that was just reaped may have paused or failed its epic.
    moved = reaped.some(({ reapReason }) => hasCrashed(reapReason));
    moved ||= actions.some(({ kind }) => kind === "pause" || kind === "setWakeTime");
  }

  for (const epic of epicsWithBranchBehind(db)) await catchUp(db, epic);
  if (config.redis.url && done.reaped.length + done.actions.length > 0) {
    const touched = new Set([...open.map(({ id }) => id), ...done.reaped.flatMap(({ worker }) => worker.epicId ?? [])]);
    for (const id of touched) shareEpic(db, id);
    await syncShared(db, config.redis.url);
  }
  startDueSyncs(db, config);
  startRemoteWorkIfDue(db);
  return done;
}

/** An epic outlives the worktree in which it was started, but not its repository. */
function findRepository(db: Db, epic: Epic): void {
  const { id, repo, gitDir } = epic;
  if (!existsSync(gitDir)) {
    transitionEpic(db, id, "abort", { reason: `its repository ${repo} is gone` });
  } else if (!existsSync(repo)) updateEpic(db, id, { repo: checkoutsOf(epic).find(existsSync) ?? gitDir });
}

/** The user had the branch checked out when the epic ended, and may have left it since. */
async function catchUp(db: Db, epic: Epic): Promise<void> {
  await followTip(db, epic).catch((error) => {
    logError(`moving ${epic.branch}`, error);
    updateEpic(db, epic.id, { branchBehind: false });
  });
}
