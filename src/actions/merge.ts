import { existsSync, lstatSync } from "node:fs";
import { join } from "node:path";
import { dispatchAlerts } from "../alerts/dispatch.ts";
import { mergeCommits, missingIdentity } from "../git/commits.ts";
import { git, gitList, tryGit } from "../git/git.ts";
import {
  changedPaths,
  currentBranch,
  isAncestor,
  type Repository,
  repositoryAround,
  resolveCommit,
  treeOf,
  uncommittedPaths,
} from "../git/repository.ts";
import { styledSubject, workOf } from "../landing/conventions.ts";
import { recordEvent } from "../store/events.ts";
import { HekateError, orUndefined } from "../system/errors.ts";
import { foldersOf, isWithin } from "../system/files.ts";
import { count, listSome, oneLine } from "../system/text.ts";
import { type Epic, hasEnded } from "../tasks/epics.ts";
import { requireUncleaned, resultOf } from "../tasks/result-commit.ts";
import { isDone, type Task, tasksOf } from "../tasks/tasks.ts";
import { action, option, optionalText } from "./action.ts";
import { requireWholeResult } from "./owner.ts";
import { reconcileAndFindEpic } from "./resolve-id.ts";

type Merged = { into: string; commit: string; how: "fast-forward" | "merge" | "squash" | "already" };

export const merge = action({
  input: { epic: optionalText, squash: option },
  async run(context, input) {
    const { db, config } = context;
    const epic = await reconcileAndFindEpic(context, input.epic, { needsWork: true });
    await requireWholeResult(context, epic);
    await requireUncleaned(epic);
    if (!hasEnded(epic)) {
      const hint = `hekate wait ${epic.id}; or hekate cancel ${epic.id}, to merge what has landed`;
      throw new HekateError(`${epic.id} is still ${epic.status}; nothing was changed`, { hint });
    }
    const here = await repositoryAround(context.cwd);
    const tasks = tasksOf(db, epic.id);
    const checkout = here?.gitDir === epic.gitDir ? here : epic;
    const returning = await foreignCommits(checkout, epic);
    if (returning) context.progress?.warn(returning);
    const merged = await mergeEpic(checkout, epic, tasks, input.squash);
    if (merged.how !== "already") recordEvent(db, "epic_merged", { epic: epic.id, ...merged });
    dispatchAlerts(db, config);
    const missing = tasks.filter((task) => !isDone(task)).length;
    if (missing > 0) context.progress?.warn(`${epic.id} is ${epic.status}: ${count(missing, "task")} did not land`);
    return { id: epic.id, branch: epic.branch, anyLanded: tasks.some(({ state }) => state === "landed"), ...merged };
  },
});

