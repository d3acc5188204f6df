import { copyFileSync, existsSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isWithin, readIfPresent } from "../system/files.ts";
import { randomHex } from "../system/ids.ts";
import { type GitOptions, git, gitList } from "./git.ts";
import { exactPattern } from "./ignore-pattern.ts";
import type { Repository } from "./repository.ts";
import { entryOf } from "./worktrees.ts";

export type Snapshot = {
  tree: string;
  head: string;
  /** Repositories inside the worktree, whose content no tree can hold. */
  nested: string[];
};

type Options = {
  /** The commit from which the work started. */
  base: string;
  /** Paths that are not the agent's work. They stay as `base` has them. */
  foreign: string[];
};

/** The worktree's content as a tree, untracked files too, without touching its files or its index. */
export async function snapshot(repository: Repository, worktree: string, options: Options): Promise<Snapshot> {
  // A file may vanish between git's listing it and reading it, while the agent is at work.
  for (let tries = 1; ; tries++) {
    try {
      return await trySnapshot(entryOf(repository, worktree), worktree, options);
    } catch (error) {
      if (tries === 3) throw error;
    }
  }
}

async function trySnapshot(entry: string, worktree: string, { base, foreign }: Options): Promise<Snapshot> {
  const index = join(entry, `snapshot-${randomHex(8)}`);
  const excludes = `${index}.exclude`;
  const onCopy = { env: { GIT_INDEX_FILE: index, GIT_LITERAL_PATHSPECS: "1" } };
  try {
    // git trusts an entry only if it is older than the index, so the copy must not look newer than the original.
    const { atime, mtime } = statSync(join(entry, "index"));
    copyFileSync(join(entry, "index"), index);
    utimesSync(index, atime, mtime);
    writeFileSync(excludes, foreign.map(exactPattern).join("\n"));

    await git(worktree, ["add", "--update"], onCopy);
    const others = ["ls-files", "-z", "--others", "--exclude-standard", `--exclude-from=${excludes}`];
    const untracked = await gitList(worktree, others, onCopy);
    const files = untracked.filter((path) => !path.endsWith("/"));
    await gitWithPaths(worktree, ["update-index", "--add", "--remove", "--replace", "-z", "--stdin"], files, onCopy);

    const { links, restore } = await wronglyStaged(worktree, base, foreign, onCopy);
    const reset = ["reset", "--quiet", base, "--pathspec-from-file=-", "--pathspec-file-nul"];
    await gitWithPaths(worktree, reset, restore, onCopy);

    const [tree, head] = await Promise.all([
      git(worktree, ["write-tree"], onCopy),
      git(worktree, ["rev-parse", "HEAD"]),
    ]);
    const nested = [...untracked.filter((path) => path.endsWith("/")), ...links, ...(await dirtySubmodules(worktree))];
    return { tree, head, nested };
  } finally {
    for (const file of [index, `${index}.lock`, excludes]) rmSync(file, { force: true });
  }
}

async function gitWithPaths(worktree: string, args: string[], paths: string[], options: GitOptions): Promise<void> {
  if (paths.length > 0) await git(worktree, args, { ...options, stdin: `${paths.join("\0")}\0` });
}

/** What the agent itself staged that must not be in the tree: foreign paths, and links to nested repositories. */
async function wronglyStaged(worktree: string, base: string, foreign: string[], onCopy: GitOptions) {
  const raw = await gitList(worktree, ["diff-index", "--cached", "-z", "--no-renames", base], onCopy);
  const changes = raw.flatMap((modes, i) => (i % 2 ? [] : [{ modes, path: raw[i + 1] ?? "" }]));
  const declared = readIfPresent(join(worktree, ".gitmodules")) ?? "";
  const links = changes.filter(({ modes }) => modes.includes(" 160000 ")).map(({ path }) => path);
  const touched = (path: string) => changes.some((change) => isWithin(change.path, path));
  return { links, restore: [...foreign.filter(touched), ...links.filter((path) => !declared.includes(path))] };
}

async function dirtySubmodules(worktree: string): Promise<string[]> {
  if (!existsSync(join(worktree, ".gitmodules"))) return [];
  const status = ["status", "--porcelain=v2", "-z", "--no-renames", "--ignore-submodules=none"];
  const entries = await gitList(worktree, status);
  return entries.flatMap((entry) => /^1 \S+ S.(?:M.|.U) (?:\S+ ){5}(.*)$/s.exec(entry)?.[1] ?? []);
}
