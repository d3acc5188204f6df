// Commits as a git bundle that holds only what another repository lacks.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { oneLine } from "../system/text.ts";
import { git, gitFailure, tryGit } from "./git.ts";

const lines = (text: string) => text.split("\n").filter(Boolean);
const range = (heads: string[], common: string[]) =>
  `${[...heads, ...common.map((commit) => `^${commit}`)].join("\n")}\n`;

/** A partial clone would otherwise ask its remote for each object that it lacks. */
const OFFLINE = { GIT_NO_LAZY_FETCH: "1" };

/** The newest commits that lead to `heads` and not to any of `common`. */
export async function commitsBeyond(repo: string, heads: string[], common: string[], most: number): Promise<string[]> {
  if (heads.length === 0) return [];
  return lines(await git(repo, ["rev-list", `--max-count=${most}`, "--stdin"], { stdin: range(heads, common) }));
}

/** Those that the repository has. */
export async function commitsAmong(repo: string, commits: string[]): Promise<string[]> {
  const args = ["cat-file", "--batch-check=%(objectname)"];
  const listing = await git(repo, args, { stdin: range(commits, []), env: OFFLINE });
  return lines(listing).filter((line) => !line.endsWith(" missing"));
}

/**
 * Undefined if it would be over `maxBytes`. `git bundle create` takes only refs, so the header is written here, as
 * gitformat-bundle(5) gives it, and the repository is left as it is.
 */
export async function createBundle(repo: string, heads: string[], common: string[], maxBytes: number) {
  const stdin = range(heads, common);
  const packing = ["pack-objects", "--quiet", "--revs", "--thin", "--delta-base-offset", "--stdout"];
  const [walk, format, pack] = await Promise.all([
    git(repo, ["rev-list", "--boundary", "--stdin"], { stdin }),
    git(repo, ["rev-parse", "--show-object-format"]),
    tryGit(repo, packing, { stdin, maxBytes, encoding: "latin1" }),
  ]);
  if (pack.code !== 0) throw gitFailure(packing, pack);
  if (pack.truncated) return undefined;
  const prerequisites = lines(walk).filter((line) => line.startsWith("-"));
  const named = heads.map((commit, index) => `${commit} refs/hekate/sent/${index}`);
  const header = ["# v3 git bundle", `@object-format=${format}`, ...prerequisites, ...named].join("\n");
  return Buffer.from(`${header}\n\n${pack.stdout}`, "latin1");
}

/** Adds a bundle's objects to the repository, and no ref. Returns git's complaint, if it has one. */
export async function unbundle(repo: string, bundle: Uint8Array): Promise<string | undefined> {
  const folder = mkdtempSync(join(tmpdir(), "hekate-bundle-"));
  try {
    writeFileSync(join(folder, "bundle"), bundle);
    const { code, stderr } = await tryGit(repo, ["bundle", "unbundle", join(folder, "bundle")], { env: OFFLINE });
    return code === 0 ? undefined : oneLine(stderr);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** git's complaint, if an object that these commits need is missing. */
export async function gapBehind(repo: string, heads: string[]): Promise<string | undefined> {
  if (heads.length === 0) return undefined;
  const args = ["rev-list", "--objects", "--quiet", "--missing=allow-promisor", "--stdin", "--not", "--all"];
  const { code, stderr } = await tryGit(repo, args, { stdin: range(heads, []), env: OFFLINE });
  return code === 0 ? undefined : oneLine(stderr);
}
