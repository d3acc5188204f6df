import { matchesAny } from "../checks/paths.ts";
import type { Config } from "../config/config.ts";
import { type Change, commitTree, filesWithMarkers, type Merge } from "../git/commits.ts";
import { git } from "../git/git.ts";
import type { Epic } from "../tasks/epics.ts";
import { leaseWorktree } from "../worktrees/pool.ts";
import { prepareWorktree } from "../worktrees/prepare.ts";
import { runScript } from "../worktrees/run-script.ts";
import { snapshotWork } from "../worktrees/save.ts";

/** Settles a merge whose only conflicts are in lock files or generated files, by running their commands. */
export async function regenerate(config: Config, epic: Epic, onto: string, merge: Merge): Promise<Change | undefined> {
  // Where one side has deleted or moved the file, its command would bring it back, and so take the other side.
  if (!merge.clashes.every(({ ofContent }) => ofContent)) return undefined;
  const rules = merge.conflicts.map((path) => epic.recipe.generated.find(({ paths }) => matchesAny(paths, path)));
  if (!rules.every((rule) => rule !== undefined)) return undefined;

  using lease = await leaseWorktree(config, epic);
  const { worktree } = lease;
  // Set-up runs on the tip, where manifests and lock files agree; the commands then start from the tip's own files.
  await prepareWorktree(lease, { commit: onto });
  const merged = await commitTree(epic.repo, { tree: merge.tree, parents: [onto], message: "To regenerate" });
  await git(worktree, ["read-tree", "--reset", "-u", merged]);
  const restore = ["--literal-pathspecs", "restore", "--source", onto, "--staged", "--worktree"];
  await git(worktree, [...restore, "--", ...merge.conflicts]);
  for (const { run } of new Set(rules)) if (!(await runScript(lease, run)).passed) return undefined;

  const change = { base: onto, tree: (await snapshotWork(epic, worktree, onto)).tree };
  return (await filesWithMarkers(epic.repo, change)).length === 0 ? change : undefined;
}
