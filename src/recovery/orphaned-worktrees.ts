// Worktrees of epics that the database does not know, because it was deleted, emptied or set aside.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { paths } from "../config/paths.ts";
import { originOf } from "../git/clone/origin.ts";
import { releaseHeldCommits } from "../git/refs.ts";
import type { Repository } from "../git/repository.ts";
import { repositoryAround } from "../git/repository.ts";
import { removeWorktree } from "../git/worktrees.ts";
import type { Db } from "../store/database.ts";
import { logError } from "../store/error-log.ts";
import { EPIC_TAG } from "../system/environment.ts";
import { namesIn } from "../system/files.ts";
import { killProcessTree } from "../system/processes.ts";
import { removeFolder } from "../system/remove-folder.ts";
import { epicWithId } from "../tasks/epics.ts";
import { forgetWorktree, metadataOf, updateMetadata, worktreesOf } from "../worktrees/metadata.ts";
import { REMOTE_POOL } from "../worktrees/pool.ts";
import { backUpWorktree } from "../worktrees/save.ts";

export function orphanedEpics(db: Db): string[] {
  return namesIn(paths.worktrees()).filter(
    (id) => !id.startsWith(REMOTE_POOL) && worktreesOf(id).length > 0 && !epicWithId(db, id),
  );
}

/** Saves each under a ref of its repository. Returns those that are safe to remove. */
export async function saveOrphanedWorktrees(id: string): Promise<{ worktree: string; repository?: Repository }[]> {
  await killProcessTree({ tag: [EPIC_TAG, id] });
  const saved = [];
  for (const worktree of worktreesOf(id)) {
    try {
      const isCheckout = existsSync(join(worktree, ".git"));
      const repository = originOf(worktree) ?? (isCheckout ? await repositoryAround(worktree) : undefined);
      const isSafe = repository ? await backUpWorktree({ ...repository, id }, worktree) : !metadataOf(worktree)?.used;
      if (isSafe || !existsSync(worktree)) saved.push({ worktree, repository });
    } catch (error) {
      logError(`saving ${worktree}`, error);
    }
  }
  return saved;
}

/** One that cannot be saved stays where it is. */
export async function removeOrphanedWorktrees(id: string): Promise<void> {
  for (const { worktree, repository } of await saveOrphanedWorktrees(id)) {
    updateMetadata(worktree, { used: false });
    await (repository ? removeWorktree(repository, worktree) : removeFolder(worktree));
    if (repository && existsSync(repository.repo)) await releaseHeldCommits(repository, id);
    forgetWorktree(worktree);
  }
  await removeFolder(paths.installs(id));
  if (worktreesOf(id).length === 0) await removeFolder(paths.worktrees(id));
}
