// A commit only points to the content of LFS files and submodules, so a repository can have the one without the other.

import { existsSync, lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { listSome } from "../system/text.ts";
import { askGit, gitList, tryGit } from "./git.ts";
import type { Repository } from "./repository.ts";
import { diffText } from "./repository.ts";

const POINTER = "version https://git-lfs.github.com/spec/";
/** The specification's limit. */
const LARGEST_POINTER = 1024;

/** Whether the commit or tree may point to any such content. */
export async function pointsOutside(repo: string, tree: string): Promise<boolean> {
  const files = [":(top,glob)**/.gitattributes", ":(top).gitmodules"];
  return (await askGit(repo, ["grep", "-qE", "filter=lfs|^\\[submodule", tree, "--", ...files])) !== undefined;
}

/** What a worktree that has just been checked out did not get, in words. */
export async function contentMissingFrom(worktree: string): Promise<string | undefined> {
  const isPointer = (path: string) => {
    const stats = lstatSync(join(worktree, path), { throwIfNoEntry: false });
    return (
      stats?.isFile() && stats.size <= LARGEST_POINTER && readFileSync(join(worktree, path), "utf8").startsWith(POINTER)
    );
  };
  const pointers = (await gitList(worktree, ["ls-files", "-z", "--", ":(attr:filter=lfs)"])).filter(isPointer);
  if (pointers.length > 0) return `the LFS content of ${listSome(pointers)}`;
  const { stdout } = await tryGit(worktree, ["submodule", "status", "--recursive"]);
  // A minus marks one that is not checked out, and a plus one that is at another commit.
  const submodules = [...stdout.matchAll(/^[-+]\w+ (.+?)(?: \(.*\))?$/gm)].map(([, path]) => path ?? "");
  return submodules.length > 0 ? `the submodule ${listSome(submodules)}` : undefined;
}

/** The ids of the LFS objects that a range adds, and that the repository does not have. */
export async function lfsObjectsMissing({ repo, gitDir }: Repository, from: string, to: string): Promise<string[]> {
  if (!(await pointsOutside(repo, to))) return [];
  const patch = await diffText(repo, from, to, ["--unified=0", "--text", "-G^oid sha256:"]);
  const added = [...patch.matchAll(/^\+oid sha256:([0-9a-f]{64})$/gm)].map(([, id]) => id ?? "");
  return added.filter((id) => !existsSync(join(gitDir, "lfs", "objects", id.slice(0, 2), id.slice(2, 4), id)));
}
