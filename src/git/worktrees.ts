// Hekate's worktrees are detached, and each has a folder name that starts with its epic's id. git names a worktree's
// entry after its folder, which is how Hekate tells its own entries from the user's and never needs `worktree prune`.
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { paths } from "../config/paths.ts";
import { namesIn, readIfPresent } from "../system/files.ts";
import { digest } from "../system/ids.ts";
import { lock } from "../system/lock.ts";
import { killProcessTree } from "../system/processes.ts";
import { run } from "../system/run.ts";
import { timing } from "../system/timing.ts";
import { git, gitFailure, tryGit } from "./git.ts";
import type { Repository } from "./repository.ts";

/** git commands that add to the list of worktrees, or walk it, fail when they run at the same time. */
export function lockWorktreeList({ gitDir }: Repository): Promise<Disposable> {
  return lock(paths.lock(`worktrees-${digest(gitDir)}`));
}

export function entryOf({ gitDir }: Repository, worktree: string): string {
  return join(gitDir, "worktrees", basename(worktree));
}

function isIntact(entry: string): boolean {
  const [commondir, pointer, head] = ["commondir", "gitdir", "HEAD"].map((name) => readIfPresent(join(entry, name)));
  // `worktree add` locks an entry while it makes it; one that has been checked out was locked by a person.
  const beingMade = existsSync(join(entry, "locked")) && !existsSync(join(entry, "index"));
  return Boolean(commondir && head && pointer && existsSync(pointer.trimEnd())) && !beingMade;
}

export function isUsable(repository: Repository, worktree: string): boolean {
  const entry = entryOf(repository, worktree);
  return isIntact(entry) && existsSync(join(entry, "index")) && existsSync(join(worktree, ".git"));
}

/** An epic's entries that are half made or have lost their folder. Some of these break the user's own git. */
export function brokenEntries({ gitDir }: Repository, epic: string): string[] {
  const folder = join(gitDir, "worktrees");
  const own = namesIn(folder).filter((name) => name.startsWith(`${epic}-`));
  return own.map((name) => join(folder, name)).filter((entry) => !isIntact(entry));
}

export async function removeBrokenEntries(repository: Repository, epic: string): Promise<void> {
  if (brokenEntries(repository, epic).length === 0) return;
  using _list = await lockWorktreeList(repository);
  for (const entry of brokenEntries(repository, epic)) removeEntry(entry);
}

function removeEntry(entry: string): void {
  // git ignores an entry without this file, so it never sees a half-deleted one.
  rmSync(join(entry, "gitdir"), { force: true });
  rmSync(entry, { recursive: true, force: true });
}

/** The caller must have saved the work in it. */
export async function removeWorktree(repository: Repository, worktree: string): Promise<void> {
  if (existsSync(entryOf(repository, worktree))) {
    using _list = await lockWorktreeList(repository);
    removeEntry(entryOf(repository, worktree));
  }
  const remove = () => rm(worktree, { recursive: true, force: true });
  // Some package managers make their folders read-only.
  await remove().catch(() => run(["chmod", "-R", "u+w", worktree], { timeoutMs: timing().git }).then(remove));
}

/** Only for a worktree in which no process is running. */
export function removeWorktreeLocks(repository: Repository, worktree: string): void {
  for (const name of ["index.lock", "HEAD.lock", "ORIG_HEAD.lock"]) {
    rmSync(join(entryOf(repository, worktree), name), { force: true });
  }
}

/** Makes a worktree, or resets one, so that HEAD is `commit` and the tracked files are `tree`. */
export async function checkOut(repository: Repository, worktree: string, commit: string, tree = commit) {
  const tag = "HEKATE_CHECKOUT";
  const value = digest(worktree);
  // A worktree is free as soon as its holder dies, while the holder's git may still be writing another tree into it.
  if (existsSync(join(entryOf(repository, worktree), "index.lock"))) await killProcessTree({ tag: [tag, value] }, 0);
  if (isUsable(repository, worktree)) {
    removeWorktreeLocks(repository, worktree);
    await detachAt(repository, worktree, commit);
  } else {
    await removeWorktree(repository, worktree);
    mkdirSync(dirname(worktree), { recursive: true, mode: 0o700 });
    using _list = await lockWorktreeList(repository);
    // The files are checked out after the lock is released. The user's sparse patterns would hide some from the check.
    const add = ["worktree", "add", "--quiet", "--no-checkout", "--detach", worktree, commit];
    await git(repository.repo, ["-c", "core.sparseCheckout=false", ...add]);
  }
  await git(worktree, ["read-tree", "--reset", "-u", "--no-sparse-checkout", tree], { env: { [tag]: value } });
  // A submodule that cannot be fetched is no error here. If the project needs it, the check fails.
  if (!existsSync(join(worktree, ".gitmodules"))) return;
  const args = ["submodule", "update", "--init", "--recursive"];
  const result = await tryGit(worktree, args);
  if (result.code > 128 && !result.timedOut) throw gitFailure(args, result);
}

/** Moves HEAD alone, never a branch that it may be on, and forgets any merge or rebase that was left open. */
export async function detachAt(repository: Repository, worktree: string, commit: string): Promise<void> {
  for (const unfinished of ["MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "rebase-merge", "rebase-apply"]) {
    rmSync(join(entryOf(repository, worktree), unfinished), { recursive: true, force: true });
  }
  await git(worktree, ["update-ref", "--no-deref", "HEAD", commit]);
}
