// A message to a task that has landed becomes a new task, in the same conversation.

import type { Db } from "../store/database.ts";
import { recordEvent } from "../store/events.ts";
import { addOwnTask } from "../tasks/add.ts";
import { getEpic } from "../tasks/epics.ts";
import { titleFrom } from "../tasks/plan.ts";
import type { Task } from "../tasks/tasks.ts";
import { getTask, tasksOf } from "../tasks/tasks.ts";
import { extendEpic, noteRequest, requireExtensible } from "./extend-epic.ts";

export async function addFollowUp(db: Db, landed: Task, text: string): Promise<Task> {
  const epic = getEpic(db, landed.epicId);
  await requireExtensible(db, epic);
  return extendEpic(db, epic, () => {
    const follows = landed.follows ?? landed.id;
    // One conversation can have only one agent at a time.
    const earlier = tasksOf(db, epic.id).filter((task) => task.id === follows || task.follows === follows);
    const { sessionId, sessionRuntime, provider, pin, leastLevel, complexity, files } = landed;
    const task = {
      id: `${getTask(db, follows).key.slice(0, 60)}-follow-up`,
      title: titleFrom(text),
      description: `The task "${landed.title}" has landed. The user now asks for this:\n\n${text}`,
      kind: landed.kind === "research" ? ("feature" as const) : landed.kind,
      depends_on: earlier.map(({ key }) => key),
      complexity,
      files,
    };
    const added = addOwnTask(db, epic.id, task, {
      origin: "plan",
      follows,
      sessionId,
      sessionRuntime,
      provider,
      pin,
      leastLevel,
    });
    noteRequest(db, epic.id, text, []);
    recordEvent(db, "task_told", { epic: epic.id, task: landed.id, text, follow_up: added.id });
    return added;
  });
}
