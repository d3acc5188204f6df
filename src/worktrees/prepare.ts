// A worktree is reused, but must look like a fresh clone in which `copy` and `setup` have just run.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { git, gitList } from "../git/git.ts";
import { exactPattern } from "../git/ignore-pattern.ts";
import { treeOf } from "../git/repository.ts";
import { checkOut, isReusable, removeWorktree } from "../git/worktrees.ts";
import { foldersOf } from "../system/files.ts";
import { ensureMetadata, updateMetadata } from "./metadata.ts";
import type { Project, ScriptResult, WorktreeContext } from "./run-script.ts";
import { setUp } from "./set-up.ts";
import { ignoredIn, isBuildCache } from "./untracked.ts";

type Content = {
  commit: string;
  tree?: string;
  signal?: AbortSignal | undefined;
  /** In a person's worktree an ignored file may be their own settings or data, so none is removed. */
  keepIgnored?: boolean;
};

/** Makes a worktree hold exactly this content, plus what `copy` and `setup` provide. Returns `setup`'s result if it ran. */
export async function prepareWorktree(context: WorktreeContext, content: Content): Promise<ScriptResult | undefined> {
  const { commit, tree = commit, signal, keepIgnored = false } = content;
  await resetWorktree(context.project, context.worktree, { commit, tree, keepIgnored });
  return setUp(context, await treeOf(context.worktree, tree), { signal, keepIgnored });
}

/** The same without the set-up, for a reader. A worktree that cannot be reset is made anew. */
export async function resetWorktree(project: Project, worktree: string, content: Content): Promise<void> {
  const { commit, tree = commit, keepIgnored } = content;
  await ensureMetadata(worktree);
  updateMetadata(worktree, { used: false });
  if (isReusable(worktree)) {
    try {
      await checkOut(project, worktree, commit, tree);
      return await removeLeftovers(worktree, keepIgnored);
    } catch (error) {
      if (keepIgnored) throw error;
      await removeWorktree(project, worktree);
    }
  }
  updateMetadata(worktree, { fingerprint: undefined, provided: [], ignored: [] });
  await checkOut(project, worktree, commit, tree);
}

/** Removes what earlier work and checks left, so that a stale build cannot make a check pass. */
async function removeLeftovers(worktree: string, keepIgnored = false): Promise<void> {
  const { provided, ignored } = await ensureMetadata(worktree);
  const caches = (await ignoredIn(worktree)).filter((path) => isBuildCache(worktree, path));
  const kept = [...provided, ...ignored, ...caches].flatMap((path) => ["-e", exactPattern(path)]);
  await git(worktree, ["clean", keepIgnored ? "-ffdq" : "-ffdxq", ...kept]);
  if (existsSync(join(worktree, ".gitmodules")) && !keepIgnored)
    await git(worktree, ["submodule", "foreach", "--quiet", "--recursive", "git clean -ffdxq"]);
  if (provided.length === 0 && ignored.length === 0) return;
  // A path that has since become tracked is no longer the set-up's.
  const tracked = new Set((await gitList(worktree, ["ls-files", "-z"])).flatMap((path) => [path, ...foldersOf(path)]));
  const isUntracked = (path: string) => !tracked.has(path);
  if (![...provided, ...ignored].every(isUntracked))
    updateMetadata(worktree, {
      fingerprint: undefined,
      provided: provided.filter(isUntracked),
      ignored: ignored.filter(isUntracked),
    });
}
