import { formatScriptResult } from "../../checks/output.ts";
import { isEmpty } from "../../git/commits.ts";
import { unresolvedIn } from "../../git/conflicts.ts";
import { isUsable } from "../../git/worktrees.ts";
import type { Db } from "../../store/database.ts";
import { HekateError } from "../../system/errors.ts";
import { clip, listSome } from "../../system/text.ts";
import { attemptsOf, concludeAttempt } from "../../tasks/attempts.ts";
import { paragraphs } from "../../tasks/briefing.ts";
import { logEntry, logPath } from "../../tasks/log.ts";
import { messagesFor } from "../../tasks/messages.ts";
import { awaitPerson, markLanded, recordBlocked, recordFailedAttempt, sendBackConflict } from "../../tasks/outcomes.ts";
import type { Task } from "../../tasks/tasks.ts";
import { changeOf, getTask, updateTask } from "../../tasks/tasks.ts";
import { transitionTask } from "../../tasks/transitions.ts";
import { fenced, type WorkerContext } from "../../tasks/workers.ts";
import { runScript } from "../../worktrees/run-script.ts";
import { saveWork } from "../../worktrees/save.ts";
import { type CommitResult, commitWork } from "./commit.ts";
import type { HandIn, TurnEnd } from "./hand-in.ts";
import { handInFromProse } from "./hand-in.ts";
import { AFTER_BLOCKED, commitRefused, NO_CHANGE, unresolvedPrompt } from "./prompts.ts";
import type { Workspace } from "./workspace.ts";

/** How the work came to be submitted. */
type Ending = Exclude<TurnEnd, { kind: "unfinished" }> | { kind: "by_hand" };

/** What a finished agent turns out to have left. */
type Submission =
  | { kind: "question" | "blocked" | "already_done" | "empty"; summary: string }
  | { kind: "conflicted"; files: string[] }
  | CommitResult;

/** Saves and commits the work of an agent that has finished. Returns its tree if the task now awaits verification. */
export async function submitWork(context: WorkerContext, workspace: Workspace, ending: Ending) {
  const submission = await collectWork(context, workspace, ending);
  const submitted = fenced(context, () => recordSubmission(context, workspace, submission));
  return submitted ? changeOf(getTask(context.db, workspace.task.id)).tree : undefined;
}

async function collectWork(context: WorkerContext, workspace: Workspace, ending: Ending): Promise<Submission> {
  const { db } = context;
  const { project: epic, worktree, task } = workspace;
  if (!isUsable(epic, worktree)) throw new HekateError(`the worktree ${worktree} was deleted under its agent`);
  const saved = await saveWork(db, epic, task.id);
  const changed = saved.mergeParent !== null || !(await isEmpty(epic.repo, changeOf(saved)));
  const handIn = handInOf(ending, changed);
  const { status, summary } = handIn;
  if (status === "question" || status === "blocked") return { kind: status, summary };
  if (!changed && status === "done" && task.kind !== "research") return { kind: "empty", summary };
  if (ending.kind !== "by_hand") describeWork(db, saved, handIn, ending.kind === "prose");
  if (!changed) return { kind: status === "done" ? "empty" : status, summary };

  const files = await unresolvedIn(epic.repo, changeOf(saved));
  if (files.length > 0) return { kind: "conflicted", files };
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
  const refused = attemptsOf(db, task.id).some(({ outcome }) => outcome === "commit_refused");
  updateTask(db, task.id, {
    summary: clip(paragraphs(earlier, handIn.summary), 2000) || task.summary,
    subject: refused ? handIn.commit_subject : undefined,
    commitBody: inProse ? undefined : (handIn.commit_body ?? null),
    notes: [...task.notes.filter((note) => note !== IN_PROSE), ...(inProse ? [IN_PROSE] : [])],
  });
}

/** Moves the task on. True if it now awaits verification. */
function recordSubmission({ db, config }: WorkerContext, { project: epic, task }: Workspace, work: Submission) {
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
  } else if (work.kind === "refused") {
    const reason = `the commit hooks refused it: ${work.output.slice(-300)}`;
    const feedback = commitRefused(work.subject, work.output);
    recordFailedAttempt(db, config, task.id, { fault: "commit_refused", reason, feedback });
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
