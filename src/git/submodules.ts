// A tree holds only the id of a submodule's commit. Edits inside it, and commits that its remote lacks, cannot land.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { namesIn } from "../system/files.ts";
import { readable } from "./file-names.ts";
import { gitFailure, tryGit } from "./git.ts";
import type { Entry } from "./scratch-index.ts";

/** The paths that the worktree's `.gitmodules` names. */
export async function declaredSubmodules(worktree: string): Promise<string[]> {
  const file = join(worktree, ".gitmodules");
  if (!existsSync(file)) return [];
  const args = ["config", "-z", "--file", file, "--get-regexp", "^submodule\\..*\\.path$"];
  // A file that git cannot parse declares nothing.
  const result = await tryGit("/", args);
  if (result.code > 128) throw gitFailure(args, result);
  return result.stdout.split("\0").flatMap((setting) => setting.split("\n")[1] ?? []);
}

/** Undefined if git cannot read the submodule. */
async function askSubmodule(folder: string, args: string[]): Promise<string | undefined> {
  if (!existsSync(join(folder, ".git"))) return undefined;
  const result = await tryGit(folder, ["--git-dir=.git", "--work-tree=.", ...args]);
  if (result.code > 128) throw gitFailure(args, result);
  return result.code === 0 ? result.stdout : undefined;
}

/** Whether a fresh clone could fetch the commit, as far as the submodule knows its remote. */
export async function isPublished(worktree: string, { path, id }: Entry): Promise<boolean> {
  const args = ["rev-list", "--max-count=1", id, "--not", "--remotes", "--"];
  return (await askSubmodule(join(worktree, readable(path)), args)) === "";
}

/** The modified and untracked paths inside a submodule. In one that is not checked out, that is all that it holds. */
export async function editsInSubmodule(worktree: string, submodule: Entry): Promise<string[]> {
  const name = readable(submodule.path);
  const folder = join(worktree, name);
  const args = ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=normal", "--ignore-submodules=none"];
  const status = await askSubmodule(folder, args);
  const paths = status?.split("\0").map((entry) => entry.slice(3)) ?? namesIn(folder);
  return paths.filter((path) => path && path !== ".git").map((path) => `${name}/${path}`);
}
