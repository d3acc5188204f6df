import { type ChangedFile, changedFiles } from "../git/changed-files.ts";
import type { Change } from "../git/commits.ts";
import { standingOf } from "../providers/availability.ts";
import { providersOf } from "../providers/repo-access.ts";
import { recordEvent } from "../store/events.ts";
import { overBudget } from "../tasks/budget.ts";
import type { Epic } from "../tasks/epics.ts";
import { logEntry, logPath } from "../tasks/log.ts";
import { messagesFor } from "../tasks/messages.ts";
import { addTaskNote, changeOf, type Task } from "../tasks/tasks.ts";
import { fenced, type Job } from "../tasks/workers.ts";
import { isApproved, type Matter, recordHold } from "./approvals.ts";
import { type Hearing, opinionOf } from "./ask-reviewer.ts";
import { MOST_PARTS, runCascade } from "./cascade.ts";
import { partSize, partsOf } from "./diff-chunks.ts";
import { flagsOf } from "./flags/detect.ts";
import { learnFromRepair, noteFindings } from "./lessons.ts";
import { questionsOf, taskCharge } from "./prompts.ts";
import { learnedLadder } from "./reviewer-order.ts";

export type Review =
  | { kind: "pass" }
  | { kind: "fail"; findings: string[] }
  /** It lands only after `hekate approve`. */
  | { kind: "hold"; reason: string }
  /** No reviewer could give a verdict; the task is verified again at `until`. */
  | { kind: "wait"; reason: string; until: number };

const isUsersOwn = ({ origin }: Task) => origin === "merge" || origin === "revert";

/** Judges a task's saved change, which has passed the check. */
export async function reviewTask(job: Job, epic: Epic, task: Task): Promise<Review> {
  if (isUsersOwn(task)) return { kind: "pass" };
  const change = changeOf(task);
  const files = await changedFiles(epic, change);
  if (!files) return unreviewed(job, task, "the diff is over 64 MB");

  const flags = await openFlags(job, epic, task, change, files);
  if (flags.length > 0) {
    const reasons = flags.map(({ reason }) => reason);
    recordEvent(job.db, "task_flagged", { epic: epic.id, task: task.id, reasons });
    return hold(job, task, flags, `the change ${reasons.join("; ")}`);
  }
  if (!job.config.review.enabled) return { kind: "pass" };

  const hearing = hearingOf(job, epic, task, change, files);
  const { length } = hearing.questions;
  if (length > MOST_PARTS) return unreviewed(job, task, `the diff would take ${length} reviews`);
  const ruling = await runCascade(hearing);
  if (ruling.kind === "fail") noteFindings(job.db, task, ruling.findings);
  if (ruling.kind === "pass") await learnFromRepair(job, epic, task);
  return ruling.kind === "unsure" || ruling.kind === "unheard" ? unreviewed(job, task, ruling.reason) : ruling;
}

/** A guess at an unfinished change must not use up a cap that the real work needs. */
const SPARE_PROMPTS = 10;

/** Gets the first reviewer's opinion on a change that may become the task's result, for `reviewTask` to find. */
export async function reviewEarly(job: Job, epic: Epic, task: Task, change: Change, signal: AbortSignal) {
  if (!job.config.review.enabled || isUsersOwn(task) || overBudget(job.db, epic)) return;
  const files = await changedFiles(epic, change);
  if (!files || (await openFlags(job, epic, task, change, files)).length > 0) return;
  const hearing = { ...hearingOf(job, epic, task, change, files), signal };
  const [question, ...more] = hearing.questions;
  const [first] = hearing.ladder.reviewers;
  if (!question || more.length > 0 || !first || standingOf(job.db, first).promptsLeft < SPARE_PROMPTS) return;
  await opinionOf(hearing, first, question);
}

const toldBy = ({ db }: Job, task: Task) => messagesFor(db, task.id, "all").map(({ text }) => text);

async function openFlags(job: Job, epic: Epic, task: Task, change: Change, files: ChangedFile[]) {
  // The description of a task that repairs the final check quotes that check's output, which asks for nothing.
  const own = task.origin === "check" ? [] : [task.title, task.description, ...task.acceptance];
  const flags = await flagsOf(epic, change, files, [...own, ...toldBy(job, task)].join("\n\n"));
  return flags.filter((flag) => !isApproved(job.db, task, flag));
}

function hearingOf(job: Job, epic: Epic, task: Task, change: Change, files: ChangedFile[]): Hearing {
  const ladder = learnedLadder(job.db, task, providersOf(job.config, epic));
  const parts = partsOf(files, epic.recipe, partSize(ladder.reviewers));
  const questions = questionsOf(taskCharge(epic, task, toldBy(job, task).join("\n\n")), files, parts);
  return { job, epic, task, change, ladder, questions };
}

/** The lack of a verdict is never a pass, but a person may take this very tree without one. */
function unreviewed(job: Job, task: Task, why: string): Review {
  const matter = { reason: "unreviewed", evidence: changeOf(task).tree };
  if (!isApproved(job.db, task, matter)) return hold(job, task, [matter], `no reviewer gave a verdict: ${why}`);
  addTaskNote(job.db, task.id, `It was approved without a reviewer's verdict: ${why}.`);
  return { kind: "pass" };
}

function hold(job: Job, task: Task, matters: Matter[], why: string): Review {
  fenced(job, () => recordHold(job.db, task, matters));
  logEntry(logPath(task.epicId, task.key), "review", `Held for approval: ${why}.`);
  return { kind: "hold", reason: `${why}.` };
}
