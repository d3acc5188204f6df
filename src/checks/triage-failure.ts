import type { Check } from "../config/recipe.ts";
import { type Change, noChangeTo } from "../git/commits.ts";
import { readTip } from "../git/refs.ts";
import { addEpicNote, type Epic } from "../tasks/epics.ts";
import { logEntry, logPath } from "../tasks/log.ts";
import { recordFailedAttempt, sendBackConflict } from "../tasks/outcomes.ts";
import { addTaskNote, type Task } from "../tasks/tasks.ts";
import { transitionEpic } from "../tasks/transitions.ts";
import { fenced, type WorkerContext } from "../tasks/workers.ts";
import { recordTaskCheck } from "./attempt-checks.ts";
import { formatScriptResult, logCheck, summariseFailure } from "./output.ts";
import { forgetFailedResults } from "./results.ts";
import { type CheckResult, checksFor, runCheck } from "./run-check.ts";

const ALONE = "The project's check fails with your change.";
const TOGETHER =
  "The project's check fails with your change on top of work that has landed since. That work is now in your worktree.";
const REPAIR = "Find the cause and fix it. Do not weaken or skip the check.";

/**
 * Finds out whose fault a failed check is, by running it again on the change and on its base alone. Returns true if
 * the check was flaky and has now passed. Otherwise the task has been sent back, or the epic paused.
 */
export async function triageFailedCheck(
  context: WorkerContext,
  epic: Epic,
  task: Task,
  change: Change,
  red: CheckResult,
): Promise<boolean> {
  const { db, config } = context;
  recordTaskCheck(db, task, red);

  const same = epic.recipe.checks.filter(({ run }) => run === red.command);
  const checks = same.length > 0 ? same : epic.recipe.checks;
  // In a batch, the failed check may cover only another task's paths. It must pass on this tree too.
  const due = [...new Set([...checks, ...(await checksFor(epic, change))])];
  const base = await noChangeTo(epic.repo, change.base);
  const urgency = () => (task.state === "queued" ? "urgent" : "normal");
  const [again, alone] = await Promise.all([
    runCheck(context, epic, change, { fresh: true, checks: due, urgency }),
    runCheck(context, epic, base, { fresh: true, checks, urgency }),
  ]);
  if (again?.passed !== false) {
    const note = `The check is flaky: \`${red.command}\` failed and then passed on the same tree.`;
    if (again) recordTaskCheck(db, task, again);
    logEntry(logPath(epic.id, task.key), "note", note);
    addTaskNote(db, task.id, note);
    addEpicNote(db, epic.id, note);
    return true;
  }

  const fixedSince = alone?.passed === false && (await passesOnTip(context, epic, change.base, checks));
  fenced(context, () => {
    if (fixedSince) return sendBackConflict(db, task.id, "the check is red on its base, and has been mended since");
    if (alone?.passed === false) {
      logCheck(logPath(epic.id), alone);
      const reason = `the check is already red without ${task.key}'s change (${summariseFailure(alone)})`;
      // Otherwise the stored failures would be reused after the user has fixed the cause.
      forgetFailedResults(db, epic.id);
      return transitionEpic(db, epic.id, "pause", { reason });
    }
    const together = change.base !== task.base;
    return recordFailedAttempt(db, config, task.id, {
      fault: "check_failed",
      reason: `the check failed${together ? " on the merged tree" : ""}: ${summariseFailure(again)}`,
      feedback: [together ? TOGETHER : ALONE, formatScriptResult(again), REPAIR].join("\n\n"),
      wantsTip: together,
    });
  });
  return false;
}

async function passesOnTip(context: WorkerContext, epic: Epic, redBase: string, checks: Check[]): Promise<boolean> {
  const tip = await readTip(epic.repo, epic.id);
  if (tip === redBase) return false;
  const result = await runCheck(context, epic, await noChangeTo(epic.repo, tip), { fresh: true, checks });
  return result?.passed === true;
}
