import { findEpic, findTask } from "../actions/resolve-id.ts";
import type { Db } from "../store/database.ts";
import { badInput } from "../system/errors.ts";
import { type Epic, epicsNamed } from "../tasks/epics.ts";
import type { Task } from "../tasks/tasks.ts";

/** For `[EPIC] "<text>"`. A lone word that names an epic is taken for that epic, and never made into a task. */
export async function epicAndText(
  db: Db,
  first: string | undefined,
  second: string | undefined,
): Promise<[Epic, string]> {
  const namesEpic = (word: string) => epicsNamed(db, word).length > 0;
  if (second === undefined && first !== undefined && !(first && namesEpic(first)))
    return [await findEpic(db, undefined), first];
  return [await findEpic(db, first), second ?? ""];
}

/** A task of this epic, by its short id even if other epics have one of that name. */
export async function taskOf(db: Db, epic: Epic, typed: string): Promise<Task> {
  const task = await findTask(db, typed.includes(".") ? typed : `${epic.id}.${typed}`);
  if (task.epicId !== epic.id) throw badInput(`${task.id} is no task of ${epic.id}`, `see hekate status ${epic.id}`);
  return task;
}
