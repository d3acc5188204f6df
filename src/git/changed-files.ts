import { join } from "node:path";
import type { Change } from "./commits.ts";
import { gitFailure, tryGit } from "./git.ts";
import type { Repository } from "./repository.ts";

export type ChangedFile = {
  path: string;
  /** Its path before the change, which differs when it was moved. */
  from: string;
  status: "added" | "deleted" | "changed";
  patch: string;
};

const MAX_DIFF_BYTES = 64 * 1024 * 1024;

/** The change file by file, with moves found. Undefined when it is too large to be read whole. */
export async function changedFiles({ gitDir }: Repository, { base, tree }: Change): Promise<ChangedFile[] | undefined> {
  const args = ["diff-tree", "-r", "-M", "-z", "--raw", "--patch", "--unified=8", base, tree];
  // Run without the user's files and index, where a `-diff` attribute could hide a file's content.
  const env = { GIT_DIR: gitDir, GIT_INDEX_FILE: join(gitDir, "no-index"), GIT_WORK_TREE: gitDir };
  const result = await tryGit(gitDir, args, { env, maxBytes: MAX_DIFF_BYTES });
  if (result.code !== 0) throw gitFailure(args, result);
  if (result.truncated) return undefined;

  const end = result.stdout.indexOf("\0\0");
  const patches = patchesIn(result.stdout.slice(end + 2));
  const entries = result.stdout.slice(0, end + 1).matchAll(/:(?:\S+ ){4}(?:R\d+\0([^\0]+)|(\w))\0([^\0]+)\0/g);
  return [...entries].map(([, from, letter, path = ""], index) => ({
    path,
    from: from ?? path,
    status: letter === "A" ? "added" : letter === "D" ? "deleted" : "changed",
    patch: patches[index] ?? "",
  }));
}

/** A file that became a link, or the reverse, has two patches under the same heading. */
function patchesIn(diff: string): string[] {
  const byHeading = Map.groupBy(diff.split(/(?<=\n)(?=diff --git )/), (patch) => patch.slice(0, patch.indexOf("\n")));
  return [...byHeading.values()].map((patches) => patches.join(""));
}

/** The lines that a patch adds or removes, without their sign. */
export function linesOf({ patch }: ChangedFile, sign: "+" | "-"): string[] {
  let inHunk = false;
  return patch.split("\n").flatMap((line) => {
    inHunk = line.startsWith("@@") || (inHunk && !line.startsWith("diff "));
    return inHunk && line.startsWith(sign) ? [line.slice(1).trimEnd()] : [];
  });
}
