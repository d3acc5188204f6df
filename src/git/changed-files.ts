import { join } from "node:path";
import type { Change } from "./commits.ts";
import { git, gitFailure, tryGit } from "./git.ts";
import type { Repository } from "./repository.ts";

export type ChangedFile = {
  path: string;
  /** Its path before the change, which differs when it was moved. */
  from: string;
  status: "added" | "deleted" | "changed";
  patch: string;
};

const MAX_DIFF_BYTES = 64 * 1024 * 1024;

/** A file that does not exist has size 0. */
export type FileEntry = Omit<ChangedFile, "patch"> & { size: number; sizeBefore: number };

const RAW = ["diff-tree", "-r", "-M", "-z", "--raw"];

function parseRaw(raw: string) {
  const entries = raw.matchAll(/:\S+ \S+ (\S+) (\S+) (?:R\d+\0([^\0]+)|(\w))\0([^\0]+)\0/g);
  return [...entries].map(([, oldBlob, blob, from, letter, path = ""]) => {
    const status: ChangedFile["status"] = letter === "A" ? "added" : letter === "D" ? "deleted" : "changed";
    return { file: { path, from: from ?? path, status }, blobs: [oldBlob, blob] };
  });
}

/** The change's files and their sizes, however large it is. */
export async function changedEntries({ repo }: Repository, { base, tree }: Change): Promise<FileEntry[]> {
  const entries = parseRaw(await git(repo, [...RAW, base, tree]));
  const stdin = entries.flatMap(({ blobs }) => blobs.map((blob) => `${blob}\n`)).join("");
  const sizes = (await git(repo, ["cat-file", "--batch-check=%(objectsize)"], { stdin })).split("\n");
  const sizeAt = (line: number) => Number(sizes[line]) || 0;
  return entries.map(({ file }, index) => ({ ...file, sizeBefore: sizeAt(2 * index), size: sizeAt(2 * index + 1) }));
}

/** The change file by file, with moves found. Undefined when it is too large to be read whole. */
export async function changedFiles(
  { gitDir }: Repository,
  { base, tree }: Change,
  except: string[] = [],
): Promise<ChangedFile[] | undefined> {
  const excluded = except.map((path) => `:(exclude,literal,top)${path}`);
  const args = [...RAW, "--patch", "--unified=8", base, tree, "--", ...excluded];
  // Run without the user's files and index, where a `-diff` attribute could hide a file's content.
  const env = { GIT_DIR: gitDir, GIT_INDEX_FILE: join(gitDir, "no-index"), GIT_WORK_TREE: gitDir };
  const result = await tryGit(gitDir, args, { env, maxBytes: MAX_DIFF_BYTES });
  if (result.code !== 0) throw gitFailure(args, result);
  if (result.truncated) return undefined;

  const end = result.stdout.indexOf("\0\0");
  const patches = patchesIn(result.stdout.slice(end + 2));
  return parseRaw(result.stdout.slice(0, end + 1)).map(({ file }, index) => ({ ...file, patch: patches[index] ?? "" }));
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
