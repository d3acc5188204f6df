// Whether a branch has taken in an epic's work, however it was merged.
import { applyChange, mergeCommits } from "./commits.ts";
import { git } from "./git.ts";
import { changedPaths, isAncestor, mergeBase, treeOf } from "./repository.ts";

const MOST_SEARCHED = 300;

/**
 * A squash or a rebase leaves no common commit, so the content decides: at some point of the target's history,
 * merging the work would have changed nothing. Its latest point is not enough, since those lines may have changed again.
 */
export async function holdsWork(repo: string, target: string, work: string): Promise<boolean> {
  if (await isAncestor(repo, work, target)) return true;
  const fork = await mergeBase(repo, target, work);
  const changed = fork ? await changedPaths(repo, fork, work) : [];
  // Commits that cancel out would seem to be in every branch.
  if (changed.length === 0) return false;

  const stdin = `${target}\n^${fork}\n--\n${changed.filter((path) => !path.includes("\n")).join("\n")}\n`;
  const touching = await git(repo, ["--literal-pathspecs", "rev-list", "--reverse", "--stdin"], { stdin });
  for (const commit of new Set([target, ...touching.split("\n").filter(Boolean).slice(0, MOST_SEARCHED)])) {
    const { tree, conflicts } = await mergeCommits(repo, commit, work);
    const holds = conflicts.length === 0 && tree === (await treeOf(repo, commit));
    if (holds && !(await lacksLaterSteps(repo, tree, `${fork}..${work}`, work))) return true;
  }
  return false;
}

/** A squash of an earlier state also holds all that the work adds, if the steps since then only took things out. */
async function lacksLaterSteps(repo: string, tree: string, range: string, work: string): Promise<boolean> {
  const states = await git(repo, [
    "rev-list",
    "--first-parent",
    "--skip=1",
    `--max-count=${MOST_SEARCHED}`,
    range,
    "--",
  ]);
  for (const base of states.split("\n").filter(Boolean)) {
    const merge = await applyChange(repo, work, { base, tree });
    if (merge.conflicts.length === 0 && merge.tree !== tree) return true;
  }
  return false;
}
