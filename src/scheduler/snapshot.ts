import { existsSync, statfsSync } from "node:fs";
import type { Config } from "../config/config.ts";
import { paths } from "../config/paths.ts";
import type { Provider } from "../config/providers.ts";
import { availabilityOf } from "../providers/availability.ts";
import { missingKey } from "../providers/keys.ts";
import { providersOf } from "../providers/repo-access.ts";
import { budgetReached } from "../providers/usage.ts";
import { loadRoutingHistory, NO_HISTORY } from "../routing/history.ts";
import type { Option } from "../routing/placement.ts";
import type { Db } from "../store/database.ts";
import { EPIC_TAG, environment } from "../system/environment.ts";
import { availableMemory, pidsWithVariable } from "../system/platform.ts";
import { lastAttemptStart } from "../tasks/attempts.ts";
import { type Epic, epicsToRun } from "../tasks/epics.ts";
import { tasksOf } from "../tasks/tasks.ts";
import { allWorkers } from "../tasks/workers.ts";
import type { State } from "./types.ts";

const MEGABYTE = 1024 * 1024;

type Machine = { freeMemory: number; leftToOthers: string[] };

/** What takes another program to find out on a Mac, and so is not read inside a transaction. */
export function lookAtMachine(db: Db, config: Config): Machine {
  const epics = epicsToRun(db);
  const left = epics.filter((epic) => providersOf(config, epic).some(missingKey) && hasOtherProcesses(epic));
  return { freeMemory: availableMemory(), leftToOthers: left.map(({ id }) => id) };
}

/** Reads all that the scheduler decides on. */
export function loadSnapshot(db: Db, config: Config, machine = lookAtMachine(db, config)): State {
  const now = Date.now();
  const workers = allWorkers(db);
  const epics = epicsToRun(db);

  const options = new Map<string, Option>();
  const optionFor = (provider: Provider): Option => {
    const { error, slots, promptsLeft } = availabilityOf(db, provider, now);
    const free = Math.min(slots - workers.filter((worker) => worker.provider === provider.name).length, promptsLeft);
    return { provider, error, free, missingKey: missingKey(provider) };
  };
  const epicStates = epics.map((epic) => {
    const own = providersOf(config, epic).map((provider) =>
      options.getOrInsertComputed(provider.name, () => optionFor(provider)),
    );
    const leftToOthers = machine.leftToOthers.includes(epic.id);
    // An epic writes to the state folder, its repository and the worktrees' folder, which may be on a disk of its own.
    const diskFull = fullDisk([paths.stateDir(), paths.worktrees(), epic.gitDir], config.agents.disk_mb);
    const tasks = tasksOf(db, epic.id);
    const overBudget = budgetReached(db, epic.id);
    return { epic, tasks, options: own, lastStart: lastAttemptStart(db, epic.id), overBudget, diskFull, leftToOthers };
  });

  const mustRoute = epicStates.some(({ tasks }) => tasks.some(({ state }) => state === "ready"));
  // An agent that has been claimed but is not up yet has not taken its memory.
  const starting = workers.filter(({ provider, agent }) => provider && !agent).length;
  return {
    now,
    epics: epicStates,
    workers,
    maxAgents: config.agents.max,
    memoryFor: Math.floor(machine.freeMemory / (config.agents.memory_mb * MEGABYTE)) - starting,
    experience: mustRoute ? loadRoutingHistory(db) : NO_HISTORY,
  };
}

/** Workers that this process started would lack the key too, so an epic that has other processes is left to them. */
function hasOtherProcesses({ id }: Epic): boolean {
  return environment().epic !== id && pidsWithVariable(EPIC_TAG, id).length > 0;
}

function fullDisk(folders: string[], leastMb: number): string | undefined {
  for (const folder of folders) {
    if (!existsSync(folder)) continue;
    const { bavail, bsize } = statfsSync(folder);
    const freeMb = Math.floor((bavail * bsize) / MEGABYTE);
    if (freeMb < leastMb)
      return `the disk that holds ${folder} is full (${freeMb} MB free, and ${leastMb} MB are needed)`;
  }
  return undefined;
}
