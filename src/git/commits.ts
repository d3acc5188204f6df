import type { Environment } from "../system/environment.ts";
import { askGit, git, gitFailure, gitList, tryGit } from "./git.ts";
import { treeOf } from "./repository.ts";

const HEKATE_IDENTITY = {
  GIT_AUTHOR_NAME: "Hekate",
  GIT_AUTHOR_EMAIL: "hekate@localhost",
  GIT_COMMITTER_NAME: "Hekate",
  GIT_COMMITTER_EMAIL: "hekate@localhost",
};

/** Hekate's identity if git has none for the user, so that a commit is always possible. Otherwise empty. */
export async function missingIdentity(cwd: string): Promise<Environment> {
  const args = ["-c", "user.useConfigOnly=true", "var", "GIT_COMMITTER_IDENT"];
  const result = await tryGit(cwd, args);
  // Above 128 git was killed, which does not mean that it has no identity.
  if (result.code > 128) throw gitFailure(args, result);
  return result.code === 0 ? {} : HEKATE_IDENTITY;
}

type NewCommit = { tree: string; parents: string[]; message: string; identity?: Environment };

/** Writes a commit that no ref points to yet. Without an identity it is Hekate's own, for bookkeeping. */
export function commitTree(cwd: string, { tree, parents, message, identity = HEKATE_IDENTITY }: NewCommit) {
  const parentFlags = [...new Set(parents)].flatMap((parent) => ["-p", parent]);
  const stdin = message.replaceAll("\0", "");
  return git(cwd, ["commit-tree", "--no-gpg-sign", ...parentFlags, tree], { stdin, env: identity });
}

/** A piece of work: the difference between the commit `base` and `tree`. */
export type Change = { base: string; tree: string };

/** One conflict that git reports. Without `ofContent`, one side deleted or moved the file, or changed its type. */
type Clash = { paths: string[]; ofContent: boolean; message: string };

export type Merge = {
  /** With conflicts, it holds git's markers where a conflict can have any. */
  tree: string;
  /** The paths in conflict. */
  conflicts: string[];
  clashes: Clash[];
};

/** Merges two commits in memory. */
export async function mergeCommits(cwd: string, ours: string, theirs: string): Promise<Merge> {
  const args = ["merge-tree", "--write-tree", "--name-only", "-z", ours, theirs];
  const result = await tryGit(cwd, args);
  const [names = "", notices = ""] = result.stdout.split("\0\0");
  const [tree, ...conflicts] = names.split("\0").filter(Boolean);
  // It exits 1 for a conflict and for a bad argument alike; only the first prints a tree.
  if (!tree || result.code > 1) throw gitFailure(args, result);
  // A conflict between folders' renames names no file.
  if (result.code === 1 && conflicts.length === 0) conflicts.push(".");
  return { tree, conflicts, clashes: clashesIn(notices.split("\0")) };
}

/** Each of git's notices is a count, that many paths, a type that is never translated, and a message. */
function clashesIn(fields: string[]): Clash[] {
  const clashes: Clash[] = [];
  for (let at = 0; Number(fields[at]) > 0; ) {
    const end = at + 1 + Number(fields[at]);
    const [type = "", message = ""] = fields.slice(end, end + 2);
    const ofContent = type === "CONFLICT (contents)" || type === "CONFLICT (binary)";
    if (/^(CONFLICT|ERROR)/.test(type))
      clashes.push({ paths: fields.slice(at + 1, end), ofContent, message: message.trim() });
    at = end + 2;
  }
  return clashes;
}

/** The tree that a change gives on top of a commit that descends from its base. */
export async function applyChange(cwd: string, onto: string, { base, tree }: Change): Promise<Merge> {
  if (onto === base) return { tree, conflicts: [], clashes: [] };
  return mergeCommits(cwd, onto, await commitTree(cwd, { tree, parents: [base], message: "Change to merge" }));
}

/** The empty change on top of a commit. */
export async function noChangeTo(cwd: string, commit: string): Promise<Change> {
  return { base: commit, tree: await treeOf(cwd, commit) };
}

export async function isEmpty(cwd: string, { base, tree }: Change): Promise<boolean> {
  return tree === (await treeOf(cwd, base));
}

/** Hekate's merges label conflict markers with commit ids. An attribute can make a marker longer than seven. */
const MARKER = "^(<{7,}|>{7,}) [0-9a-f]{40}";

/** The files in which a change adds conflict markers. */
export async function filesWithMarkers(cwd: string, { base, tree }: Change): Promise<string[]> {
  // Without --text, git skips a file with the attribute `-diff`, although it still merges that file by lines.
  const suspects = await gitList(cwd, ["diff-tree", "-r", "--name-only", "-z", "--text", `-G${MARKER}`, base, tree]);
  if (suspects.length === 0) return [];
  const markersIn = async (where: string) => {
    const flags = ["-zoE", "--text", "--no-line-number", "--no-column", "--no-color"];
    // The whole tree is searched, since a name that is not UTF-8 cannot be given as an argument.
    const found = await askGit(cwd, ["grep", ...flags, MARKER, where]);
    const markers = [...(found ?? "").matchAll(/:([^\0]+)\0(.+)/g)].map(([, path = "", marker]) => ({ path, marker }));
    return markers.filter(({ path }) => suspects.includes(path));
  };
  // `git pull` labels its markers alike, and a change may remove or move some that were once committed.
  const old = new Set((await markersIn(base)).map(({ marker }) => marker));
  return [...new Set((await markersIn(tree)).flatMap(({ path, marker }) => (old.has(marker) ? [] : path)))];
}