/** Merges an epic into what the user has checked out, or changes nothing and says why. */
async function mergeEpic(checkout: Repository, epic: Epic, tasks: Task[], squash: boolean): Promise<Merged> {
  const { repo } = checkout;
  const refusal = (why: string, hint: string) => new HekateError(`${why}; nothing was changed`, { hint });
  const [result, head, branch] = await Promise.all([
    resultOf(epic),
    git(repo, ["rev-parse", "HEAD"]),
    currentBranch(repo),
  ]);
  const into = branch ?? "HEAD";
  const own = await resolveCommit(repo, `refs/heads/${epic.branch}`);
  if (own && own !== head && !(await isAncestor(repo, own, result))) {
    throw refusal(`${epic.branch} has commits that the epic has not taken in`, `hekate sync ${epic.id}`);
  }
  if (await isAncestor(repo, result, head)) return { into, commit: head, how: "already" };

  const open = await operationUnderWay(repo);
  if (open) throw refusal(`a ${open} is under way in ${repo}`, "finish that first; git status says how");
  const trial = await mergeCommits(repo, head, result);
  const touched = await changedPaths(repo, head, trial.tree);
  // First, since the `git merge` that a later refusal suggests would overwrite an ignored file without a word.
  const untracked = await untrackedInTheWay(repo, touched);
  if (untracked.length > 0)
    throw refusal(
      `your untracked or ignored ${listSome(untracked)} would be overwritten`,
      "move that out of the way first",
    );
  if (trial.conflicts.length > 0) {
    const where = `${count(trial.conflicts.length, "file")} (${listSome(trial.conflicts)})`;
    throw refusal(
      `${epic.branch} conflicts with ${into} in ${where}`,
      `hekate sync ${epic.id} has an agent resolve it; or git merge ${epic.branch}`,
    );
  }
  if (squash && trial.tree === (await treeOf(repo, head))) return { into, commit: head, how: "already" };
  const inTheWay = [...new Set(await uncommittedPaths(checkout)).intersection(new Set(touched))];
  if (inTheWay.length > 0)
    throw refusal(`your uncommitted changes to ${listSome(inTheWay)} are in the way`, "commit or stash them first");

  // The commit is made first and the checkout then only fast-forwards, which git does atomically.
  const fastForward = !squash && (await isAncestor(repo, head, result));
  const landed = tasks.filter(({ landedAs }) => landedAs).map(({ title }) => `- ${title}`);
  const subject = squash ? await styledSubject(epic, epic.title, workOf(tasks)) : `Merge ${epic.branch}`;
  const message = `${subject}\n\n${landed.join("\n")}\n\nHekate-Epic: ${epic.id}\n`;
  const parents = squash ? [head] : [head, result];
  const commit = fastForward ? result : await commitAsUser(repo, trial.tree, parents, message);
  const flags = ["--ff-only", "--quiet", "--no-autostash", "--no-overwrite-ignore"];
  const moved = await tryGit(repo, ["merge", ...flags, commit], { asUser: true });
  if (moved.code !== 0)
    throw refusal(`git refused the merge: ${oneLine(moved.stderr, 400)}`, `mend that, then hekate merge ${epic.id}`);
  return { into, commit, how: fastForward ? "fast-forward" : squash ? "squash" : "merge" };
}

/** A warning, if the epic's base has commits that HEAD lacks: the merge brings those too. */
async function foreignCommits({ repo }: Repository, { id, base }: Epic): Promise<string | undefined> {
  const lacking = ["--cherry-pick", "--right-only", "--no-merges", `HEAD...${base}`, "--"];
  const commits = await gitList(repo, ["log", "-z", "--no-show-signature", "--format=%h %s", ...lacking]);
  if (commits.length === 0) return undefined;
  return `${id} was built on ${count(commits.length, "commit")} that this branch lacks or has dropped, and merging brings that in too: ${listSome(commits, 5)}. git revert takes a commit out again.`;
}

/** Files that git does not track, at or below a path that the merge writes, or where it needs a folder. */
async function untrackedInTheWay(repo: string, touched: string[]): Promise<string[]> {
  const stats = (path: string) => orUndefined(() => lstatSync(join(repo, path)));
  const parents = touched.flatMap(foldersOf).map((folder) => folder.slice(0, -1));
  const suspects = new Set([
    ...touched.filter(stats),
    ...parents.filter((path) => stats(path)?.isDirectory() === false),
  ]);
  const others = await gitList(repo, ["ls-files", "-z", "--others", "--directory", "--no-empty-directory"]);
  return [...suspects].filter((path) => others.some((other) => isWithin(other, path) || isWithin(path, other)));
}

async function operationUnderWay(repo: string): Promise<string | undefined> {
  const folder = await git(repo, ["rev-parse", "--absolute-git-dir"]);
  const marks = {
    merge: "MERGE_HEAD",
    rebase: "rebase-merge",
    am: "rebase-apply",
    "cherry-pick": "CHERRY_PICK_HEAD",
    revert: "REVERT_HEAD",
  };
  return Object.entries(marks).find(([, mark]) => existsSync(join(folder, mark)))?.[0];
}

/** The user is at the keyboard, so a commit is signed if their config asks for that. */
async function commitAsUser(repo: string, tree: string, parents: string[], message: string): Promise<string> {
  const [signs] = await gitList(repo, ["config", "-z", "--type=bool", "--default=false", "commit.gpgSign"]);
  const flags = [...(signs === "true" ? ["-S"] : []), ...parents.flatMap((parent) => ["-p", parent])];
  return git(repo, ["commit-tree", ...flags, tree], { stdin: message, env: await missingIdentity(repo), asUser: true });
}
