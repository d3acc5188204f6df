// Work that is in a worktree, and that the tree of its snapshot cannot hold.

import { ownRefTargets } from "../../git/clone/refs.ts";
import { isAncestor } from "../../git/repository.ts";
import type { Snapshot } from "../../git/snapshot.ts";
import { isReusable } from "../../git/worktrees.ts";
import type { Flag } from "../../review/flags/types.ts";
import { listSome } from "../../system/text.ts";
import { paragraphs } from "../../tasks/briefing.ts";

/** Each is a flag for the agent. With `required`, the task cannot land while it is there. */
export type Omission = Flag & { required: boolean };

export async function omissionsIn(worktree: string, { head, leftOut }: Snapshot): Promise<Omission[]> {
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
  for (const commit of isReusable(worktree) ? await ownRefTargets(worktree) : []) {
    if (await isAncestor(worktree, commit, head)) continue;
    const reason = `leaves out ${commit.slice(0, 8)}, which is in the stash or on another branch; bring in what belongs to the task`;
    return [...omissions, omission(".git", reason, false)];
  }
  return omissions;
}

export function omissionPrompt(omissions: Omission[]): string {
  return paragraphs(
    "Your change cannot land, because it:",
    omissions.map(({ reason }) => `- ${reason}`).join("\n"),
    "Undo that, and do the task within this repository's own files. If it cannot be done so, hand in as blocked.",
  );
}
