import type { Db } from "../store/database.ts";
import { redact } from "../system/redact.ts";
import { clip, oneLine, printable } from "../system/text.ts";
import { attemptsOf } from "../tasks/attempts.ts";
import type { Epic } from "../tasks/epics.ts";
import type { Task } from "../tasks/tasks.ts";
import { styledSubject } from "./conventions.ts";

/** The agent's own wording, or else the title in the style of the repository's history. */
async function subjectOf(epic: Epic, task: Task): Promise<string> {
  const plain = oneLine(task.subject ?? task.title, 100);
  // A subject that an agent reworded for the repository's commit hooks must reach them as it is.
  return task.mergeParent || task.subject ? plain : styledSubject(epic, plain, task);
}

/** A task's commit message: its subject, its body or else its hand-off note, and trailers for task, provider and model. */
export async function commitMessage(db: Db, epic: Epic, task: Task): Promise<string> {
  const last = attemptsOf(db, task.id).at(-1);
  const { text } = splitTrailers(task.commitBody ?? task.summary);
  const trailers = [
    ...task.trailers,
    `Hekate-Task: ${task.id}`,
    ...(last ? [`Hekate-Provider: ${last.provider}`, `Hekate-Model: ${last.model}`] : []),
  ];
  const wrapped = Bun.wrapAnsi(clip(printable(text), 1500), 72, {
    hard: false,
    trim: false,
  });
  // git takes a line of three dashes for the end of the message, and would then find no trailers.
  const body = wrapped.replace(/^(?=---|Hekate-)/gm, " ");
  const parts = [await subjectOf(epic, task), body.replace(/ +$/gm, "").trim(), trailers.join("\n")];
  return `${redact(parts.filter(Boolean).join("\n\n"))}\n`;
}

/** A word with a hyphen, or one of the few without, so that a sentence such as "Note: …" is not taken for a trailer. */
const TRAILER =
  /^(?!Hekate-)(?:[A-Za-z]+(?:-[A-Za-z]+)+|Refs?|Fixes|Closes|Resolves|Issue|Ticket|Bug|Jira|Changelog|Link|Cc): +\S/i;

/** Separates the trailers at the end of a text that an agent wrote. */
export function splitTrailers(whole: string): { text: string; trailers: string[] } {
  const lines = whole.trimEnd().split("\n");
  const start = lines.findLastIndex((line) => !TRAILER.test(line)) + 1;
  return { text: lines.slice(0, start).join("\n"), trailers: lines.slice(start).map((line) => oneLine(line, 300)) };
}
