// What a crash leaves that no worker's row points to. Only `hekate reap` looks for it, since that takes a search.

import { existsSync, rmSync, statSync } from "node:fs";
import { paths } from "../config/paths.ts";
import { brokenEntries, removeBrokenEntries } from "../git/linked-worktrees.ts";
import { refLocks, refs } from "../git/refs.ts";
import type { Db } from "../store/database.ts";
import { DAY } from "../system/clock.ts";
import { ATTEMPT_TAG } from "../system/environment.ts";
import { namesIn } from "../system/files.ts";
import { killProcessTree, type ProcessTree, processesIn } from "../system/processes.ts";
import { remoteWorkerTag } from "../system/self.ts";
import { allEpics } from "../tasks/epics.ts";
import { getWorker, type Worker } from "../tasks/workers.ts";
import { orphanedEpics, removeOrphanedWorktrees } from "./orphaned-worktrees.ts";

export type Leftover = { action: string; text: string; remove(): unknown };

/** `healthy` workers may be using their epic's refs and worktrees, so those epics are left alone. */
export function findLeftovers(db: Db, healthy: Worker[]): Leftover[] {
  const idle = allEpics(db).filter(
    ({ id, gitDir }) => !healthy.some(({ epicId }) => epicId === id) && existsSync(gitDir),
  );
  const inGit = idle.flatMap((epic) => [
    ...refLocks(epic, [refs.all(epic.id), `refs/heads/${epic.branch}`]).map((path) => ({
      action: "remove_lock",
      text: `remove git's leftover lock ${path}`,
      remove: () => rmSync(path, { force: true }),
    })),
    ...brokenEntries(epic, epic.id).map((path) => ({
      action: "remove_worktree",
      text: `remove the dead or half-made worktree entry ${path}`,
      remove: () => removeBrokenEntries(epic, epic.id),
    })),
  ]);
  const orphans = orphanedEpics(db).map((id) => ({
    action: "remove_worktree",
    text: `save the worktrees of ${id}, which the database has lost, under ${refs.found(id, "")} and remove them`,
    remove: () => removeOrphanedWorktrees(id),
  }));
  return [...strayFolders(db), ...inGit, ...orphans];
}

/** The folders of workers that are no longer recorded, with any process that still carries their tag. */
function strayFolders(db: Db): Leftover[] {
  return namesIn(paths.worker("")).flatMap((name) => {
    const folder = paths.worker(name);
    // A foreground command's run has no row, and may still be going.
    const inUse =
      name.startsWith("run-") && (statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? 0) > Date.now() - DAY;
    if (inUse || name === remoteWorkerTag() || getWorker(db, name)) return [];
    const processes: ProcessTree = { tag: [ATTEMPT_TAG, name] };
    const pids = processesIn(processes).map(({ pid }) => pid);
    return {
      action: pids.length > 0 ? "end_processes" : "remove_folder",
      text: `${pids.length > 0 ? `end the orphans ${pids.join(", ")} and ` : ""}remove ${folder}`,
      remove: async () => (await killProcessTree(processes)) && rmSync(folder, { recursive: true, force: true }),
    };
  });
}
