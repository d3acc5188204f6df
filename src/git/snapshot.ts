// A snapshot is a worktree's content as a tree that stands alone: any clone of it gets the same files.
import { copyFileSync, existsSync, mkdtempSync, rmSync, statSync, utimesSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isWithin } from "../system/files.ts";
import { readable, toRaw } from "./file-names.ts";
import { git } from "./git.ts";
import { exactPattern } from "./ignore-pattern.ts";
import { type Link, linksLeaving } from "./links.ts";
import type { Repository } from "./repository.ts";
import { type Difference, type Entry, MODE, type ScratchIndex, scratchIndex } from "./scratch-index.ts";
import { stageTracked, stageUntracked, uneditedAmong } from "./stage-files.ts";
import { declaredSubmodules, editsInSubmodule, isPublished } from "./submodules.ts";
import { entryOf } from "./worktrees.ts";

/** What the worktree holds and the tree does not. */
export type LeftOut = {
  /** New links that lead out of the tree. */
  links: { path: string; target: string }[];
  /** Edited paths inside submodules, and submodules at a commit that their remote lacks. */
  inSubmodules: string[];
};

export type Snapshot = {
  tree: string;
  head: string;
  /** Repositories inside the worktree that are no submodules, as raw paths. The tree has their files. */
  nested: string[];
  leftOut: LeftOut;
};

type Options = {
  /** The commit from which the work started. */
  base: string;
  /** Paths that are not the agent's work. They stay as `base` has them. */
  foreign: string[];
  /** Trees that the work may have taken in. Like those of `base`, their links and submodules are not its doing. */
  inherited?: string[];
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

async function trySnapshot(entry: string, worktree: string, options: Options): Promise<Snapshot> {
  using scratch = scratchFolderIn(entry);
  const index = scratchIndex(worktree, join(scratch.path, "index"));
  // git trusts an entry only if it is older than the index, so the copy must not look newer than the original.
  const { atime, mtime } = statSync(join(entry, "index"));
  copyFileSync(join(entry, "index"), index.file);
  utimesSync(index.file, atime, mtime);
  const content = await writeContent(index, options, false);
  return { ...content, head: await git(worktree, ["rev-parse", "--verify", "HEAD^{commit}"]) };
}

/**
 * A snapshot of a worktree whose own git state cannot be used. It needs only the files, and writes straight into the
 * repository. `lastSaved` says which ignored files are tracked.
 */
export async function snapshotFiles({ gitDir }: Repository, worktree: string, lastSaved: string, options: Options) {
  using scratch = scratchFolderIn(tmpdir());
  const index = scratchIndex(worktree, join(scratch.path, "index"), { GIT_DIR: gitDir, GIT_WORK_TREE: worktree });
  await index.git(["read-tree", "--no-sparse-checkout", lastSaved]);
  // Without `.git`, something was deleting the folder, and a missing file is nobody's work.
  const content = await writeContent(index, options, !existsSync(join(worktree, ".git")));
  return { ...content, head: options.base } satisfies Snapshot;
}

function scratchFolderIn(parent: string) {
  const path = mkdtempSync(join(parent, "hekate-snapshot-"));
  return { path, [Symbol.dispose]: () => rmSync(path, { recursive: true, force: true }) };
}

async function writeContent(index: ScratchIndex, options: Options, keepMissing: boolean) {
  const { base, foreign } = options;
  const entries = await index.entries();
  await stageTracked(index, entries, keepMissing);
  const submodules = await dropUndeclared(index, entries, options);
  const nested = await stageUntracked(index, foreign.map(exactPattern));

  const foreignPaths = foreign.map(toRaw);
  const { notWork = [], changes = [] } = Object.groupBy(await index.stagedSince(base), ({ path }) =>
    foreignPaths.some((each) => isWithin(path, each)) ? "notWork" : "changes",
  );
  const links = await newLinksLeaving(index, changes, options);
  const unpublished = await unpublishedSubmodules(index, changes, options);
  const withheld = changes.filter(({ path }) => [...links, ...unpublished].some((entry) => entry.path === path));
  await index.set([...notWork, ...withheld, ...(await uneditedAmong(index, changes))].map(({ from }) => from));

  const edits = (await Promise.all(submodules.map((each) => editsInSubmodule(index.worktree, each)))).flat();
  const leftOut: LeftOut = {
    links: links.map(({ path, target }) => ({ path: readable(path), target: readable(target) })),
    inSubmodules: [
      ...unpublished.map(({ path }) => readable(path)),
      ...edits.filter((path) => !foreign.some((each) => isWithin(path, each))),
    ],
  };
  return { tree: await index.git(["write-tree"]), nested, leftOut };
}

const inheritedEntries = (index: ScratchIndex, { base, inherited = [] }: Options) =>
  Promise.all([base, ...inherited].map((tree) => index.entriesOf(tree)));

const isAmong = (entries: Entry[], { path, id }: Entry) => entries.some((each) => each.path === path && each.id === id);

/** `git add` stages any nested repository like a submodule. Unstages those, and returns the real submodules. */
async function dropUndeclared(index: ScratchIndex, entries: Entry[], options: Options): Promise<Entry[]> {
  const staged = entries.filter(({ mode }) => mode === MODE.submodule);
  if (staged.length === 0) return [];
  const declared = (await declaredSubmodules(index.worktree)).map(toRaw);
  if (staged.every(({ path }) => declared.includes(path))) return staged;
  const known = (await inheritedEntries(index, options)).flat().filter(({ mode }) => mode === MODE.submodule);
  const isReal = ({ path }: Entry) => declared.includes(path) || known.some((each) => each.path === path);
  await index.remove(staged.filter((entry) => !isReal(entry)));
  return staged.filter(isReal);
}

async function newLinksLeaving(index: ScratchIndex, changes: Difference[], options: Options): Promise<Link[]> {
  if (!changes.some(({ to }) => to.mode === MODE.link)) return [];
  const changed = new Set(changes.map(({ path }) => path));
  const leaving = (await linksLeaving(index, await index.entries())).filter(({ path }) => changed.has(path));
  if (leaving.length === 0) return [];
  const known = (await inheritedEntries(index, options)).flat().filter(({ mode }) => mode === MODE.link);
  return leaving.filter((link) => !isAmong(known, link));
}

async function unpublishedSubmodules(index: ScratchIndex, changes: Difference[], options: Options): Promise<Entry[]> {
  const unpublished: Entry[] = [];
  for (const { to } of changes)
    if (to.mode === MODE.submodule && !(await isPublished(index.worktree, to))) unpublished.push(to);
  if (unpublished.length === 0) return [];
  const known = (await inheritedEntries(index, options)).flat();
  return unpublished.filter((entry) => !isAmong(known, entry));
}
