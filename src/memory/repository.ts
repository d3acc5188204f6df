import { resolve } from "node:path";
import type { Db } from "../store/database.ts";
import { badInput } from "../system/errors.ts";
import { digest } from "../system/ids.ts";

/**
 * Two checkouts are of the same repository when either field is equal. `root` is its first commit, which survives a move to
 * another host; `origin` is a digest of its remote's address, which is all that a shallow clone has.
 */
export type Repository = { root: string | null; origin: string | null };

/** The repository as it was last identified at this path. Starts git only for a path that is new. */
export async function knownRepository(db: Db, path: string): Promise<Repository> {
  return storedRepository(db, path) ?? identifyRepository(db, path);
}

/** Asks git, since another repository may have taken the path, or this one a new remote. */
export async function identifyRepository(db: Db, path: string): Promise<Repository> {
  const before = storedRepository(db, path);
  const found = await namesOf(path, before?.root);
  if (!found.root && !found.origin) {
    throw badInput(
      `lessons belong to a git repository, and ${path} is not in one that has a commit`,
      "run this inside a repository, after its first commit",
    );
  }
  if (!Bun.deepEquals(before, found)) {
    const sql = "INSERT OR REPLACE INTO checkouts (path, root, origin) VALUES ($path, $root, $origin)";
    db.query(sql).run({ path, ...found });
  }
  return found;
}

function storedRepository(db: Db, path: string): Repository | null {
  return db.query<Repository, [string]>("SELECT root, origin FROM checkouts WHERE path = ?").get(path);
}

async function namesOf(path: string, knownRoot?: string | null, hops = 0): Promise<Repository> {
  const [shallow, url] = await Promise.all([
    gitOutput(path, "rev-parse", "--is-shallow-repository"),
    gitOutput(path, "config", "--get", "remote.origin.url"),
  ]);
  const root = shallow === "false" ? await firstCommit(path, knownRoot) : null;
  if (!url) return { root, origin: null };

  const address = /^(?!file:)(?:[\w+]+:\/\/)?(?:[^/]*@)?([^/:]+)(?::\d+\/|:(?!\/\/)\/?|(?<=:\/\/.*)\/)(.+)$/.exec(url);
  if (address) return { root, origin: digest(`${address[1]}/${address[2]}`.replace(/(\.git)?\/*$/, "").toLowerCase()) };
  // A local path means nothing on another machine, so a clone of a folder gets that folder's root and origin.
  const source = hops < 3 ? await namesOf(resolve(path, url.replace("file://", "")), root, hops + 1) : undefined;
  return { root: root ?? source?.root ?? null, origin: source?.origin ?? null };
}

/** The oldest over all branches, so that it does not depend on which is checked out. */
async function firstCommit(path: string, known?: string | null): Promise<string | null> {
  // Walking a long history takes seconds.
  if (known && (await gitOutput(path, "cat-file", "-t", known))) return known;
  const flags = ["--max-parents=0", "--first-parent", "--timestamp", "--ignore-missing"];
  const roots = await gitOutput(path, "rev-list", ...flags, "--branches", "--remotes=origin", "HEAD", "--");
  const [oldest] = roots
    .split("\n")
    .sort((a, b) => Number.parseInt(a, 10) - Number.parseInt(b, 10) || (a < b ? -1 : 1));
  return oldest?.split(" ")[1] ?? null;
}

/** Empty where git has no answer. */
async function gitOutput(path: string, ...args: string[]): Promise<string> {
  const { tryGit } = await import("../git/git.ts");
  const { code, stdout } = await tryGit("/", ["-C", path, ...args]);
  return code === 0 ? stdout.trim() : "";
}
