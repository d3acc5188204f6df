// The files of a worktree that git does not track. A folder's path ends in a slash.

import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { BUILD_CACHES, DEPENDENCY_CACHES, DEPENDENCY_FOLDERS } from "../config/generated-paths.ts";
import { gitList } from "../git/git.ts";
import { foldersOf } from "../system/files.ts";
import { run } from "../system/run.ts";
import { timing } from "../system/timing.ts";

export function ignoredIn(worktree: string): Promise<string[]> {
  return gitList(worktree, ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"]);
}

/** Lists single files, since an agent may add its own beside them. Only a folder of dependencies is listed whole. */
export async function untrackedIn(worktree: string): Promise<string[]> {
  const whole = await gitList(worktree, ["ls-files", "-z", "--others", "--exclude-standard", "--directory"]);
  if (whole.length === 0) return [];
  const files = await gitList(worktree, ["ls-files", "-z", "--others", "--exclude-standard"]);
  const folders = files.map((file) => {
    const folder = foldersOf(file).find((each) => DEPENDENCY_FOLDERS.includes(basename(each)));
    return folder && whole.some((untracked) => folder.startsWith(untracked)) ? folder : file;
  });
  return [...new Set(folders)];
}

/** Maven's `target` keeps the classes of deleted sources. Cargo's does not use them, and marks itself as a cache. */
export function isBuildCache(worktree: string, path: string): boolean {
  const name = basename(path);
  return BUILD_CACHES.includes(name) && (name !== "target" || existsSync(join(worktree, path, "CACHEDIR.TAG")));
}

export const holdsDependencies = (path: string) =>
  foldersOf(path).some((folder) => DEPENDENCY_FOLDERS.includes(basename(folder)));

/** Whether anything at or below these paths has been written or removed since the file `stamp` was. */
export async function hasChangedSince(worktree: string, paths: string[], stamp: string, { filesOnly = false } = {}) {
  if (paths.length === 0) return false;
  const caches = DEPENDENCY_CACHES.flatMap((name) => ["-name", name, "-prune", "-o"]);
  const test = [...caches, ...(filesOnly ? ["!", "-type", "d"] : []), "-newer", stamp, "-print", "-quit"];
  const argv = ["find", ...paths.map((path) => `./${path}`), ...test];
  const { code, stdout } = await run(argv, { cwd: worktree, timeoutMs: timing().git });
  return code !== 0 || stdout !== "";
}
