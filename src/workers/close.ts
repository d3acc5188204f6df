import { existsSync, rmSync } from "node:fs";
import { proveCoverage } from "../checks/coverage/prove.ts";
import { formatScriptResult, logCheck, summariseFailure } from "../checks/output.ts";
import { runCheck } from "../checks/run-check.ts";
import { paths } from "../config/paths.ts";
import { noChangeTo } from "../git/commits.ts";
import { readTip, refs, releaseHeldCommits } from "../git/refs.ts";
import { resolveCommit } from "../git/repository.ts";
import { followTip, settleLanding } from "../landing/advance-tip.ts";
import { takeInBranch } from "../landing/merge-tasks.ts";
import { repositoryGone } from "../recovery/lost-refs.ts";
import { reviewEpic } from "../review/epic-review.ts";
import { count, listSome } from "../system/text.ts";
import { addOwnTask } from "../tasks/add.ts";
import { addEpicNote, type Epic, getEpic, hasEnded, updateEpic } from "../tasks/epics.ts";
import { logPath } from "../tasks/log.ts";
import { isDone, type Task, tasksOf, updateTask } from "../tasks/tasks.ts";
import { transitionEpic } from "../tasks/transitions.ts";
import { fenced, type WorkerContext } from "../tasks/workers.ts";
import { worktreesOf } from "../worktrees/metadata.ts";
import { isForTrying, removeWorktrees } from "../worktrees/pool.ts";

type Ending = { event: "complete" | "failWork"; reason: string };

const MOST_FINAL_REPAIRS = 2;

/** The closer's worker: decides how an epic with nothing left to run ends, and removes its worktrees. */
export async function closeEpic(context: WorkerContext): Promise<void> {
  const { db } = context;
  const epic = getEpic(db, context.epicId);
  const opened = existsSync(epic.gitDir) && (await resolveCommit(epic.repo, refs.tip(epic.id)));
  if (opened) await settleLanding(db, epic);
  const tasks = tasksOf(db, epic.id);
  const ending = hasEnded(epic) ? undefined : await endingOf(context, epic, tasks);
  if (!ending && !hasEnded(epic)) return;

  if (existsSync(epic.gitDir)) await removeOwnWorktrees(context, epic, tasks);
  else addEpicNote(db, epic.id, repositoryGone(epic));
  rmSync(paths.lock(epic.id), { recursive: true, force: true });
  if (opened) await followTip(db, epic);

  fenced(context, () => {
    // A person may have retried or added something meanwhile.
    const statesOf = (list: Task[]) => list.map(({ state }) => state).join();
    const unchanged = statesOf(tasksOf(db, epic.id)) === statesOf(tasks) && !getEpic(db, epic.id).replan;
    if (ending && unchanged) transitionEpic(db, epic.id, ending.event, { reason: ending.reason });
    if (hasEnded(getEpic(db, epic.id))) updateEpic(db, epic.id, { tidy: true });
  });
}

async function removeOwnWorktrees({ db, config }: WorkerContext, epic: Epic, tasks: Task[]): Promise<void> {
  // From here on, a task's work is what has been saved of it.
  for (const { id, worktree } of tasks) if (worktree) updateTask(db, id, { worktree: null, worktreeReady: false });
  // The worktree of `hekate try` is the user's until `hekate clean`.
  const own = worktreesOf(epic.id).filter((worktree) => !isForTrying(worktree));
  for (const note of await removeWorktrees(config, epic, own)) addEpicNote(db, epic.id, note);
  await releaseHeldCommits(epic, epic.id);
}

/** Undefined when there turns out to be more to do. */
async function endingOf(context: WorkerContext, epic: Epic, tasks: Task[]): Promise<Ending | undefined> {
  const { db } = context;
  if (await takeInBranch(db, epic)) return undefined;
  const failed = tasks.filter(({ state }) => state === "failed");
  const [first] = failed;
  if (first) {
    const held = tasks.filter((task) => !isDone(task)).length - failed.length;
    const which = `${listSome(failed.map(({ key }) => key))} failed${held > 0 ? `, holding back ${count(held, "task")}` : ""}`;
    return { event: "failWork", reason: `${which}; ${first.key}: ${first.reason}` };
  }
  if (!tasks.every(isDone)) return undefined;

  const tip = await readTip(epic.repo, epic.id);
  const { finalCheck, timeout } = epic.recipe;
  if (finalCheck) {
    updateEpic(db, epic.id, { reason: "running the final check" });
    const checks = [{ run: finalCheck, paths: [], timeout }];
    // A tip that was red comes here again after `hekate retry`, and whoever typed that has probably mended something.
    const result = await runCheck(context, epic, await noChangeTo(epic.repo, tip), { checks, retryRed: true });
    if (result) logCheck(logPath(epic.id), result);
    if (result?.passed === false) {
      const repairs = tasks.filter(({ origin }) => origin === "check").length;
      if (repairs >= MOST_FINAL_REPAIRS)
        return { event: "failWork", reason: `the final check is red (${summariseFailure(result)})` };
      const description = `The epic's tasks have landed, but its final check fails. Find the cause and fix it, without weakening that check.\n\n${formatScriptResult(result)}`;
      const chore = { id: "final-check", title: "Make the final check pass", description, complexity: 5 };
      fenced(context, () => {
        addOwnTask(db, epic.id, chore, { origin: "check" });
        if (getEpic(db, epic.id).status === "active") updateEpic(db, epic.id, { reason: "" });
      });
      return undefined;
    }
  }

  const review = await reviewEpic(context, epic, tip);
  if (review.kind === "wait") updateEpic(db, epic.id, { notBefore: review.until, reason: review.reason });
  if (review.kind !== "done") return undefined;
  await proveCoverage(context, epic, tip);
  return { event: "complete", reason: "" };
}
