import { type ChangedFile, changedFiles } from "../git/changed-files.ts";
import type { Change } from "../git/commits.ts";
import { availabilityOf } from "../providers/availability.ts";
import { providersOf } from "../providers/repo-access.ts";
import { budgetReached } from "../providers/usage.ts";
import { recordEvent } from "../store/events.ts";
import type { Epic } from "../tasks/epics.ts";
import { logEntry, logPath } from "../tasks/log.ts";
import { messagesFor } from "../tasks/messages.ts";
import { addTaskNote, changeOf, type Task } from "../tasks/tasks.ts";
import { fenced, type WorkerContext } from "../tasks/workers.ts";
import { type HoldReason, isApproved, recordHold } from "./approvals.ts";
import { askReviewer, type ReviewRequest } from "./ask-reviewer.ts";
import { MAX_PARTS, type ReviewResult, runCascade } from "./cascade.ts";
import { partSize, partsOf } from "./diff-chunks.ts";
import { flagsOf } from "./flags/detect.ts";
import { learnFromRepair, recordFindings } from "./lessons.ts";
import { questionsOf, taskReviewPrompt } from "./prompts.ts";
import { learnedReviewerOrder } from "./reviewer-order.ts";

export type Review =
  | { kind: "pass" }
  | Extract<ReviewResult, { kind: "fail" | "wait" }>
  /** It lands only after `hekate approve`. */
  | { kind: "hold"; reason: string };

const isUsersOwn = ({ origin }: Task) => origin === "merge" || origin === "revert";

/** Reviews a task's saved change, which has passed the check. */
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
  if (length > MAX_PARTS) return unreviewed(context, task, `the diff would take ${length} reviews`);
  const result = await runCascade(request);
  if (result.kind === "fail") recordFindings(context.db, task, result.findings);
  if (result.kind === "pass") await learnFromRepair(context, epic, task);
  return result.kind === "unsure" || result.kind === "no_reviewer" ? unreviewed(context, task, result.reason) : result;
}

/** An early review of an unfinished change must not use up quota that the real work needs. */
const RESERVED_PROMPTS = 10;

/** Asks the first reviewer about a change that may become the task's result, so that `reviewTask` finds it cached. */
export async function reviewEarly(context: WorkerContext, epic: Epic, task: Task, change: Change, signal: AbortSignal) {
  if (!context.config.review.enabled || isUsersOwn(task) || budgetReached(context.db, epic.id, epic.budget)) return;
  const files = await changedFiles(epic, change);
  if (!files || (await openFlags(context, epic, task, change, files)).length > 0) return;
  const request = { ...reviewRequestOf(context, epic, task, change, files), signal };
  const [question, ...more] = request.questions;
  const [first] = request.order.reviewers;
  if (!question || more.length > 0 || !first || availabilityOf(context.db, first).promptsLeft < RESERVED_PROMPTS)
    return;
  await askReviewer(request, first, question);
}

const userMessages = ({ db }: WorkerContext, task: Task) => messagesFor(db, task.id, "all").map(({ text }) => text);

async function openFlags(context: WorkerContext, epic: Epic, task: Task, change: Change, files: ChangedFile[]) {
  // A task that repairs the final check quotes the check's output, which must not count as a request.
  const own = task.origin === "check" ? [] : [task.title, task.description, ...task.acceptance];
  const flags = await flagsOf(epic, change, files, [...own, ...userMessages(context, task)].join("\n\n"));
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
  const questions = questionsOf(taskReviewPrompt(epic, task, userMessages(context, task).join("\n\n")), files, parts);
  return { context, epic, task, change, order, questions };
}

/** A missing verdict never counts as a pass, but the user may approve this exact tree without one. */
function unreviewed(context: WorkerContext, task: Task, why: string): Review {
  const holdReason = { reason: "unreviewed", evidence: changeOf(task).tree };
  if (!isApproved(context.db, task, holdReason))
    return hold(context, task, [holdReason], `no reviewer gave a verdict: ${why}`);
  addTaskNote(context.db, task.id, `It was approved without a reviewer's verdict: ${why}.`);
  return { kind: "pass" };
}

function hold(context: WorkerContext, task: Task, holdReasons: HoldReason[], why: string): Review {
  fenced(context, () => recordHold(context.db, task, holdReasons));
  logEntry(logPath(task.epicId, task.key), "review", `Held for approval: ${why}.`);
  return { kind: "hold", reason: `${why}.` };
}
