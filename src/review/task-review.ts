import type { ChangedFile } from "../git/changed-files.ts";
import type { Change } from "../git/commits.ts";
import { availabilityOf } from "../providers/availability.ts";
import { providersOf } from "../providers/repo-access.ts";
import { budgetReached } from "../providers/usage.ts";
import { recordEvent } from "../store/events.ts";
import { answersBefore } from "../tasks/decisions.ts";
import type { Epic } from "../tasks/epics.ts";
import { logEntry, logPath } from "../tasks/log.ts";
import { messagesFor, quoteMessages } from "../tasks/messages.ts";
import { addTaskNote, changeOf, type Task, tasksOf } from "../tasks/tasks.ts";
import { fenced, type WorkerContext } from "../tasks/workers.ts";
import { type HoldReason, isApproved, recordHold } from "./approvals.ts";
import { askReviewer, type ReviewRequest } from "./ask-reviewer.ts";
import { MAX_PARTS, type ReviewResult, runCascade } from "./cascade.ts";
import { partSize, partsOf } from "./diff-chunks.ts";
import type { Inspected } from "./flags/detect.ts";
import { inspectChange } from "./flags/detect.ts";
import type { Flag } from "./flags/types.ts";
import { describeFlags } from "./flags/types.ts";
import { instructionsFor } from "./instructions.ts";
import { learnFromRepair, recordFindings } from "./lessons.ts";
import { questionsOf, taskReviewPrompt } from "./prompts.ts";
import { recordRemarks } from "./remarks.ts";
import { shouldReturn } from "./returned-flags.ts";
import { learnedReviewerOrder, strongerReviewerOrder } from "./reviewer-order.ts";

export type Review =
  | { kind: "pass" }
  | Extract<ReviewResult, { kind: "fail" | "wait" }>
  /** Its agent must mend or justify these. */
  | { kind: "flagged"; flags: Flag[] }
  /** It lands only after `hekate approve`. */
  | { kind: "hold"; reason: string };

const isUsersOwn = ({ origin }: Task) => origin === "merge" || origin === "revert";

/** Reviews a task's saved change, which has passed the check. */
export async function reviewTask(context: WorkerContext, epic: Epic, task: Task): Promise<Review> {
  if (isUsersOwn(task)) return { kind: "pass" };
  const { db, config } = context;
  const change = changeOf(task);
  const { files, flags } = await inspect(context, epic, task, change);
  const unexplained = flags.filter(({ explanation }) => !explanation);
  if (shouldReturn(db, task, unexplained)) return { kind: "flagged", flags: unexplained };
  // A reviewer sees secrets masked, and cannot know whether one is real.
  const forPerson = unexplained.filter(({ kind }) => kind === "secret" || !config.review.enabled);
  if (forPerson.length > 0) return holdFlagged(context, task, forPerson);
  if (!files) return unreviewed(context, task, flags, "the diff is over 64 MB");
  if (!config.review.enabled) return pass(context, task, [], flags);

  const request = await reviewRequestOf(context, epic, task, change, { files, flags });
  const { length } = request.questions;
  if (length > MAX_PARTS) return unreviewed(context, task, flags, `the diff would take ${length} reviews`);
  const result = await runCascade(request);
  if (result.kind === "unsure" || result.kind === "no_reviewer") return unreviewed(context, task, flags, result.reason);
  if (result.kind === "fail") recordFindings(db, task, result.findings);
  if (result.kind !== "pass") return result;
  await learnFromRepair(context, epic, task);
  return pass(context, task, result.findings, flags);
}

function pass({ db, config }: WorkerContext, task: Task, findings: string[], letThrough: Flag[]): Review {
  const flags = letThrough.map(
    ({ reason, explanation }) => `${reason}; ${config.review.enabled ? "a reviewer let that through" : explanation}`,
  );
  recordRemarks(db, { epicId: task.epicId, taskId: task.id }, { findings, flags });
  return { kind: "pass" };
}

/** An early review of an unfinished change must not use up quota that the real work needs. */
const RESERVED_PROMPTS = 10;

