// An index file of Hekate's own, in which a tree is built without touching the worktree's index. Paths are raw strings.
import type { Environment } from "../system/environment.ts";
import { quoted, rawList } from "./file-names.ts";
import { git } from "./git.ts";

export type Entry = { path: string; mode: string; id: string };

/** A path that differs between two sides. Where a side lacks it, its mode is `MODE.absent`. */
export type Difference = { path: string; from: Entry; to: Entry };

export const MODE = { absent: "000000", link: "120000", submodule: "160000" };

export type ScratchIndex = ReturnType<typeof scratchIndex>;

/** `location` holds the variables that lead git to the repository, if it cannot find that from the worktree. */
export function scratchIndex(worktree: string, file: string, location: Environment = {}) {
  const env = { ...location, GIT_INDEX_FILE: file };
  const list = (args: string[]) => rawList(worktree, args, { env });
  const update = async (flags: string[], lines: string[]) => {
    if (lines.length > 0) await git(worktree, ["update-index", ...flags], { env, stdin: `${lines.join("\n")}\n` });
  };
  const differences = async (args: string[]) => parseDifferences(await list(args));
  const set = (entries: Entry[]) =>
    update(
      ["--index-info"],
      entries.map(({ path, mode, id }) => `${mode} ${id}\t${quoted(path)}`),
    );

  return {
    worktree,
    file,
    location,
    git: (args: string[], stdin = "") => git(worktree, args, { env, stdin }),
    list,
    /** Writes entries as they are given, and so clears their flags. */
    set,
    remove: (entries: Entry[]) => set(entries.map((entry) => ({ ...entry, mode: MODE.absent }))),
    /** Makes entries match their files. */
    stage: (paths: string[]) => update(["--add", "--remove", "--replace", "--stdin"], paths.map(quoted)),
    unstaged: () => differences(["diff-files", "-z", "--no-renames", "--ignore-submodules=dirty"]),
    stagedSince: (commit: string) =>
      differences(["diff-index", "--cached", "-z", "--no-renames", "--ignore-submodules=none", commit, "--"]),
    /** Each entry with its `tag` from `ls-files -v`. */
    async entries() {
      return (await list(["ls-files", "-z", "--stage", "-v"])).map((line) => {
        const [, tag = "", mode = "", id = "", path = ""] = /^(\S) (\d+) (\S+) \d\t(.*)$/s.exec(line) ?? [];
        return { tag, mode, id, path };
      });
    },
    async entriesOf(tree: string): Promise<Entry[]> {
      return (await list(["ls-tree", "-r", "-z", "--full-tree", tree])).map((line) => {
        const [, mode = "", id = "", path = ""] = /^(\d+) \S+ (\S+)\t(.*)$/s.exec(line) ?? [];
        return { mode, id, path };
      });
    },
  };
}

function parseDifferences(fields: string[]): Difference[] {
  return fields.flatMap((field, index) => {
    if (index % 2 === 1) return [];
    const [fromMode = "", toMode = "", fromId = "", toId = ""] = field.slice(1).split(" ");
    const path = fields[index + 1] ?? "";
    return { path, from: { path, mode: fromMode, id: fromId }, to: { path, mode: toMode, id: toId } };
  });
}
