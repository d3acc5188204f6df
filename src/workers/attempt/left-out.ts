// Work that is in a worktree, and that the tree of its snapshot cannot hold.

import { ownRefTargets } from "../../git/clone/refs.ts";
import { changedPaths, isAncestor, mergeBase } from "../../git/repository.ts";
import type { Snapshot } from "../../git/snapshot.ts";
import { isReusable } from "../../git/worktrees.ts";
import type { Flag } from "../../review/flags/types.ts";
import { listSome, paragraphs } from "../../system/text.ts";

/** Each is a flag for the agent. With `required`, the task cannot land while it is there. */
export type Omission = Flag & { required: boolean };

export async function omissionsIn(repo: string, worktree: string, base: string, found: Snapshot): Promise<Omission[]> {
  const { head, leftOut } = found;
  const omission = (path: string, reason: string, required = true): Omission => ({
    kind: "left_out",
    path,
    reason,
    evidence: path,
    required,
  });
  const omissions = leftOut.links.map(({ path, target }) =>
    omission(path, `has a link that leaves the project, ${path} -> ${target}, which would work on no other machine`),
  );
  if (leftOut.inSubmodules.length > 0) {
    const reason = `has work inside a submodule, which belongs to another repository (${listSome(leftOut.inSubmodules)})`;
    omissions.push(omission(".gitmodules", reason));
  }
  const undone = await undoneBySwitching(repo, base, found);
  if (undone.length > 0)
    omissions.push(
      omission(
        "HEAD",
        `has left ${base}, on which it must build, and so undoes ${listSome(undone)}; merge that commit`,
      ),
    );
  for (const commit of isReusable(worktree) ? await ownRefTargets(worktree) : []) {
    if (await isAncestor(worktree, commit, head)) continue;
    const reason = `leaves out ${commit.slice(0, 8)}, which is in the stash or on another branch; bring in what belongs to the task`;
    return [...omissions, omission(".git", reason, false)];
  }
  return omissions;
}

/** The files whose landed changes are gone because the agent checked out or reset to an earlier commit. */
async function undoneBySwitching(repo: string, base: string, { head, tree }: Snapshot): Promise<string[]> {
  const fork = head === base ? base : await mergeBase(repo, base, head);
  if (!fork || fork === base) return [];
  const stillChanged = new Set(await changedPaths(repo, fork, tree));
  return (await changedPaths(repo, fork, base)).filter((path) => !stillChanged.has(path));
}

export function omissionPrompt(omissions: Omission[]): string {
  return paragraphs(
    "Your change cannot land, because it:",
    omissions.map(({ reason }) => `- ${reason}`).join("\n"),
    "Undo that, and do the task within this repository's own files. If it cannot be done so, hand in as blocked.",
  );
}
