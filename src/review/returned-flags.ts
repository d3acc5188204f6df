// Each flag goes back to the task's agent once, at no cost in attempts.

import type { Db } from "../store/database.ts";
import { select } from "../store/rows.ts";
import { clip, paragraphs } from "../system/text.ts";
import { concludeAttempt } from "../tasks/attempts.ts";
import type { Task } from "../tasks/tasks.ts";
import { getTask } from "../tasks/tasks.ts";
import { transitionTask } from "../tasks/transitions.ts";
import { describeFlags, type Flag } from "./flags/types.ts";

/** These attempts are free, so an agent that answers each flag with a new one needs a limit of its own. */
const MAX_ROUNDS = 3;

const subjectOf = ({ kind, path }: Flag) => `${kind} ${path}`;

function returnedSoFar(db: Db, task: Task) {
  const sql = "SELECT subject, round FROM returnedFlags WHERE taskId = ? ORDER BY round";
  const rows = select<{ subject: string; round: number }>(db, sql, task.id);
  return { subjects: new Set(rows.map(({ subject }) => subject)), rounds: rows.at(-1)?.round ?? 0 };
}

/** Whether the agent has yet to hear of one of these flags. */
export function shouldReturn(db: Db, task: Task, flags: Flag[]): boolean {
  const { subjects, rounds } = returnedSoFar(db, task);
  return rounds < MAX_ROUNDS && flags.some((flag) => !subjects.has(subjectOf(flag)));
}

/** Does nothing if the task has left the state in which the flags were found. */
export function returnFlags(db: Db, task: Task, flags: Flag[], feedback = mendOrJustify(flags)): void {
  const reason = clip(describeFlags(flags), 500);
  if (getTask(db, task.id).state !== task.state) return;
  if (!transitionTask(db, task.id, "sendBack", { reason, feedback })) return;
  concludeAttempt(db, task, "flagged", reason);
  const round = returnedSoFar(db, task).rounds + 1;
  const insert = db.query("INSERT OR IGNORE INTO returnedFlags (taskId, subject, round) VALUES (?, ?, ?)");
  for (const flag of flags) insert.run(task.id, subjectOf(flag), round);
}

function mendOrJustify(flags: Flag[]): string {
  return paragraphs(
    "Your change cannot land yet, because it:",
    clip(flags.map(({ reason }) => `- ${reason}`).join("\n"), 8000),
    "Everything in this folder that git does not ignore is committed. Undo each point that your task does not call for: delete what you left behind, and put back what you took out. Do not rename or move a file to hide it.",
    "Keep what the task does call for, and say in your summary why each point that you kept is needed.",
  );
}
