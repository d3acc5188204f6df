// `hekate reap`: a reconcile that also looks for litter, and that can say what it would do.

import type { Config } from "../config/config.ts";
import { refs } from "../git/refs.ts";
import { findLitter } from "../recovery/leftovers.ts";
import { findPatients, type Patient } from "../recovery/liveness.ts";
import { familyOf, reap } from "../recovery/reap.ts";
import { freeSeat } from "../recovery/release-claim.ts";
import { allowThawing, findStopped, thaw } from "../recovery/stopped-processes.ts";
import type { Db } from "../store/database.ts";
import { findPrunable, prune } from "../store/prune.ts";
import { membersOf, pidOf } from "../system/processes.ts";
import { getTask } from "../tasks/tasks.ts";
import { allWorkers } from "../tasks/workers.ts";
import { decide } from "./decide.ts";
import { reconcile } from "./reconcile.ts";
import { lookAtState } from "./snapshot.ts";
import type { Action } from "./types.ts";

export type Deed = { action: string; text: string };

/** Returns what it did, or with `dryRun` what it would do, in the same words. */
export async function runReaper(db: Db, config: Config, dryRun: boolean): Promise<Deed[]> {
  const patients = await findPatients(db);
  const healthy = allWorkers(db).filter(({ id }) => !patients.some(({ worker }) => worker.id === id));
  const litter = findLitter(db, healthy);
  const deeds = [
    ...findStopped(db).map((each) => ({ action: "continue", text: `let the stopped process ${pidOf(each)} go on` })),
    ...patients.flatMap((patient) => treatmentOf(db, patient)),
    ...litter.map(({ action, text }) => ({ action, text })),
  ];
  if (dryRun) return [...deeds, ...foresee(db, config, patients).flatMap(describe), ...findPrunable(db, config)];

  using _wakeable = allowThawing();
  thaw(db);
  await Promise.all(patients.map((patient) => reap(db, patient)));
  for (const { remove } of litter) await remove();
  return [...deeds, ...(await reconcile(db, config)).actions.flatMap(describe), ...prune(db, config)];
}

function treatmentOf(db: Db, { worker, ailment }: Patient): Deed[] {
  const who = `the ${ailment} ${worker.role}${worker.epicId ? ` of ${worker.taskId ?? worker.epicId}` : ""}`;
  const pids = membersOf(familyOf(worker)).map(({ pid }) => pid);
  const task = worker.taskId ? getTask(db, worker.taskId) : undefined;
  const unfinished = task && ailment !== "ended" && ["working", "taken"].includes(task.state);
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

/** What the scheduler would decide once these workers were gone. Nothing of it is kept. */
function foresee(db: Db, config: Config, patients: Patient[]): Action[] {
  db.run("BEGIN IMMEDIATE");
  try {
    for (const patient of patients) freeSeat(db, patient);
    return decide(lookAtState(db, config));
  } finally {
    db.run("ROLLBACK");
  }
}

function describe(action: Action): Deed[] {
  switch (action.kind) {
    case "start":
      return [{ action: "start", text: `start the ${action.role}${action.epicId ? ` of ${action.epicId}` : ""}` }];
    case "run":
      return [
        {
          action: "start",
          text: action.provider ? `start ${action.task.id} on ${action.provider}` : `verify ${action.task.id}`,
        },
      ];
    case "pause":
      return [{ action: "pause", text: `pause ${action.epicId}: ${action.reason}` }];
    default:
      return [];
  }
}
