// Whether a branch contains an epic's work, however it was merged.
import { applyChange, mergeCommits } from "./commits.ts";
import { git } from "./git.ts";
import { changedPaths, isAncestor, mergeBase, treeOf } from "./repository.ts";

const MOST_SEARCHED = 300;

/**
 * A squash or a rebase leaves no common commit, so the content decides: at some point of the target's history,
 * merging the work would have changed nothing. Testing only its head would miss work that was edited afterwards.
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

/** Detects a squash of an earlier state of the work, which looks complete if the later commits only removed things. */
async function lacksLaterSteps(repo: string, tree: string, range: string, work: string): Promise<boolean> {
  const earlier = ["--first-parent", "--skip=1", `--max-count=${MOST_SEARCHED}`];
  const states = await git(repo, ["rev-list", ...earlier, range, "--"]);
  for (const base of states.split("\n").filter(Boolean)) {
    const merge = await applyChange(repo, work, { base, tree });
    if (merge.conflicts.length === 0 && merge.tree !== tree) return true;
  }
  return false;
}
