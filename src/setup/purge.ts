// Removing Hekate's state. Branches and refs are git's and stay, so only what is not yet in git stands in the way.

import { existsSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { paths } from "../config/paths.ts";
import { ownRefTargets } from "../git/clone/refs.ts";
import { git, gitList, tryGit } from "../git/git.ts";
import { checkoutAround, type Repository, repositoryAround, resolveCommit } from "../git/repository.ts";
import { removeWorktree } from "../git/worktrees.ts";
import type { Db } from "../store/database.ts";
import { HekateError } from "../system/errors.ts";
import { namesIn } from "../system/files.ts";
import { tryLock } from "../system/lock.ts";
import { recordsFolder } from "../system/process-records.ts";
import { isAlive } from "../system/processes.ts";
import { listSome } from "../system/text.ts";
import { allEpics, hasEnded } from "../tasks/epics.ts";
import { allWorkers } from "../tasks/workers.ts";
import { metadataOf, worktreesOf } from "../worktrees/metadata.ts";

export type Purge = {
  worktrees: { repository: Repository; worktree: string }[];
  paths: string[];
  /** Unmerged branches, which outlive the state. */
  branches: string[];
};

function refusal(cause: string, hint: string): HekateError {
  return new HekateError(`--purge would lose unmerged work: ${cause}; nothing was changed`, { hint });
}

/** What a purge would remove. Throws if that would lose work. */
export async function planPurge(db: Db | undefined): Promise<Purge> {
  const epics = db ? allEpics(db) : [];
  const open = epics.filter((epic) => !hasEnded(epic) && existsSync(epic.gitDir)).map(({ id }) => id);
  if (open.length > 0) {
    const verb = open.length === 1 ? "is" : "are";
    throw refusal(`${listSome(open)} ${verb} still open`, `let it end, or run hekate cancel ${open[0]}`);
  }
  if (db && allWorkers(db).some(({ process, finished }) => process && !finished && isAlive(process))) {
    throw refusal("Hekate's processes are still saving it", "run this again when hekate agents shows none");
  }

  using stopped = existsSync(paths.remoteWorkerLock()) ? tryLock(paths.remoteWorkerLock()) : null;
  if (stopped === undefined) throw refusal("hekate worker is taking work from other machines", "stop it first");
  const worktrees: Purge["worktrees"] = [];
  for (const worktree of namesIn(paths.worktrees()).flatMap(worktreesOf)) {
    if (namesIn(worktree).length === 0) continue;
    const repository = await repositoryAround(worktree);
    const isCheckout = basename((await checkoutAround(worktree)) ?? "") === basename(worktree);
    if (!repository || !isCheckout || !(await isSaved(repository, worktree))) {
      throw refusal(
        `${worktree} holds files or commits that no branch has`,
        "save what you want from it, then delete it",
      );
    }
    worktrees.push({ repository, worktree });
  }

  const branches: string[] = [];
  for (const { repo, branch } of epics.filter(({ repo }) => existsSync(join(repo, ".git")))) {
    if (!(await resolveCommit(repo, `refs/heads/${branch}`))) continue;
    if ((await tryGit(repo, ["merge-base", "--is-ancestor", branch, "HEAD"])).code !== 0)
      branches.push(`${branch} in ${repo}`);
  }
  return { worktrees, paths: statePaths(), branches };
}

async function isSaved({ gitDir }: Repository, worktree: string): Promise<boolean> {
  const { kept, provided = [] } = metadataOf(worktree) ?? {};
  if (kept) return false;
  const changed = await gitList(worktree, ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=normal"]);
  if (changed.some((entry) => !provided.includes(entry.slice(3)))) return false;
  for (const commit of [await git(worktree, ["rev-parse", "HEAD"]), ...(await ownRefTargets(worktree))]) {
    if (!(await tryGit(gitDir, ["for-each-ref", "--count=1", "--contains", commit])).stdout) return false;
  }
  return true;
}

/** HEKATE_HOME also holds the config and the keys, and perhaps the user's own files, so there each part is named. */
function statePaths(): string[] {
  const home = paths.stateDir();
  if (home !== paths.configDir()) return existsSync(home) ? [home] : [];
  const folders = [
    paths.cache(""),
    paths.lock(""),
    paths.worker(""),
    paths.logs(),
    paths.worktrees(),
    paths.installs(),
    paths.thread(),
    recordsFolder(),
  ];
  const files = namesIn(home).filter((name) => name.startsWith(basename(paths.database())));
  return [...files.map((name) => join(home, name)), ...folders.filter((folder) => existsSync(folder))];
}

export async function purge({ worktrees }: Purge): Promise<void> {
  for (const { repository, worktree } of worktrees) await removeWorktree(repository, worktree);
  // Listed again, since removing a worktree takes a lock.
  for (const path of statePaths()) rmSync(path, { recursive: true, force: true });
}
