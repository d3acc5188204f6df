// Brings a scratch index up to the files of its worktree. `git add -A` falls short of that: it skips entries that are
// flagged as unchanged, stores a nested repository as a link, and renormalises files that nobody has edited.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { pathIn } from "./file-names.ts";
import { gitFailure, tryGit } from "./git.ts";
import { type Difference, type Entry, MODE, type ScratchIndex, scratchIndex } from "./scratch-index.ts";

/** Stages edits and deletions. With `keepMissing`, a file that is gone stays in the index. */
export async function stageTracked(index: ScratchIndex, entries: (Entry & { tag: string })[], keepMissing: boolean) {
  const assumedUnchanged = (tag: string) => tag === "h";
  // A file that a sparse checkout has left out is not deleted.
  const skippedButPresent = (tag: string, path: string) => /s/i.test(tag) && existsSync(pathIn(index.worktree, path));
  await index.set(entries.filter(({ tag, path }) => assumedUnchanged(tag) || skippedButPresent(tag, path)));

  const { missing = [], edited = [] } = Object.groupBy(await index.unstaged(), ({ to }) =>
    to.mode === MODE.absent ? "missing" : "edited",
  );
  if (!keepMissing) await index.remove(missing.map(({ to }) => to));
  await index.stage([...new Set(edited.map(({ path }) => path))]);
}

/** Stages all that is not ignored. Returns the nested repositories, whose files it has staged too. */
export async function stageUntracked(index: ScratchIndex, ignorePatterns: string[]): Promise<string[]> {
  const excludes = `${index.file}.exclude`;
  writeFileSync(excludes, ignorePatterns.join("\n"));
  const nested: string[] = [];
  const placeholders: Entry[] = [];
  for (;;) {
    const others = await index.list(["ls-files", "-z", "--others", "--exclude-standard", `--exclude-from=${excludes}`]);
    const repositories = others.filter((path) => path.endsWith("/") && !nested.includes(path));
    if (repositories.length === 0) {
      await index.remove(placeholders);
      await index.stage(others.filter((path) => !path.endsWith("/")));
      return nested;
    }
    // git looks inside a nested repository only if the index already has an entry below it.
    const id = await index.git(["hash-object", "--stdin"]);
    const added = repositories.map((folder) => ({ path: `${folder}.hekate-placeholder`, mode: "100644", id }));
    await index.set(added);
    placeholders.push(...added);
    nested.push(...repositories);
  }
}

/**
 * The changes of files that are still exactly as git checked them out. Such a file was committed before an attribute
 * such as `eol` or `filter` applied to it, so staging it gives other content.
 */
export async function uneditedAmong(index: ScratchIndex, changes: Difference[]): Promise<Difference[]> {
  // Whoever changes the attributes may mean to renormalise.
  if (changes.some(({ path }) => /(^|\/)\.gitattributes$/.test(path))) return [];
  const modified = changes.filter(({ from, to }) => from.mode === to.mode && from.mode.startsWith("100"));
  if (modified.length === 0) return [];

  const { worktree, file, location } = index;
  const folder = `${file}.files`;
  const before = scratchIndex(worktree, `${file}.before`, location);
  await before.set(modified.map(({ from }) => from));
  // A file whose filter fails is not written, and so counts as edited.
  const args = ["checkout-index", "--all", `--prefix=${folder}/`];
  const result = await tryGit(worktree, args, { env: { ...location, GIT_INDEX_FILE: before.file } });
  if (result.code > 128) throw gitFailure(args, result);
  return modified.filter(({ path }) => haveSameBytes(pathIn(folder, path), pathIn(worktree, path)));
}

function haveSameBytes(one: Buffer, other: Buffer): boolean {
  return existsSync(one) && existsSync(other) && readFileSync(one).equals(readFileSync(other));
}
