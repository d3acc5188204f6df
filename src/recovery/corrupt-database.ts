// Recovery from a damaged database. All that is needed for it is in the file system and in git.

import { paths } from "../config/paths.ts";
import { isCorrupt, setDatabaseAside } from "../store/corruption.ts";
import { ATTEMPT_TAG, EPIC_TAG } from "../system/environment.ts";
import { namesIn } from "../system/files.ts";
import { lock } from "../system/lock.ts";
import { killProcessTree } from "../system/processes.ts";
import { saveOrphanedWorktrees } from "./orphaned-worktrees.ts";

/** Sets a damaged database aside, stops all workers and saves their worktrees. Returns a message for the user. */
export async function recoverFromCorruptDatabase(): Promise<string | undefined> {
  using _one = await lock(paths.lock("corrupt-database"));
  if (!isCorrupt()) return undefined;
  const epics = namesIn(paths.worktrees());
  // Without their rows the workers would never be reaped, and their agents would go on spending.
  await Promise.all([
    ...epics.map((id) => killProcessTree({ tag: [EPIC_TAG, id] })),
    ...namesIn(paths.worker("")).map((id) => killProcessTree({ tag: [ATTEMPT_TAG, id] })),
  ]);
  const aside = setDatabaseAside();
  for (const id of epics) await saveOrphanedWorktrees(id);
  return [
    `the database was damaged, so it was set aside as ${aside} and a new one was begun.`,
    "No work is lost. In each repository, what landed is on the branches hekate/*, and unfinished work is under refs/hekate/:",
    "  git for-each-ref refs/hekate refs/heads/hekate",
    ...(epics.length > 0
      ? [`The worktrees of ${epics.join(", ")} are left in ${paths.worktrees()}; hekate reap removes them.`]
      : []),
  ].join("\n");
}
