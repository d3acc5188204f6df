// A worktree reads the user's objects and writes only its own. Those that Hekate saves are copied back.
import { constants, copyFileSync, existsSync, mkdirSync, renameSync } from "node:fs";
import { dirname, join } from "node:path";
import { namesIn, readIfPresent, writeAtomically } from "../../system/files.ts";
import { randomHex } from "../../system/ids.ts";
import { gitPipe } from "../git.ts";
import { isLinked } from "../linked-worktrees.ts";
import type { Repository } from "../repository.ts";
import { originOf, updateOrigin } from "./origin.ts";

/** Points a worktree at the user's objects, where they are now. git-lfs finds its content by the same pointer. */
export function borrowObjects({ repo, gitDir }: Repository, worktree: string): void {
  if (isLinked(worktree)) return;
  const alternates = join(worktree, ".git", "objects", "info", "alternates");
  const pointer = `${join(gitDir, "objects")}\n`;
  if (readIfPresent(alternates) !== pointer) writeAtomically(alternates, pointer);
  const origin = originOf(worktree);
  if (origin?.repo !== repo || origin.gitDir !== gitDir) updateOrigin(worktree, { repo, gitDir });
}

/** Gives the user's repository all that these commits and trees need. Call it before a ref there points to one. */
export async function handOver(repository: Repository, worktree: string, ids: string[]): Promise<void> {
  if (isLinked(worktree)) return;
  handOverLfsContent(repository, worktree);
  const objects = join(worktree, ".git", "objects");
  const hasLoose = namesIn(objects).some((name) => name.length === 2);
  if (!hasLoose && namesIn(join(objects, "pack")).length === 0) return;

  const start = originOf(worktree)?.start;
  const known = start ? [`^${start}`, `^${start}^{tree}`] : [];
  // --local leaves out what is borrowed. The pack is unpacked at once, so compressing it would be wasted.
  const pack = ["pack-objects", "--quiet", "--revs", "--local", "--window=0", "--compression=0", "--stdout"];
  const unpack = ["--git-dir", repository.gitDir, "unpack-objects", "-q"];
  await gitPipe(worktree, pack, unpack, `${[...ids, ...known].join("\n")}\n`);
}

function handOverLfsContent({ gitDir }: Repository, worktree: string): void {
  const own = join(worktree, ".git", "lfs", "objects");
  if (!existsSync(own)) return;
  for (const path of new Bun.Glob("??/??/*").scanSync({ cwd: own })) {
    const target = join(gitDir, "lfs", "objects", path);
    if (existsSync(target)) continue;
    const partial = join(gitDir, "lfs", "tmp", randomHex(16));
    for (const file of [partial, target]) mkdirSync(dirname(file), { recursive: true });
    copyFileSync(join(own, path), partial, constants.COPYFILE_FICLONE);
    renameSync(partial, target);
  }
}
