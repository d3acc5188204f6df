import { realpathSync } from "node:fs";
import { decodeText } from "../system/decode.ts";
import { badInput } from "../system/errors.ts";
import { oneLine } from "../system/text.ts";
import { originOf } from "./clone/origin.ts";
import { askGit, type GitOptions, git, gitFailure, gitList, tryGit } from "./git.ts";

export type Repository = {
  /** The top of the checkout in which git commands run. */
  repo: string;
  /** The folder that all its worktrees share, and so its identity on this machine. */
  gitDir: string;
};

async function locate(cwd: string): Promise<Repository | string> {
  const where = ["rev-parse", "--path-format=absolute", "--git-common-dir", "--show-toplevel"];
  const { stdout, stderr } = await tryGit(cwd, where);
  const [gitDir, top] = stdout.split("\n");
  const origin = top && originOf(top);
  if (origin) return { repo: origin.repo, gitDir: origin.gitDir };
  // A bare repository has no top, and git says so only after it has printed the rest.
  return gitDir ? { repo: realpathSync(top || gitDir), gitDir: realpathSync(gitDir) } : oneLine(stderr);
}

/** The top of the checkout around a folder, even if that is one of Hekate's worktrees. */
export async function checkoutAround(cwd: string): Promise<string | undefined> {
  const { stdout } = await tryGit(cwd, ["rev-parse", "--show-toplevel"]);
  return stdout ? realpathSync(stdout.replace(/\n$/, "")) : undefined;
}

/** Inside one of Hekate's worktrees, this is the user's repository from which it was made. */
export async function repositoryAround(cwd: string): Promise<Repository | undefined> {
  const found = await locate(cwd);
  return typeof found === "string" ? undefined : found;
}

export async function requireRepository(cwd: string): Promise<Repository> {
  const found = await locate(cwd);
  if (typeof found !== "string") return found;
  throw badInput(
    `${cwd} is not in a git repository (${found})`,
    "run this inside the project, or start one with git init",
  );
}

/** `merge-tree --write-tree`, which landing needs, came with git 2.38. Returns what `git version` prints. */
export async function requireRecentGit(): Promise<string> {
  const version = await git("/", ["version"]);
  const [major = 0, minor = 0] = version.match(/\d+/g)?.map(Number) ?? [];
  if (major === 2 && minor < 38) throw badInput(`${version} is too old`, "install git 2.38 or later");
  return version;
}

export function resolveCommit(cwd: string, name: string): Promise<string | undefined> {
  return askGit(cwd, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`]);
}

export function treeOf(cwd: string, commit: string): Promise<string> {
  return git(cwd, ["rev-parse", "--verify", `${commit}^{tree}`]);
}

export async function currentBranch(cwd: string): Promise<string | undefined> {
  return (await askGit(cwd, ["symbolic-ref", "--quiet", "HEAD"]))?.replace(/^refs\/heads\//, "");
}

export async function isAncestor(cwd: string, older: string, newer: string): Promise<boolean> {
  return older === newer || (await askGit(cwd, ["merge-base", "--is-ancestor", older, newer])) !== undefined;
}

export function mergeBase(cwd: string, one: string, other: string): Promise<string | undefined> {
  return askGit(cwd, ["merge-base", one, other]);
}

/** Modified, staged and untracked paths. */
export async function uncommittedPaths({ repo, gitDir }: Repository): Promise<string[]> {
  if (repo === gitDir) return [];
  const entries = await gitList(repo, ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=normal"]);
  return entries.map((entry) => entry.slice(3));
}

export function changedPaths(cwd: string, from: string, to: string): Promise<string[]> {
  return gitList(cwd, ["diff-tree", "-r", "-z", "--name-only", "--no-renames", from, to]);
}

export function filesAt(cwd: string, commit: string, { recursive = true } = {}): Promise<string[]> {
  return gitList(cwd, ["ls-tree", ...(recursive ? ["-r"] : []), "-z", "--name-only", "--full-tree", commit]);
}

export async function fileAt(cwd: string, commit: string, path: string): Promise<string | undefined> {
  const args = ["cat-file", "blob", `${commit}:${path}`];
  const result = await tryGit(cwd, args, { maxBytes: 4 * 1024 * 1024, encoding: "latin1" });
  // Above 128 git was killed, which does not mean that the file is missing.
  if (result.code > 128) throw gitFailure(args, result);
  return result.code === 0 ? decodeText(Buffer.from(result.stdout, "latin1")) : undefined;
}

export function diffText(
  cwd: string,
  from: string,
  to: string,
  flags: string[] = [],
  options: GitOptions = {},
): Promise<string> {
  return git(cwd, ["diff", ...PLAIN_PATCH, ...flags, from, to, "--"], options);
}

/** A patch in git's own form, whatever the user's config says. */
export const PLAIN_PATCH = ["--no-ext-diff", "--no-textconv", "--src-prefix=a/", "--dst-prefix=b/"];

export async function hasObjects(repo: string, ...names: string[]): Promise<boolean> {
  return !(await git(repo, ["cat-file", "--batch-check"], { stdin: `${names.join("\n")}\n` })).includes(" missing");
}
