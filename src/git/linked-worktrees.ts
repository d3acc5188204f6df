// Hekate 0.2.0 made linked worktrees, which have an entry in the user's repository. They are saved and removed, and
// never made. git names an entry after its folder, whose name starts with the epic's id, so `worktree prune` is never
// needed.
import { existsSync, rmSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { paths } from "../config/paths.ts";
import { orUndefined } from "../system/errors.ts";
import { namesIn, readIfPresent } from "../system/files.ts";
import { digest } from "../system/ids.ts";
import { lock } from "../system/lock.ts";
import type { Repository } from "./repository.ts";

/** git commands that change the list of worktrees, or walk it, fail when they run at the same time. */
export function lockWorktreeList({ gitDir }: Repository): Promise<Disposable> {
  return lock(paths.lock(`worktrees-${digest(gitDir)}`));
}

export function linkedEntry({ gitDir }: Repository, worktree: string): string {
  return join(gitDir, "worktrees", basename(worktree));
}

export function isLinked(worktree: string): boolean {
  return orUndefined(() => statSync(join(worktree, ".git")).isFile()) === true;
}

export function isIntact(entry: string): boolean {
  const [commondir, pointer, head] = ["commondir", "gitdir", "HEAD"].map((name) => readIfPresent(join(entry, name)));
  // `worktree add` locks an entry while it makes it; one that has been checked out was locked by a person.
  const beingMade = existsSync(join(entry, "locked")) && !existsSync(join(entry, "index"));
  // With `worktree.useRelativePaths`, the pointer is relative to the entry.
  return Boolean(commondir && head && pointer && existsSync(resolve(entry, pointer.trimEnd()))) && !beingMade;
}

/** An epic's entries that are half made or have lost their folder. Some of these break the user's own git. */
export function brokenEntries({ gitDir }: Repository, epic: string): string[] {
  const folder = join(gitDir, "worktrees");
  const own = namesIn(folder).filter((name) => name.startsWith(`${epic}-`));
  return own.map((name) => join(folder, name)).filter((entry) => !isIntact(entry));
}

export async function removeBrokenEntries(repository: Repository, epic: string): Promise<void> {
  for (const entry of brokenEntries(repository, epic)) await removeEntry(repository, entry);
}

export async function removeEntry(repository: Repository, entry: string): Promise<void> {
  if (!existsSync(entry)) return;
  using _list = await lockWorktreeList(repository);
  // git ignores an entry without this file, so it never sees a half-deleted one.
  rmSync(join(entry, "gitdir"), { force: true });
  rmSync(entry, { recursive: true, force: true });
}
