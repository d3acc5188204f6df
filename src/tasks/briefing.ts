import type { Db } from "../store/database.ts";
import { clip, listSome, paragraphs } from "../system/text.ts";
import { ASSUMED, answersBefore, decisionsOf } from "./decisions.ts";
import type { Epic } from "./epics.ts";
import { getTask, type Task, tasksIn, UNSETTLED } from "./tasks.ts";

const bullets = (items: string[]) => items.map((item) => `- ${item}`).join("\n");

/** A Markdown section, or nothing when there is nothing to say. */
export const section = (title: string, body: string) => (body.trim() ? `## ${title}\n\n${body}` : "");

/** The task as its agent and its reviewers read it. The description is word for word. */
export function describeTask(task: Task): string {
  return paragraphs(
    section(`Task ${task.key}: ${task.title}`, task.description),
    section("It is done when", bullets(task.acceptance)),
    section("Files that it probably touches", bullets(task.files)),
  );
}

function otherTasks(db: Db, task: Task): string {
  const others = tasksIn(db, task.epicId, UNSETTLED).filter(({ id }) => id !== task.id);
  const lines = others.map(({ title, files }) => `${title}${files.length > 0 ? ` (${listSome(files, 6)})` : ""}`);
  return clip(bullets(lines), 3000);
}

/** What an agent knows of its work: its task, its epic, and of other tasks only titles, files and hand-off notes. */
export function briefing(db: Db, epic: Epic, task: Task): string {
  const notes = task.dependsOn.slice(0, 30).map((id) => {
    const { title, state, summary } = getTask(db, id);
    return `${title}: ${state === "skipped" ? "this was skipped, so its work is not there." : summary || "no note."}`;
  });
  return paragraphs(
    describeTask(task),
    section("Hand-off notes of the tasks before it", clip(bullets(notes), 12_000)),
    section(
      `The epic that it is part of: ${epic.title}`,
      epic.request === task.description ? "" : clip(epic.request, 6000) || "Other agents do its other tasks.",
    ),
    section("What the user has decided", paragraphs(decisionsOf(epic, task), answersBefore(db, task))),
    section(ASSUMED, bullets(epic.assumptions)),
    section("Other agents' tasks, which you must leave to them", otherTasks(db, task)),
    task.beadsId &&
      section(
        "Beads",
        `Your task is the issue ${task.beadsId}. Hekate claims and closes it, so leave its status alone. If you find work that the epic needs and that is not yours, file it with \`bd create --parent ${epic.beadsId}\`, and another agent will do it.`,
      ),
  );
}
