// Which commit added or removed each line of a range. It replays the range's patches, which takes one run of git
// where `git blame` would take two for each file.

import { git } from "../git/git.ts";
import { PLAIN_PATCH } from "../git/repository.ts";
import type { Line } from "./patch.ts";
import { readPatch } from "./patch.ts";

class FileHistory {
  readonly commits: string[] = [];
  /** For each line so far, the commit that wrote it or its number at the base. Later lines are the base's. */
  #lines: (string | number)[] = [];
  #nextOfBase = 1;
  readonly #removedBy = new Map<number, string>();

  apply(commit: string, changes: Line[]): void {
    const after: (string | number)[] = [];
    let read = 0;
    const take = () => this.#lines[read++] ?? this.#nextOfBase++;
    for (const { kind, number = 0 } of changes) {
      if (kind === "added") {
        while (after.length < number - 1) after.push(take());
        after.push(commit);
      } else if (kind === "removed") {
        while (read < number - 1) after.push(take());
        const removed = take();
        if (typeof removed === "number") this.#removedBy.set(removed, commit);
      }
    }
    this.#lines = after.concat(this.#lines.slice(read));
    this.commits.push(commit);
  }

  /** The diff of the whole range may pair lines otherwise than its commits did. Then it is the file's last commit. */
  commitOf({ kind, number = 0 }: Line): string | undefined {
    const commit = kind === "removed" ? this.#removedBy.get(number) : this.#lines[number - 1];
    return typeof commit === "string" ? commit : this.commits.at(-1);
  }
}

/** By each file's latest path. */
export async function historiesOf(repo: string, from: string, to: string): Promise<Map<string, FileHistory>> {
  const order = ["--reverse", "--first-parent", "--diff-merges=first-parent", "--no-show-signature"];
  const patches = ["--format=%n%x00%H", "--unified=0", ...PLAIN_PATCH, "--find-renames", "--submodule=short"];
  const log = await git(repo, ["log", ...order, ...patches, `${from}..${to}`, "--"]);
  const histories = new Map<string, FileHistory>();
  for (const entry of log.split("\n\0").slice(1)) {
    const commit = entry.slice(0, entry.indexOf("\n"));
    const changed = readPatch(entry).map((file) => ({
      file,
      history: histories.get(file.oldPath) ?? new FileHistory(),
    }));
    for (const { file } of changed) histories.delete(file.oldPath);
    for (const { file, history } of changed) {
      history.apply(commit, file.lines);
      histories.set(file.path, history);
    }
  }
  return histories;
}
