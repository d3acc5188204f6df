// Each of Hekate's worktrees is a repository of its own, which borrows the user's objects and has copies of the rest
// (see clone/). So whatever an agent, a set-up command or a hook does to git stays in the worktree.

import { existsSync, mkdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { orUndefined } from "../system/errors.ts";
import { namesIn, writeAtomically } from "../system/files.ts";
import { digest } from "../system/ids.ts";
import { killProcessTree } from "../system/processes.ts";
import { removeFolder } from "../system/remove-folder.ts";
import { copyUntrackedHookFiles } from "./clone/hooks.ts";
import { borrowObjects } from "./clone/objects.ts";
import { originOf, updateOrigin } from "./clone/origin.ts";
import { refreshClone } from "./clone/refresh.ts";
import { git, gitFailure, tryGit } from "./git.ts";
import { isIntact, isLinked, linkedEntry, removeEntry } from "./linked-worktrees.ts";
import type { Repository } from "./repository.ts";

/** Whose worktree it is. An epic's worktrees are on a branch of the same name as the epic's own. */
type Owner = Repository & { branch?: string };

const branchOf = ({ branch = "hekate-trial" }: Owner) => branch;

/** What a reset leaves of the git folder: what takes time to make again, and Hekate's record. */
const SURVIVES_RESET = /^(HEAD|index|sharedindex\..*|objects|refs|lfs|modules|hekate)$/;

/** The folder that holds a worktree's HEAD and index. */
export function entryOf(repository: Repository, worktree: string): string {
  return isLinked(worktree) ? linkedEntry(repository, worktree) : join(worktree, ".git");
}

/** Whether git can read it, so that its work can be saved. */
export function isUsable(repository: Repository, worktree: string): boolean {
  if (!isLinked(worktree)) return isReusable(worktree);
  const entry = linkedEntry(repository, worktree);
  return isIntact(entry) && existsSync(join(entry, "index"));
}

/** Whether more may be done in it. Otherwise `checkOut` replaces it. */
export function isReusable(worktree: string): boolean {
  const has = (name: string) => existsSync(join(worktree, ".git", name));
  return ["HEAD", "index", "objects", "refs"].every(has) && originOf(worktree) !== undefined;
}

/** The caller must have saved the work in it. */
export async function removeWorktree(repository: Repository, worktree: string): Promise<void> {
  await removeEntry(repository, linkedEntry(repository, worktree));
  if (!isLinked(worktree)) markUnusable(worktree);
  await removeFolder(worktree);
}

/** Without its index, a worktree that is damaged or half removed is not taken for a whole one. */
export function markUnusable(worktree: string): void {
  orUndefined(() => rmSync(join(worktree, ".git", "index"), { force: true }));
}

/** Whether work can go on in it as it is: git can read its config, its HEAD and its index. */
export async function isSound(repository: Repository, worktree: string): Promise<boolean> {
  if (!isReusable(worktree)) return false;
  borrowObjects(repository, worktree);
  const args = ["--git-dir=.git", "diff-index", "--cached", "--quiet", "HEAD", "--"];
  const result = await tryGit(worktree, args);
  if (result.code > 128) throw gitFailure(args, result);
  return result.code <= 1;
}

/** Only for a worktree in which no process is running. */
function removeLocks(worktree: string): void {
  const gitDir = join(worktree, ".git");
  for (const pattern of ["*.lock", "refs/**/*.lock"]) {
    for (const name of new Bun.Glob(pattern).scanSync({ cwd: gitDir })) rmSync(join(gitDir, name), { force: true });
  }
}

/** Readies a worktree for someone to work and commit in, and keeps its files. No process may be running in it. */
export async function refreshWorktree(repository: Repository, worktree: string): Promise<void> {
  removeLocks(worktree);
  await refreshClone(repository, worktree);
  await copyUntrackedHookFiles(repository, worktree);
}

/** Makes a worktree, or resets one, so that HEAD is `commit` and the tracked files are `tree`. */
export async function checkOut(owner: Owner, worktree: string, commit: string, tree = commit) {
  const tag = "HEKATE_CHECKOUT";
  const value = digest(worktree);
  const gitDir = join(worktree, ".git");
  // A worktree is free as soon as its holder dies, while the holder's git may still be writing another tree into it.
  if (existsSync(join(gitDir, "index.lock"))) await killProcessTree({ tag: [tag, value] }, 0);
  if (isReusable(worktree)) {
    const stale = namesIn(gitDir).filter((name) => !SURVIVES_RESET.test(name));
    const refs = namesIn(join(gitDir, "refs")).map((name) => join("refs", name));
    for (const name of [...stale, ...refs]) rmSync(join(gitDir, name), { recursive: true, force: true });
  } else {
    await removeWorktree(owner, worktree);
    mkdirSync(dirname(worktree), { recursive: true, mode: 0o700 });
    mkdirSync(join(gitDir, "objects", "pack"), { recursive: true });
  }
  attachHead(owner, worktree);
  await refreshClone(owner, worktree);
  updateOrigin(worktree, { start: commit });
  await git(worktree, ["update-ref", "HEAD", commit]);
  await git(worktree, ["read-tree", "--reset", "-u", "--no-sparse-checkout", tree], { env: { [tag]: value } });
  // A submodule that cannot be fetched is no error here. If the project needs it, the check fails.
  if (!existsSync(join(worktree, ".gitmodules"))) return;
  const args = ["submodule", "update", "--init", "--recursive", "--force"];
  const result = await tryGit(worktree, args);
  if (result.code > 128 && !result.timedOut) throw gitFailure(args, result);
}

function attachHead(owner: Owner, worktree: string): void {
  writeAtomically(join(worktree, ".git", "HEAD"), `ref: refs/heads/${branchOf(owner)}\n`);
}

/** Puts HEAD on the worktree's branch and that at `commit`, and forgets any merge or rebase that was left open. */
export async function resetHead(owner: Owner, worktree: string, commit: string): Promise<void> {
  for (const unfinished of ["MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "rebase-merge", "rebase-apply"]) {
    rmSync(join(worktree, ".git", unfinished), { recursive: true, force: true });
  }
  attachHead(owner, worktree);
  await git(worktree, ["update-ref", "HEAD", commit]);
}
