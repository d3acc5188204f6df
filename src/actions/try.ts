import { existsSync } from "node:fs";
import type { Config } from "../config/config.ts";
import { paths } from "../config/paths.ts";
import { copyUntrackedHookFiles } from "../git/clone/hooks.ts";
import { ownRefTargets } from "../git/clone/refs.ts";
import { currentBranch, isAncestor, treeOf } from "../git/repository.ts";
import { isReusable, isUsable } from "../git/worktrees.ts";
import { lock } from "../system/lock.ts";
import type { Epic } from "../tasks/epics.ts";
import { requireUncleaned, resultOf } from "../tasks/result-commit.ts";
import { metadataOf, updateMetadata } from "../worktrees/metadata.ts";
import { worktreePath } from "../worktrees/pool.ts";
import { prepareWorktree } from "../worktrees/prepare.ts";
import { slotEnvironment } from "../worktrees/run-script.ts";
import { backUpWorktree, snapshotWork } from "../worktrees/save.ts";
import { action, optionalText } from "./action.ts";
import { requireWholeResult } from "./owner.ts";
import { reconcileAndFindEpic } from "./resolve-id.ts";

/** `setup` is there if the set-up command ran. `kept` lists worktrees of earlier results that the user has changed. */
export const tryEpic = action({
  input: { epic: optionalText },
  async run(context, input) {
    const { config, progress } = context;
    const epic = await reconcileAndFindEpic(context, input.epic, { needsWork: true });
    await requireWholeResult(context, epic);
    await requireUncleaned(epic);
    if (epic.status !== "complete") progress?.warn(`${epic.id} is ${epic.status}, so this is only what has landed`);
    if (epic.recipe.setup) progress?.log("Setting it up…");
    const { worktree, commit, setup, kept } = await checkOutResult(config, epic);
    const env = slotEnvironment({ config, project: epic, worktree });
    const hasOwnEnv = Object.keys(epic.recipe.env).length > 0;
    return { id: epic.id, path: worktree, commit, env, setup, kept, hasOwnEnv };
  },
});

/** A set-up worktree of the result. One in which the user has changed something is never reset: they get another. */
async function checkOutResult(config: Config, epic: Epic) {
  using _turn = await lock(paths.lock(`try-${epic.id}`));
  const commit = await resultOf(epic);
  const kept: string[] = [];
  for (let index = 0; ; index++) {
    const worktree = worktreePath(epic.id, "try", index);
    await saveIfInterrupted(epic, worktree);
    const state = await stateOf(epic, worktree, commit);
    if (state === "in use") return { worktree, commit, setup: undefined, kept };
    if (state === "in the way") {
      kept.push(worktree);
      continue;
    }
    const setup = await prepareWorktree({ config, project: epic, worktree }, { commit, keepIgnored: true });
    await copyUntrackedHookFiles(epic, worktree);
    updateMetadata(worktree, { used: true });
    return { worktree, commit, setup, kept };
  }
}

/** A worktree whose set-up was interrupted counts as unused, but the user may still have worked in it. */
export async function saveIfInterrupted(epic: Epic, worktree: string): Promise<void> {
  if (metadataOf(worktree)?.used !== false || !isUsable(epic, worktree)) return;
  updateMetadata(worktree, { used: true });
  await backUpWorktree(epic, worktree);
  updateMetadata(worktree, { used: false });
}

async function stateOf(epic: Epic, worktree: string, commit: string) {
  if (existsSync(worktree) && metadataOf(worktree)?.kept) return "in the way";
  if (!existsSync(worktree) || metadataOf(worktree)?.used === false) return "new";
  if (!isUsable(epic, worktree)) return "in the way";
  const { head, tree, nested } = await snapshotWork(epic, worktree, "HEAD");
  // What the user has put on a branch or in the stash is theirs too. A linked worktree of 0.2.0 cannot be reset.
  const asMade =
    isReusable(worktree) &&
    (await currentBranch(worktree)) === epic.branch &&
    (await ownRefTargets(worktree)).every((target) => target === head);
  const unchanged = asMade && nested.length === 0 && tree === (await treeOf(worktree, head));
  if (unchanged && (await isAncestor(worktree, head, commit))) return "untouched";
  return (await isAncestor(worktree, commit, head)) ? "in use" : "in the way";
}
