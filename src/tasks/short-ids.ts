// Commands that are shown to a person name an epic or a task by the shortest id that still means only that.

import type { Db } from "../store/database.ts";
import { epicsNamed, epicWithId, getEpic } from "./epics.ts";
import { isInRepository } from "./session-notices.ts";
import type { Task } from "./tasks.ts";
import { tasksWithKeyPrefix, taskWithId } from "./tasks.ts";

/** Whole words of the id, as few as no other epic starts with and no task is called. */
function shortEpicId(db: Db, id: string): string {
  const words = id.split("-");
  const isOwn = (prefix: string) =>
    prefix.length > 2 &&
    epicsNamed(db, prefix, 2).length === 1 &&
    !tasksWithKeyPrefix(db, prefix).some(({ key }) => key === prefix);
  return words.map((_, at) => words.slice(0, at + 1).join("-")).find(isOwn) ?? id;
}

function shortTaskId(db: Db, cwd: string, { key, epicId }: Task): string {
  const namesakes = tasksWithKeyPrefix(db, key).filter(
    (task) => task.key === key && isInRepository(cwd, getEpic(db, task.epicId)),
  );
  return namesakes.length === 1 && namesakes[0]?.epicId === epicId ? key : `${shortEpicId(db, epicId)}.${key}`;
}

/** Shortens the id in each `hekate COMMAND ID` of the text, for someone who types it in `cwd`. */
export function withShortIds(db: Db, cwd: string, text: string): string {
  return text.replace(/(?<=\bhekate [a-z]+ )[\w-]+(?:\.[\w-]+)*/g, (id) => {
    const task = taskWithId(db, id);
    if (task) return shortTaskId(db, cwd, task);
    return epicWithId(db, id) ? shortEpicId(db, id) : id;
  });
}
