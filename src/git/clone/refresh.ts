import { cpSync, existsSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Repository } from "../repository.ts";
import { copySettings, readSettings } from "./config.ts";
import { copyHooks } from "./hooks.ts";
import { borrowObjects } from "./objects.ts";
import { copyRefs, readRefs } from "./refs.ts";

/** What else decides how git reads a checkout. The last two hold the keys of git-crypt and transcrypt. */
const COPIED = ["info/exclude", "info/attributes", "info/grafts", "shallow", "git-crypt", "crypt"];

/** Makes a worktree's git folder like the user's as that is now. Its HEAD, its index and its own refs stay. */
export async function refreshClone(repository: Repository, worktree: string): Promise<void> {
  const [settings, refs] = await Promise.all([readSettings(repository.repo), readRefs(repository)]);
  borrowObjects(repository, worktree);
  copyRefs(worktree, refs);
  mkdirSync(join(worktree, ".git", "info"), { recursive: true });
  for (const name of COPIED) {
    const original = join(repository.gitDir, name);
    const copy = join(worktree, ".git", name);
    rmSync(copy, { recursive: true, force: true });
    if (existsSync(original)) cpSync(original, copy, { recursive: true, dereference: true });
  }
  await copySettings(repository, worktree, settings, await copyHooks(repository, worktree, settings));
}
