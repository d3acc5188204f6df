// The worktrees in which other machines' checks run: one pool for each clone and way of setting it up.

import { existsSync, rmSync } from "node:fs";
import type { Config } from "../config/config.ts";
import { paths } from "../config/paths.ts";
import type { Recipe } from "../config/recipe.ts";
import { contentMissingFrom, pointsOutside } from "../git/outside-content.ts";
import { releaseHeldCommits } from "../git/refs.ts";
import type { Repository } from "../git/repository.ts";
import { removeOrphanedWorktrees } from "../recovery/orphaned-worktrees.ts";
import { RemoteRefusal } from "../remote/channel.ts";
import { DAY } from "../system/clock.ts";
import { environment } from "../system/environment.ts";
import { messageOf } from "../system/errors.ts";
import { namesIn } from "../system/files.ts";
import { randomHex } from "../system/ids.ts";
import { worktreesOf } from "../worktrees/metadata.ts";
import { leaseWorktree, REMOTE_POOL, removeWorktrees } from "../worktrees/pool.ts";
import { resetWorktree } from "../worktrees/prepare.ts";
import type { Project, WorktreeContext } from "../worktrees/run-script.ts";
import { killLeftoverScripts } from "../worktrees/run-script.ts";

/** A pool is then replaced, or the installs and caches of a busy one would grow for ever. */
const LIFETIME = DAY;

type Pool = { project: Project; users: number; madeAt: number };

export type Pools = Awaited<ReturnType<typeof openPools>>;

/** First removes those of an earlier process, and whatever still runs in them. */
export async function openPools(config: () => Config) {
  for (const id of namesIn(paths.worktrees()).filter((name) => name.startsWith(REMOTE_POOL))) {
    for (const worktree of worktreesOf(id)) await killLeftoverScripts(worktree);
    await removeOrphanedWorktrees(id);
    rmSync(paths.lock(id), { recursive: true, force: true });
  }
  const pools = new Map<string, Pool>();

  async function removeIdle(madeBefore: number): Promise<void> {
    for (const [key, { project, users, madeAt }] of pools) {
      if (users > 0 || madeAt > madeBefore) continue;
      pools.delete(key);
      await removeWorktrees(config(), project);
      if (existsSync(project.repo)) await releaseHeldCommits(project, project.id);
      rmSync(paths.lock(project.id), { recursive: true, force: true });
    }
  }

  return {
    async lease({ repo, gitDir }: Repository, recipe: Recipe): Promise<WorktreeContext & Disposable> {
      const key = JSON.stringify([gitDir, recipe.setup, recipe.shareSetup, recipe.teardown, recipe.copy, recipe.env]);
      const pool = pools.getOrInsertComputed(key, () => ({
        project: { repo, gitDir, recipe, id: `${REMOTE_POOL}${randomHex(6)}`, searchPath: environment().searchPath },
        users: 0,
        madeAt: Date.now(),
      }));
      using held = new DisposableStack();
      pool.users++;
      held.defer(() => void pool.users--);
      const lease = held.use(await leaseWorktree(config(), { ...pool.project, recipe }));
      const kept = held.move();
      return { ...lease, [Symbol.dispose]: () => kept.dispose() };
    },
    removeOld: () => removeIdle(Date.now() - LIFETIME),
    [Symbol.asyncDispose]: () => removeIdle(Infinity),
  };
}

/** A bundle holds no LFS or submodule content. So the commit is checked out, and refused if this machine cannot get that. */
export async function requireOutsideContent({ project, worktree }: WorktreeContext, commit: string): Promise<void> {
  if (!(await pointsOutside(project.repo, commit))) return;
  const missing = await resetWorktree(project, worktree, { commit }).then(
    () => contentMissingFrom(worktree),
    (error) => {
      if (/\blfs\b/i.test(messageOf(error))) return "the content of its LFS files";
      throw error;
    },
  );
  if (missing)
    throw new RemoteRefusal("lacks", `the worker lacks ${missing}, which a bundle does not hold`, {
      hint: "push that content, and let the worker's clone fetch it",
    });
}
