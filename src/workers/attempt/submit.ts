import { formatScriptResult } from "../../checks/run-check.ts";
import { isEmpty } from "../../git/commits.ts";
import { unresolvedIn } from "../../git/conflicts.ts";
import { isUsable } from "../../git/worktrees.ts";
import { HekateError } from "../../system/errors.ts";
import { redact } from "../../system/redact.ts";
import { listSome } from "../../system/text.ts";
import { concludeAttempt } from "../../tasks/attempts.ts";
import { logEntry, logPath } from "../../tasks/log.ts";
import { messagesFor } from "../../tasks/messages.ts";
import { awaitPerson, markLanded, recordFailedAttempt, sendBackConflict } from "../../tasks/outcomes.ts";
import { changeOf, updateTask } from "../../tasks/tasks.ts";
import { transitionTask } from "../../tasks/transitions.ts";
import { fenced, type WorkerContext } from "../../tasks/workers.ts";
import { runScript } from "../../worktrees/run-script.ts";
import { saveWork } from "../../worktrees/save.ts";
import { type CommitResult, commitWork } from "./commit.ts";
import { commitRefused, NO_CHANGE, parseFinalMessage, unresolvedPrompt } from "./prompts.ts";
import type { Workspace } from "./workspace.ts";

/** What a finished agent turns out to have left. */
type Submission =
  | { kind: "question"; question: string }
  | { kind: "empty"; note: string }
  | { kind: "conflicted"; files: string[] }
  | CommitResult;

/** Saves and commits the work of an agent that has finished. Returns its tree if the task now awaits verification. */
export async function submitWork(context: WorkerContext, workspace: Workspace, finalMessage: string) {
  const submission = await collectWork(context, workspace, finalMessage);
  const submitted = fenced(context, () => recordSubmission(context, workspace, submission));
  return submitted && submission.kind === "committed" ? submission.tree : undefined;
}

async function collectWork(context: WorkerContext, workspace: Workspace, finalMessage: string): Promise<Submission> {
  const { db } = context;
  const { project: epic, worktree, task } = workspace;
  if (!isUsable(epic, worktree)) throw new HekateError(`the worktree ${worktree} was deleted under its agent`);
  const { note, question, subject } = parseFinalMessage(redact(finalMessage));
  // After a repair the agent describes only the repair, and dependent tasks still need the first note.
  const summary = task.summary && task.summary !== note ? parseFinalMessage(`${task.summary}\n\n${note}`).note : note;
  updateTask(db, task.id, { subject, ...(!question && { summary }) });

  const saved = await saveWork(db, epic, task.id);
  if (question) return { kind: "question", question };
  if (!saved.mergeParent && (await isEmpty(epic.repo, changeOf(saved)))) return { kind: "empty", note };
  const files = await unresolvedIn(epic.repo, changeOf(saved));
  if (files.length > 0) return { kind: "conflicted", files };
  if (!epic.recipe.fix) return commitWork(context, workspace, saved);
  // A failure of `fix` is only logged, since the check will find the same problem.
  logEntry(logPath(epic.id, task.key), "check", formatScriptResult(await runScript(workspace, epic.recipe.fix)));
  return commitWork(context, workspace, await saveWork(db, epic, task.id));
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
    awaitPerson(db, task.id, "asking", work.question);
  } else if (work.kind === "empty" && task.kind === "research") {
    markLanded(db, task.id, null, epic.baseline === "green");
  } else if (work.kind === "empty") {
    const reason = `the agent changed nothing, and said: ${work.note || "nothing"}`;
    recordFailedAttempt(db, config, task.id, { fault: "empty", reason, feedback: NO_CHANGE });
  } else if (work.kind === "refused") {
    const reason = `the commit hooks refused it: ${work.output.slice(-300)}`;
    const feedback = commitRefused(work.subject, work.output);
    recordFailedAttempt(db, config, task.id, { fault: "commit_refused", reason, feedback });
  } else {
    concludeAttempt(db, task, "finished");
    return transitionTask(db, task.id, "submit", { reason: "running the check" });
  }
  return false;
}
