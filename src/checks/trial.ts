// Tries a recipe in a worktree that belongs to no epic, by the same code as an epic's.

import { join } from "node:path";
import type { Config } from "../config/config.ts";
import type { Recipe } from "../config/recipe.ts";
import type { Repository } from "../git/repository.ts";
import { environment } from "../system/environment.ts";
import { updateMetadata } from "../worktrees/metadata.ts";
import type { ScriptResult, WorktreeContext } from "../worktrees/run-script.ts";
import { checkIn } from "./executor.ts";
import type { Trial } from "./try-guesses.ts";

/** `folder` is a temporary one. Nothing is written to the user's repository. */
export function openTrial(config: Config, repository: Repository, folder: string, commit: string) {
  const worktree = join(folder, "worktree");
  // Taking a slot of its own would write to the state folder.
  updateMetadata(worktree, { slot: 0, fingerprint: undefined, provided: [], ignored: [], used: false });
  const contextFor = (recipe: Recipe): WorktreeContext => ({
    config,
    worktree,
    project: {
      ...repository,
      id: "trial",
      recipe: { ...recipe, shareSetup: undefined },
      searchPath: environment().searchPath,
    },
  });
  const passed = new Map<string, ScriptResult>();
  const run: Trial = async (recipe, check) => {
    const key = JSON.stringify([recipe.setup, check?.run]);
    const result =
      passed.get(key) ?? (await checkIn(contextFor(recipe), commit, check ? [check] : [], { onResult() {} }));
    if (result?.passed) passed.set(key, result);
    return result;
  };
  return { run, contextFor };
}
