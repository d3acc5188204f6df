import { withoutBeadsHooks } from "../../beads/git-hooks.ts";
import { formatScriptResult } from "../../checks/run-check.ts";
import { isEmpty, missingIdentity } from "../../git/commits.ts";
import { unresolvedIn } from "../../git/conflicts.ts";
import { git } from "../../git/git.ts";
import { refs, saveTree } from "../../git/refs.ts";
import { treeOf } from "../../git/repository.ts";
import { detachAt, isUsable, removeWorktreeLocks } from "../../git/worktrees.ts";
import { commitMessage } from "../../landing/commit-message.ts";
import { HekateError } from "../../system/errors.ts";
import { redact } from "../../system/redact.ts";
import { listSome } from "../../system/text.ts";
import { TIMING } from "../../system/timing.ts";
import { concludeAttempt } from "../../tasks/attempts.ts";
import { logEntry, logPath } from "../../tasks/log.ts";
import { messagesFor } from "../../tasks/messages.ts";
import { awaitPerson, markLanded, recordFailedAttempt, sendBackConflict } from "../../tasks/outcomes.ts";
import { changeOf, getTask, type Task, updateTask } from "../../tasks/tasks.ts";
import { transitionTask } from "../../tasks/transitions.ts";
import { fenced, type WorkerContext } from "../../tasks/workers.ts";
import { runScript, type ScriptResult, type WorktreeContext } from "../../worktrees/run-script.ts";
import { saveWork } from "../../worktrees/save.ts";
import { commitRefused, NO_CHANGE, parseFinalMessage, unresolvedPrompt } from "./prompts.ts";

/** Takes what an agent left when it said that it was done. The task then awaits verification, or has been sent back. */
export async function submitWork(
  context: WorkerContext,
  site: WorktreeContext,
  taskId: string,
  lastWord: string,
): Promise<void> {
  const { db, config } = context;
  const { epic, worktree } = site;
  if (!isUsable(epic, worktree)) throw new HekateError(`the worktree ${worktree} was deleted under its agent`);
  const { note, question, subject } = parseFinalMessage(redact(lastWord));
  const before = getTask(db, taskId);
  // After a repair the agent speaks of the repair, and its dependants still need the first note.
  const summary =
    before.summary && before.summary !== note ? parseFinalMessage(`${before.summary}\n\n${note}`).note : note;
  updateTask(db, taskId, { subject, ...(!question && { summary }) });

  let task = await saveWork(db, epic, taskId);
  /** The task is `working` until its verdict, so a message can come until then, and must still be read. */
  const unlessMessagePending = (verdict: () => void) =>
    fenced(context, () => {
      if (messagesFor(db, taskId).length === 0) return verdict();
      concludeAttempt(db, task, "stopped", "a message came after its last tool call");
      transitionTask(db, taskId, "interrupt");
    });
  if (question) return unlessMessagePending(() => awaitPerson(db, taskId, "asking", question));
  const empty = !task.mergeParent && (await isEmpty(epic.repo, changeOf(task)));
  if (empty && task.kind === "research")
    return unlessMessagePending(() => markLanded(db, taskId, null, epic.baseline === "green"));
  if (empty) {
    const reason = `the agent changed nothing, and said: ${note || "nothing"}`;
    return unlessMessagePending(() =>
      recordFailedAttempt(db, config, taskId, { fault: "empty", reason, feedback: NO_CHANGE }),
    );
  }
  const unresolved = await unresolvedIn(epic.repo, changeOf(task));
  if (unresolved.length > 0) {
    return fenced(context, () =>
      sendBackConflict(db, taskId, `conflicts are left in ${listSome(unresolved)}`, unresolvedPrompt(unresolved)),
    );
  }

  if (epic.recipe.fix) {
    // A formatter that fails has found what the check will find too.
    logEntry(logPath(epic.id, task.key), "check", formatScriptResult(await runScript(site, epic.recipe.fix)));
    task = await saveWork(db, epic, taskId);
  }
  const refusal = await commit(context, site, task);
  unlessMessagePending(() => {
    if (refusal) {
      const reason = `the commit hooks refused it: ${refusal.output.slice(-300)}`;
      return recordFailedAttempt(db, config, taskId, {
        fault: "commit_refused",
        reason,
        feedback: commitRefused(refusal.subject, refusal.output),
      });
    }
    concludeAttempt(db, task, "finished");
    transitionTask(db, taskId, "submit", { reason: "running the check" });
  });
}

/** Commits the saved work as one commit, so that the repository's own hooks have their say. Returns their complaint. */
async function commit(
  { db }: WorkerContext,
  site: WorktreeContext,
  task: Task,
): Promise<(ScriptResult & { subject: string }) | undefined> {
  const { epic, worktree } = site;
  const { base, tree } = changeOf(task);
  removeWorktreeLocks(epic, worktree);
  await detachAt(epic, worktree, base);
  await git(worktree, ["read-tree", "--reset", tree]);

  const message = await commitMessage(db, epic, task);
  // Nobody is there to unlock a signing key, and nothing may stay behind to collect garbage.
  const settings = "-c commit.gpgSign=false -c gc.auto=0 -c maintenance.auto=false -c core.fsmonitor=false";
  const plain = `exec git ${settings} commit --quiet --allow-empty --cleanup=whitespace --file=-`;
  const command = withoutBeadsHooks(plain, epic);
  const env = await missingIdentity(worktree);
  const result = await runScript(site, command, { stdin: message, env, timeoutMs: TIMING.git });
  if (result.killed) throw new HekateError("git commit was killed");
  if (!result.passed) return { ...result, subject: message.split("\n")[0] ?? "" };

  // A hook may have reformatted what it was given.
  const head = await git(worktree, ["rev-parse", "HEAD"]);
  const committed = await treeOf(worktree, head);
  await saveTree(epic.repo, refs.work(epic.id, task.key), committed, head);
  updateTask(db, task.id, { tree: committed });
  return undefined;
}
