// `hekate reap`: a reconcile that also looks for leftover files and processes, and that can say what it would do.

import type { Config } from "../config/config.ts";
import { refs } from "../git/refs.ts";
import { findLeftovers } from "../recovery/leftovers.ts";
import { findWorkersToReap, type WorkerToReap } from "../recovery/liveness.ts";
import { findPrunable, prune } from "../recovery/prune.ts";
import { processTreeOf, reap as reapWorker } from "../recovery/reap.ts";
import { releaseClaim } from "../recovery/release-claim.ts";
import { findStopped, registerAsResumable, resumeStoppedProcesses } from "../recovery/stopped-processes.ts";
import { decide } from "../scheduler/decide.ts";
import { reconcile } from "../scheduler/reconcile.ts";
import { loadSnapshot } from "../scheduler/snapshot.ts";
import type { Action } from "../scheduler/types.ts";
import type { Db } from "../store/database.ts";
import { pidOf, processesIn } from "../system/processes.ts";
import { getTask } from "../tasks/tasks.ts";
import { allWorkers } from "../tasks/workers.ts";
import { action, option } from "./action.ts";

type ReapAction = { action: string; text: string };

/** Returns what it did, or with `dryRun` what it would do, in the same words. */
export const reap = action({
  input: { dryRun: option },
  async run({ db, config }, { dryRun }): Promise<ReapAction[]> {
    const toReap = await findWorkersToReap(db);
    const healthy = allWorkers(db).filter(({ id }) => !toReap.some(({ worker }) => worker.id === id));
    const leftovers = findLeftovers(db, healthy);
    const cleanUp = [
      ...findStopped(db).map((each) => ({ action: "continue", text: `let the stopped process ${pidOf(each)} go on` })),
      ...toReap.flatMap((target) => plannedActions(db, target)),
      ...leftovers.map(({ action, text }) => ({ action, text })),
    ];
    if (dryRun)
      return [...cleanUp, ...dryRunSchedule(db, config, toReap).flatMap(describe), ...findPrunable(db, config)];

    using _resumable = registerAsResumable();
    resumeStoppedProcesses(db);
    await Promise.all(toReap.map((target) => reapWorker(db, target)));
    for (const { remove } of leftovers) await remove();
    return [...cleanUp, ...(await reconcile(db, config)).actions.flatMap(describe), ...prune(db, config)];
  },
});

function plannedActions(db: Db, { worker, reapReason }: WorkerToReap): ReapAction[] {
  const who = `the ${reapReason} ${worker.role}${worker.epicId ? ` of ${worker.taskId ?? worker.epicId}` : ""}`;
  const pids = processesIn(processTreeOf(worker)).map(({ pid }) => pid);
  const task = worker.taskId ? getTask(db, worker.taskId) : undefined;
  const unfinished = task && reapReason !== "ended" && ["working", "taken"].includes(task.state);
  return [
    pids.length > 0
      ? { action: "end_processes", text: `end ${pids.join(", ")}, of ${who}` }
      : { action: "forget", text: `forget ${who}` },
    ...(unfinished && task.worktreeReady
      ? [{ action: "save", text: `save its work under ${refs.work(task.epicId, task.key)}` }]
      : []),
    ...(unfinished ? [{ action: "requeue", text: `requeue ${task.id}` }] : []),
  ];
}

/** What the scheduler would decide once these workers were gone. The changes are rolled back. */
function dryRunSchedule(db: Db, config: Config, toReap: WorkerToReap[]): Action[] {
  db.run("BEGIN IMMEDIATE");
  try {
    for (const target of toReap) releaseClaim(db, target);
    return decide(loadSnapshot(db, config));
  } finally {
    db.run("ROLLBACK");
  }
}

function describe(action: Action): ReapAction[] {
  if (action.kind === "pause") return [{ action: "pause", text: `pause ${action.epicId}: ${action.reason}` }];
  if (action.kind === "start")
    return [{ action: "start", text: `start the ${action.role}${action.epicId ? ` of ${action.epicId}` : ""}` }];
  if (action.kind !== "run") return [];
  const { task, provider } = action;
  return [{ action: "start", text: provider ? `start ${task.id} on ${provider}` : `verify ${task.id}` }];
}
