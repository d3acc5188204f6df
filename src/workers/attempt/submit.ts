import { rmSync } from "node:fs";
import { formatScriptResult } from "../../checks/output.ts";
import { isEmpty } from "../../git/commits.ts";
import { unresolvedIn } from "../../git/conflicts.ts";
import { pathIn } from "../../git/file-names.ts";
import { isReusable } from "../../git/worktrees.ts";
import { describeFlags } from "../../review/flags/types.ts";
import { returnFlags, shouldReturn } from "../../review/returned-flags.ts";
import type { Db } from "../../store/database.ts";
import { HekateError } from "../../system/errors.ts";
import { redact } from "../../system/redact.ts";
import { clip, listSome, oneLine, paragraphs } from "../../system/text.ts";
import { attemptsOf, concludeAttempt } from "../../tasks/attempts.ts";
import { logEntry, logPath } from "../../tasks/log.ts";
import { messagesFor } from "../../tasks/messages.ts";
import { awaitPerson, markLanded, recordBlocked, recordFailedAttempt, sendBackConflict } from "../../tasks/outcomes.ts";
import type { Task } from "../../tasks/tasks.ts";
import { changeOf, getTask, updateTask } from "../../tasks/tasks.ts";
import { transitionEpic, transitionTask } from "../../tasks/transitions.ts";
import { fenced, type WorkerContext } from "../../tasks/workers.ts";
import { runScript } from "../../worktrees/run-script.ts";
import { saveSnapshot, saveWork } from "../../worktrees/save.ts";
import { type CommitResult, commitWork } from "./commit.ts";
import type { HandIn, TurnEnd } from "./hand-in.ts";
import { handInFromProse } from "./hand-in.ts";
import type { Omission } from "./left-out.ts";
import { omissionPrompt, omissionsIn } from "./left-out.ts";
import { AFTER_BLOCKED, AFTER_HOOK_PAUSE, commitRefused, NO_CHANGE, unresolvedPrompt } from "./prompts.ts";
import type { Workspace } from "./workspace.ts";
import { replaceWorkspace, wasDeleted } from "./workspace.ts";

/** How the work came to be submitted. */
type Ending = Exclude<TurnEnd, { kind: "unfinished" }> | { kind: "by_hand" };

/** What a finished agent turns out to have left. */
type Submission =
  | { kind: "question" | "blocked" | "already_done" | "empty"; summary: string }
  | { kind: "conflicted"; files: string[] }
  | { kind: "left_out"; omissions: Omission[] }
  | CommitResult;

/** Saves and commits the work of an agent that has finished. Returns its tree if the task now awaits verification. */
export async function submitWork(context: WorkerContext, workspace: Workspace, ending: Ending) {
  const submission = await collectWork(context, workspace, ending);
  const submitted = fenced(context, () => recordSubmission(context, workspace, submission));
  return submitted ? changeOf(getTask(context.db, workspace.task.id)).tree : undefined;
}

async function collectWork(context: WorkerContext, opened: Workspace, ending: Ending): Promise<Submission> {
  const { db } = context;
  const { project: epic, worktree, task } = opened;
  if (wasDeleted(worktree)) throw new HekateError(`the worktree ${worktree} was deleted under its agent`);
  const found = await saveSnapshot(db, epic, task.id);
  const saved = getTask(db, task.id);
  const changed = saved.mergeParent !== null || (saved.edited && !(await isEmpty(epic.repo, changeOf(saved))));
  const handIn = handInOf(ending, changed);
  const { status, summary } = handIn;
  if (status === "question" || status === "blocked") return { kind: status, summary };
  const omissions = found ? await omissionsIn(epic.repo, worktree, changeOf(saved).base, found) : [];
  if (omissions.some(({ required }) => required) || shouldReturn(db, task, omissions))
    return { kind: "left_out", omissions };
  if (!changed && status === "done" && task.kind !== "research") return { kind: "empty", summary };
  if (ending.kind !== "by_hand") describeWork(db, saved, handIn, ending.kind === "prose");
  if (!changed) return { kind: status === "done" ? "empty" : status, summary };

  const files = await unresolvedIn(epic.repo, changeOf(saved));
  if (files.length > 0) return { kind: "conflicted", files };
  // The tree has the files of a nested repository, and the worktree's own git must now see them too.
  for (const folder of found?.nested ?? []) rmSync(pathIn(worktree, `${folder}.git`), { recursive: true, force: true });
  const workspace = isReusable(worktree) ? opened : await replaceWorkspace(context, epic, saved);
  if (!epic.recipe.fix) return commitWork(context, workspace, getTask(db, task.id));
  // A failure of `fix` is only logged, since the check will find the same problem.
  logEntry(logPath(epic.id, task.key), "check", formatScriptResult(await runScript(workspace, epic.recipe.fix)));
  return commitWork(context, workspace, await saveWork(db, epic, task.id));
}

