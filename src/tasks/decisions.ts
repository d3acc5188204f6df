import type { Db } from "../store/database.ts";
import { clip } from "../system/text.ts";
import type { Epic } from "./epics.ts";
import { messagesFor } from "./messages.ts";
import type { Task } from "./tasks.ts";
import { tasksOf } from "./tasks.ts";

/**
 * What the user has decided, as one task's agent and reviewers read it, or without a task for the whole epic. A request
 * for more work reaches only the tasks that carry it out, since any agent that reads it would do it.
 */
export function decisionsOf({ answers, brief, laterRequests }: Epic, task?: { key: string }): string {
  const requests = laterRequests
    .filter(({ tasks }) => !task || tasks.includes(task.key))
    .map(({ text, tasks }) => {
      const isShared = task && tasks.length > 1;
      return `Asked for after the epic began: ${text}${isShared ? `\n(The tasks ${tasks.join(", ")} each do only their own part of this.)` : ""}`;
    });
  return [answers, brief, ...requests].filter(Boolean).join("\n\n");
}

/** Kept apart from the user's decisions, so that no model takes a guess for the user's word. */
export const ASSUMED = "What the planner assumed, and the user has not confirmed";

/** The questions that these tasks' agents asked, each with the user's answer. */
export function answersTo(db: Db, tasks: Task[]): string {
  const answers = tasks.flatMap(({ id, key }) =>
    messagesFor(db, id, "all").flatMap(({ question, text }) =>
      question ? `Asked in the task ${key}: ${question}\nThe user's answer: ${text}` : [],
    ),
  );
  return clip(answers.join("\n\n"), 6000);
}

/** The same for all the tasks that this one depends on, directly or not. */
export function answersBefore(db: Db, task: Task): string {
  const byId = new Map(tasksOf(db, task.epicId).map((each) => [each.id, each]));
  const earlier = new Set(task.dependsOn);
  for (const id of earlier) for (const next of byId.get(id)?.dependsOn ?? []) earlier.add(next);
  return answersTo(
    db,
    [...earlier].flatMap((id) => byId.get(id) ?? []),
  );
}
