import { type ChangedFile, changedFiles } from "../git/changed-files.ts";
import type { Change } from "../git/commits.ts";
import { availabilityOf } from "../providers/availability.ts";
import { providersOf } from "../providers/repo-access.ts";
import { recordEvent } from "../store/events.ts";
import { overBudget } from "../tasks/budget.ts";
import type { Epic } from "../tasks/epics.ts";
import { logEntry, logPath } from "../tasks/log.ts";
import { messagesFor } from "../tasks/messages.ts";
import { addTaskNote, changeOf, type Task } from "../tasks/tasks.ts";
import { fenced, type WorkerContext } from "../tasks/workers.ts";
import { type HoldReason, isApproved, recordHold } from "./approvals.ts";
import { askReviewer, type ReviewRequest } from "./ask-reviewer.ts";
import { MOST_PARTS, runCascade } from "./cascade.ts";
import { partSize, partsOf } from "./diff-chunks.ts";
import { flagsOf } from "./flags/detect.ts";
import { learnFromRepair, noteFindings } from "./lessons.ts";
import { questionsOf, taskReviewPrompt } from "./prompts.ts";
import { learnedReviewerOrder } from "./reviewer-order.ts";

export type Review =
  | { kind: "pass" }
  | { kind: "fail"; findings: string[] }
  /** It lands only after `hekate approve`. */
  | { kind: "hold"; reason: string }
  /** No reviewer could give a verdict; the task is verified again at `until`. */
  | { kind: "wait"; reason: string; until: number };

const isUsersOwn = ({ origin }: Task) => origin === "merge" || origin === "revert";

/** Judges a task's saved change, which has passed the check. */
export async function reviewTask(context: WorkerContext, epic: Epic, task: Task): Promise<Review> {
  if (isUsersOwn(task)) return { kind: "pass" };
  const change = changeOf(task);
  const files = await changedFiles(epic, change);
  if (!files) return unreviewed(context, task, "the diff is over 64 MB");

  const flags = await openFlags(context, epic, task, change, files);
  if (flags.length > 0) {
    const reasons = flags.map(({ reason }) => reason);
    recordEvent(context.db, "task_flagged", { epic: epic.id, task: task.id, reasons });
    return hold(context, task, flags, `the change ${reasons.join("; ")}`);
  }
  if (!context.config.review.enabled) return { kind: "pass" };

  const request = reviewRequestOf(context, epic, task, change, files);
  const { length } = request.questions;
  if (length > MOST_PARTS) return unreviewed(context, task, `the diff would take ${length} reviews`);
  const result = await runCascade(request);
  if (result.kind === "fail") noteFindings(context.db, task, result.findings);
  if (result.kind === "pass") await learnFromRepair(context, epic, task);
  return result.kind === "unsure" || result.kind === "no_reviewer" ? unreviewed(context, task, result.reason) : result;
}

/** A guess at an unfinished change must not use up a cap that the real work needs. */
const SPARE_PROMPTS = 10;

/** Gets the first reviewer's opinion on a change that may become the task's result, for `reviewTask` to find. */
export async function reviewEarly(context: WorkerContext, epic: Epic, task: Task, change: Change, signal: AbortSignal) {
  if (!context.config.review.enabled || isUsersOwn(task) || overBudget(context.db, epic)) return;
  const files = await changedFiles(epic, change);
  if (!files || (await openFlags(context, epic, task, change, files)).length > 0) return;
  const request = { ...reviewRequestOf(context, epic, task, change, files), signal };
  const [question, ...more] = request.questions;
  const [first] = request.order.reviewers;
  if (!question || more.length > 0 || !first || availabilityOf(context.db, first).promptsLeft < SPARE_PROMPTS) return;
  await askReviewer(request, first, question);
}

const toldBy = ({ db }: WorkerContext, task: Task) => messagesFor(db, task.id, "all").map(({ text }) => text);

async function openFlags(context: WorkerContext, epic: Epic, task: Task, change: Change, files: ChangedFile[]) {
  // The description of a task that repairs the final check quotes that check's output, which asks for nothing.
  const own = task.origin === "check" ? [] : [task.title, task.description, ...task.acceptance];
  const flags = await flagsOf(epic, change, files, [...own, ...toldBy(context, task)].join("\n\n"));
  return flags.filter((flag) => !isApproved(context.db, task, flag));
}

function reviewRequestOf(
  context: WorkerContext,
  epic: Epic,
  task: Task,
  change: Change,
  files: ChangedFile[],
): ReviewRequest {
  const order = learnedReviewerOrder(context.db, task, providersOf(context.config, epic));
  const parts = partsOf(files, epic.recipe, partSize(order.reviewers));
  const questions = questionsOf(taskReviewPrompt(epic, task, toldBy(context, task).join("\n\n")), files, parts);
  return { context, epic, task, change, order, questions };
}

/** The lack of a verdict is never a pass, but a person may take this very tree without one. */
function unreviewed(context: WorkerContext, task: Task, why: string): Review {
  const matter = { reason: "unreviewed", evidence: changeOf(task).tree };
  if (!isApproved(context.db, task, matter)) return hold(context, task, [matter], `no reviewer gave a verdict: ${why}`);
  addTaskNote(context.db, task.id, `It was approved without a reviewer's verdict: ${why}.`);
  return { kind: "pass" };
}

function hold(context: WorkerContext, task: Task, matters: HoldReason[], why: string): Review {
  fenced(context, () => recordHold(context.db, task, matters));
  logEntry(logPath(task.epicId, task.key), "review", `Held for approval: ${why}.`);
  return { kind: "hold", reason: `${why}.` };
}
