import { existsSync } from "node:fs";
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
import { HekateError } from "../system/errors.ts";
import { count, listSome, oneLine } from "../system/text.ts";
import { type Epic, hasEnded } from "../tasks/epics.ts";
import { requireUncleaned, resultOf } from "../tasks/result-commit.ts";
import { isDone, type Task, tasksOf } from "../tasks/tasks.ts";
import { action, option, optionalText } from "./action.ts";
import { reconcileAndFindEpic } from "./resolve-id.ts";

type Merged = { into: string; commit: string; how: "fast-forward" | "merge" | "squash" | "already" };

export const merge = action({
  input: { epic: optionalText, squash: option },
  async run(context, input) {
    const { db, config } = context;
    const epic = await reconcileAndFindEpic(context, input.epic);
    await requireUncleaned(epic);
    if (!hasEnded(epic)) {
      const hint = `hekate wait ${epic.id}; or hekate cancel ${epic.id}, to merge what has landed`;
      throw new HekateError(`${epic.id} is still ${epic.status}; nothing was changed`, { hint });
    }
    const here = await repositoryAround(context.cwd);
    const tasks = tasksOf(db, epic.id);
    const merged = await mergeEpic(here?.gitDir === epic.gitDir ? here : epic, epic, tasks, input.squash);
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
  if (open) throw refusal(`a ${open} is under way in ${repo}`, `finish it, or git ${open} --abort`);
  const trial = await mergeCommits(repo, head, result);
  if (trial.conflicts.length > 0) {
    const where = `${count(trial.conflicts.length, "file")} (${listSome(trial.conflicts)})`;
    throw refusal(
      `${epic.branch} conflicts with ${into} in ${where}`,
      `hekate sync ${epic.id} has an agent resolve it; or git merge ${epic.branch}`,
    );
  }
  if (squash && trial.tree === (await treeOf(repo, head))) return { into, commit: head, how: "already" };
  const touched = new Set(await changedPaths(repo, head, trial.tree));
  const inTheWay = (await uncommittedPaths(checkout)).filter((path) => touched.has(path));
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
    throw refusal(`git refused the merge: ${oneLine(moved.stderr, 400)}`, `git merge ${epic.branch}`);
  return { into, commit, how: fastForward ? "fast-forward" : squash ? "squash" : "merge" };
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
