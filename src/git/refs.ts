import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { waitUntil } from "../system/clock.ts";
import { HekateError } from "../system/errors.ts";
import { timing } from "../system/timing.ts";
import { commitTree } from "./commits.ts";
import { git, gitFailure, tryGit } from "./git.ts";
import { lockWorktreeList } from "./linked-worktrees.ts";
import { isAncestor, type Repository, resolveCommit, treeOf } from "./repository.ts";

/** Hekate's own refs. None is a branch, so none can be checked out. */
export const refs = {
  all: (epic: string) => `refs/hekate/${epic}`,
  tip: (epic: string) => `refs/hekate/${epic}/tip`,
  /** Every state of a task's worktree that was ever saved, newest first. */
  work: (epic: string, task: string) => `refs/hekate/${epic}/work/${task}`,
  /** Commits that a step is using, such as a check's. They go when the epic ends. */
  inUse: (epic: string) => `refs/hekate/${epic}/in-use`,
  /** What was found in a worktree that no task was using. */
  found: (epic: string, worktree: string) => `refs/hekate/${epic}/found/${worktree}`,
};

/** The name under which the owner of an epic from another machine holds the commit that it is to start from. */
export const SENT_BASE = "sent-base";

export async function readTip(cwd: string, epic: string): Promise<string> {
  const tip = await resolveCommit(cwd, refs.tip(epic));
  if (!tip) throw new HekateError(`${refs.tip(epic)} does not exist in ${cwd}; hekate retry ${epic} makes it again`);
  return tip;
}

/** Compare-and-swap; `from` is undefined for a ref that must not exist yet. Throws unless the ref ends at `to`. */
export async function moveRef(cwd: string, ref: string, to: string, from: string | undefined): Promise<void> {
  const args = ["update-ref", ref, to, from ?? ""];
  const result = await tryGit(cwd, args);
  // A git that was killed may still have moved it.
  if (result.code !== 0 && (await resolveCommit(cwd, ref)) !== to) throw gitFailure(args, result);
}

/** Keeps a commit from `git gc`, until another takes its name. Only one process at a time may use a name. */
export async function holdCommit(repository: Repository, epic: string, name: string, commit: string): Promise<void> {
  const ref = `${refs.inUse(epic)}/${name}`;
  removeRefLocks(repository, [ref]);
  await git(repository.repo, ["update-ref", ref, commit]);
}

export async function releaseHeldCommits(repository: Repository, epic: string): Promise<void> {
  removeRefLocks(repository, [refs.inUse(epic)]);
  const stdin = await git(repository.repo, ["for-each-ref", "--format=delete %(refname)", refs.inUse(epic)]);
  if (stdin) await git(repository.repo, ["update-ref", "--stdin"], { stdin: `${stdin}\n` });
}

/** Puts a tree under a ref, on top of all that the ref held, and keeps `alsoKeep` reachable too. */
export async function saveTree(cwd: string, ref: string, tree: string, alsoKeep: string): Promise<void> {
  const previous = await resolveCommit(cwd, ref);
  if (previous && (await treeOf(cwd, previous)) === tree && (await isAncestor(cwd, alsoKeep, previous))) return;
  const parents = previous ? [previous, alsoKeep] : [alsoKeep];
  await moveRef(cwd, ref, await commitTree(cwd, { tree, parents, message: "Work saved by Hekate" }), previous);
}

/** `hekate/<epic>`, unless the user's branches stand in the way: `a` and `a/b` cannot both be refs. */
export async function freeBranchName(cwd: string, epic: string): Promise<string> {
  const listing = await git(cwd, ["for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads"]);
  const taken = listing.toLowerCase().split("\n");
  const collides = (name: string) => taken.some((b) => `${name}/`.startsWith(`${b}/`) || b.startsWith(`${name}/`));
  let name = `hekate/${epic}`;
  for (let n = 1; collides(name); n++) name = n === 1 ? `hekate-${epic}` : `hekate-${epic}-${n}`;
  return name;
}

/** Fast-forwards or creates a branch. False when it has commits of its own, or is checked out or being rebased. */
export async function advanceBranch(repository: Repository, branch: string, to: string): Promise<boolean> {
  const ref = `refs/heads/${branch}`;
  if ((await resolveCommit(repository.repo, ref)) === to) return true;
  using _list = await lockWorktreeList(repository);
  // Unlike update-ref, a fetch refuses a branch that any worktree has checked out.
  const quietly = ["--quiet", "--no-tags", "--no-prune", "--no-write-fetch-head", "--no-recurse-submodules"];
  const args = ["-c", "protocol.file.allow=always", "fetch", ...quietly, ".", `${to}:${ref}`];
  let result = await tryGit(repository.repo, args);
  // A lock that stays was left by a killed git: Hekate moves one branch at a time, and the user's git is brief.
  const lockFile = join(repository.gitDir, `${ref}.lock`);
  if (result.stderr.includes(`${ref}.lock`)) {
    if (!(await waitUntil(() => !existsSync(lockFile), timing().watch))) rmSync(lockFile, { force: true });
    result = await tryGit(repository.repo, args);
  }
  if (result.code > 128) throw gitFailure(args, result);
  return result.code === 0;
}

/** The lock files that a killed git leaves on these refs, or on any ref below them. */
export function refLocks({ gitDir }: Repository, names: string[]): string[] {
  return names.flatMap((name) => {
    const path = join(gitDir, name);
    const below = existsSync(`${path}/`) ? readdirSync(path, { recursive: true, encoding: "utf8" }) : [];
    const candidates = [`${path}.lock`, ...below.map((entry) => join(path, entry))];
    return candidates.filter((file) => file.endsWith(".lock") && existsSync(file));
  });
}

/** Only for refs whose every writer is known to be dead. */
export function removeRefLocks(repository: Repository, names: string[]): void {
  for (const file of refLocks(repository, names)) rmSync(file, { force: true });
}