function handInOf(ending: Ending, changed: boolean): HandIn {
  if (ending.kind === "by_hand") return { status: "done", summary: "" };
  return ending.kind === "prose" ? handInFromProse(ending.text, changed) : ending.handIn;
}

const IN_PROSE =
  "Its agent did not hand in, even when asked to. Its last message was taken to mean that it had finished.";

/** Stores what the commit and later tasks will say about the work. */
function describeWork(db: Db, task: Task, handIn: HandIn, inProse: boolean): void {
  // A hand-in describes the whole change. Prose after a repair describes only the repair.
  const earlier = inProse && task.summary !== handIn.summary && task.summary;
  const refused = attemptsOf(db, task.id).some(
    ({ outcome }) => outcome === "commit_refused" || outcome === "hook_failed",
  );
  updateTask(db, task.id, {
    summary: clip(paragraphs(earlier, handIn.summary), 2000) || task.summary,
    subject: refused ? handIn.commit_subject : undefined,
    commitBody: inProse ? undefined : (handIn.commit_body ?? null),
    notes: [...task.notes.filter((note) => note !== IN_PROSE), ...(inProse ? [IN_PROSE] : [])],
  });
}

/** Moves the task on. True if it now awaits verification. */
function recordSubmission(context: WorkerContext, { project: epic, task }: Workspace, work: Submission) {
  const { db, config } = context;
  if (work.kind === "conflicted") {
    sendBackConflict(db, task.id, `conflicts are left in ${listSome(work.files)}`, unresolvedPrompt(work.files));
  } else if (messagesFor(db, task.id).length > 0) {
    // A message can arrive for as long as the task is `working`, and the agent must still read it.
    concludeAttempt(db, task, "stopped", "a message came after its last tool call");
    transitionTask(db, task.id, "interrupt");
  } else if (work.kind === "question") {
    awaitPerson(db, task.id, "asking", work.summary);
  } else if (work.kind === "blocked") {
    recordBlocked(db, config, task.id, work.summary, AFTER_BLOCKED);
  } else if (work.kind === "empty" && task.kind === "research") {
    markLanded(db, task.id, null, epic.baseline === "green");
  } else if (work.kind === "empty") {
    const reason = `the agent changed nothing, and said: ${work.summary || "nothing"}`;
    recordFailedAttempt(db, config, task.id, { fault: "empty", reason, feedback: NO_CHANGE });
  } else if (work.kind === "left_out") {
    const { omissions } = work;
    const feedback = omissionPrompt(omissions);
    if (shouldReturn(db, task, omissions)) returnFlags(db, { ...task, state: "working" }, omissions, feedback);
    else recordFailedAttempt(db, config, task.id, { fault: "left_out", reason: describeFlags(omissions), feedback });
  } else if (work.kind === "refused") {
    recordRefusal(context, task, work);
  } else {
    concludeAttempt(db, task, "finished");
    const alreadyDone = work.kind === "already_done";
    return transitionTask(db, task.id, "submit", {
      alreadyDone,
      reason: alreadyDone ? "in review" : "running the check",
    });
  }
  return false;
}

/** Only a refusal of the work uses an attempt. Where that is unclear, the agent may try once, and then the epic pauses. */
function recordRefusal({ db, config }: WorkerContext, task: Task, refusal: Extract<CommitResult, { kind: "refused" }>) {
  const { subject, output, blame } = refusal;
  const reason = redact(oneLine(`the commit hooks refused it: ${output.slice(-300)}`, 400));
  const feedback = commitRefused(subject, output);
  if (blame === "work") return recordFailedAttempt(db, config, task.id, { fault: "commit_refused", reason, feedback });
  const hasTried = attemptsOf(db, task.id).at(-2)?.outcome === "hook_failed";
  concludeAttempt(db, task, "hook_failed", reason);
  if (blame === "unclear" && !hasTried) return transitionTask(db, task.id, "interrupt", { reason, feedback });
  transitionTask(db, task.id, "interrupt", { reason, feedback: AFTER_HOOK_PAUSE });
  const cause = redact(oneLine(output.slice(-300), 300));
  return transitionEpic(db, task.epicId, "pause", {
    reason: `a commit hook fails whatever the change (${cause}); mend or remove it in your checkout`,
  });
}