/** Asks the first reviewer about a change that may become the task's result, so that `reviewTask` finds it cached. */
export async function reviewEarly(context: WorkerContext, epic: Epic, task: Task, change: Change, signal: AbortSignal) {
  if (!context.config.review.enabled || isUsersOwn(task) || budgetReached(context.db, epic.id)) return;
  const { files, flags } = await inspect(context, epic, task, change);
  if (!files || flags.length > 0) return;
  const request = { ...(await reviewRequestOf(context, epic, task, change, { files, flags })), signal };
  const [question, ...more] = request.questions;
  const [first] = request.order.reviewers;
  if (!question || more.length > 0 || !first || availabilityOf(context.db, first).promptsLeft < RESERVED_PROMPTS)
    return;
  await askReviewer(request, first, question);
}

/** The change's files, and its flags less those that the user has approved. */
async function inspect({ db }: WorkerContext, epic: Epic, task: Task, change: Change): Promise<Inspected> {
  // A task that repairs the final check quotes the check's output, which must not count as a request.
  const own = task.origin === "check" ? [] : [task.description, ...task.acceptance];
  const { files, flags } = await inspectChange(epic, change, {
    title: task.title,
    description: [...own, ...messagesFor(db, task.id, "all").map(({ text }) => text)].join("\n\n"),
    files: task.files,
    mayBeRed: epic.baseline === "red" || task.origin === "check",
  });
  return { files, flags: flags.filter((flag) => !isApproved(db, task, flag)) };
}

async function reviewRequestOf(
  context: WorkerContext,
  epic: Epic,
  task: Task,
  change: Change,
  { files, flags }: { files: ChangedFile[]; flags: Flag[] },
): Promise<ReviewRequest> {
  const { db, config } = context;
  const providers = providersOf(config, epic);
  const isFlagged = flags.length > 0;
  const order = isFlagged ? strongerReviewerOrder(task, providers) : learnedReviewerOrder(db, task, providers);
  const parts = partsOf(files, epic.recipe, partSize(order.reviewers));
  const prompt = taskReviewPrompt(epic, task, {
    messages: quoteMessages(messagesFor(db, task.id, "all")),
    answers: answersBefore(db, task),
    isOnlyTask: tasksOf(db, epic.id).length === 1,
    instructions: await instructionsFor(epic.repo, change.base, files),
    flags,
  });
  // A change that adds nothing but a flagged folder has no diff to show, and still needs a verdict.
  const questions = questionsOf(prompt, files, parts.length === 0 && isFlagged ? [""] : parts);
  return { context, epic, task, change, order, questions, needsTree: isFlagged };
}

/** A missing verdict never counts as a pass, but the user may approve this exact tree without one. */
function unreviewed(context: WorkerContext, task: Task, flags: Flag[], why: string): Review {
  const holdReason = { reason: "unreviewed", evidence: changeOf(task).tree };
  const noVerdict = `no reviewer gave a verdict: ${why}`;
  if (flags.length > 0) {
    recordFlagged(context, task, flags);
    return hold(context, task, [holdReason, ...flags], `${describeFlags(flags)}, and ${noVerdict}`);
  }
  if (!isApproved(context.db, task, holdReason)) return hold(context, task, [holdReason], noVerdict);
  addTaskNote(context.db, task.id, `It was approved without a reviewer's verdict: ${why}.`);
  return pass(context, task, [], []);
}

function recordFlagged({ db }: WorkerContext, task: Task, flags: Flag[]): void {
  recordEvent(db, "task_flagged", { epic: task.epicId, task: task.id, reasons: flags.map(({ reason }) => reason) });
}

function holdFlagged(context: WorkerContext, task: Task, flags: Flag[]): Review {
  recordFlagged(context, task, flags);
  return hold(context, task, flags, describeFlags(flags));
}

function hold(context: WorkerContext, task: Task, holdReasons: HoldReason[], why: string): Review {
  fenced(context, () => recordHold(context.db, task, holdReasons));
  logEntry(logPath(task.epicId, task.key), "review", `Held for approval: ${why}.`);
  return { kind: "hold", reason: `${why}.` };
}
