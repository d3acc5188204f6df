// A worktree has copies of the user's branches, tags and remote branches. They are written as one `packed-refs` file,
// which takes no longer for ten thousand tags than for ten.
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { bytesIfPresent, writeAtomically } from "../../system/files.ts";
import { git } from "../git.ts";
import { isLinked } from "../linked-worktrees.ts";
import type { Repository } from "../repository.ts";
import { recordPath } from "./origin.ts";

const COPIED = ["refs/heads", "refs/tags", "refs/remotes", "refs/notes", "refs/replace"];

// A ref's name is bytes, which latin1 carries unchanged.
const linesOf = (text = "") => text.split("\n").filter((line) => /^[0-9a-f]+ refs\//.test(line));
const linesIn = (file: string) => linesOf(bytesIfPresent(file)?.toString("latin1"));
const nameIn = (line: string) => line.split(" ")[1];

/** Lines of an object's id, a ref's name and, for a symbolic ref, its target. */
export async function readRefs({ repo }: Repository): Promise<string[]> {
  const format = "--format=%(objectname) %(refname) %(symref)";
  return linesOf(await git(repo, ["for-each-ref", format, ...COPIED], { encoding: "latin1" }));
}

/** Replaces the copies. Refs that were made or moved in the worktree stay as they are. */
export function copyRefs(worktree: string, listing: string[]): void {
  const packed = join(worktree, ".git", "packed-refs");
  const earlier = new Set(linesIn(recordPath(worktree, "refs")));
  // If the branch that is checked out moved, its files would seem to undo what it had gained.
  const current = /^ref: (.*)/.exec(bytesIfPresent(join(worktree, ".git", "HEAD"))?.toString("latin1") ?? "")?.[1];
  const own = linesIn(packed).filter((line) => !earlier.has(line) || nameIn(line) === current);
  const taken = new Set([current, ...own.map(nameIn)]);
  const copies: string[] = [];
  for (const line of listing) {
    const [id, name = "", target] = line.split(" ");
    if (taken.has(name)) continue;
    if (!target) {
      copies.push(`${id} ${name}`);
      continue;
    }
    const file = join(worktree, ".git", Buffer.from(name, "latin1").toString());
    if (!existsSync(file)) writeAtomically(file, Buffer.from(`ref: ${target}\n`, "latin1"));
  }
  const bytes = (lines: string[]) => Buffer.from(lines.map((line) => `${line}\n`).join(""), "latin1");
  for (const folder of ["heads", "tags"]) mkdirSync(join(worktree, ".git", "refs", folder), { recursive: true });
  writeAtomically(packed, bytes([...copies, ...own]));
  writeAtomically(recordPath(worktree, "refs"), bytes(copies));
}

/** The commits of the refs that were made or moved in a worktree, every entry of its stash included. */
export async function ownRefTargets(worktree: string): Promise<string[]> {
  if (isLinked(worktree)) return [];
  const copied = new Set(linesIn(recordPath(worktree, "refs")).map((line) => line.split(" ")[0]));
  // A copy may point to a commit that the user has pruned since, so no object is read before the copies are left out.
  const listing = await git(worktree, ["for-each-ref", "--format=%(objectname)", "refs/heads", "refs/tags"]);
  const stashLog = bytesIfPresent(join(worktree, ".git", "logs", "refs", "stash"))?.toString() ?? "";
  const ids = [...listing.split("\n"), ...(stashLog.match(/(?<=^\w+ )\w+/gm) ?? [])];
  const own = ids.filter((id) => id && !copied.has(id));
  if (own.length === 0) return [];
  const stdin = own.map((id) => `${id}^{commit}\n`).join("");
  const commits = await git(worktree, ["cat-file", "--batch-check=%(objectname)"], { stdin });
  return [...new Set(commits.match(/^\w+$/gm))];
}
