// Ids as people type them: any unique prefix, a task's own short id, or nothing for a repository's one epic.
import { repositoryAround } from "../git/repository.ts";
import type { Db } from "../store/database.ts";
import { badInput } from "../system/errors.ts";
import { didYouMean } from "../system/suggest.ts";
import { listSome } from "../system/text.ts";
import { type Epic, getEpic, hasEnded, selectEpics } from "./epics.ts";
import { selectTasks, type Task } from "./tasks.ts";

const STARTS = "substr(id, 1, length(?1)) = ?1";

function epicsNamed(db: Db, typed: string): Epic[] {
  const exact = selectEpics(db, "WHERE id = ?1 OR branch = ?1", typed);
  return exact.length > 0 || !typed ? exact : selectEpics(db, `WHERE ${STARTS}`, typed);
}

async function tasksNamed(db: Db, typed: string): Promise<Task[]> {
  const [epic = "", ...rest] = typed.split(".");
  const ofEpics = rest.length > 0 ? epicsNamed(db, epic).map(({ id }) => `${id}.${rest.join(".")}`) : [];
  const here = (await repositoryAround(process.cwd()))?.gitDir ?? "";
  const inRepository = "epicId IN (SELECT id FROM epics WHERE gitDir = ?2";
  // From the most exact reading to the loosest.
  const readings = [
    () => [typed, ...ofEpics].flatMap((id) => selectTasks(db, "WHERE id = ?", id)),
    () => selectTasks(db, `WHERE key = ?1 AND ${inRepository} AND tidy = 0)`, typed, here),
    () => selectTasks(db, `WHERE key = ?1 AND ${inRepository})`, typed, here),
    () => (ofEpics.length > 0 ? ofEpics : [typed]).flatMap((id) => selectTasks(db, `WHERE ${STARTS}`, id)),
    // Inside a repository, a short id never means another repository's task.
    () => selectTasks(db, `WHERE substr(key, 1, length(?1)) = ?1 AND ${inRepository} OR ?2 = '')`, typed, here),
  ];
  for (const read of typed ? readings : []) {
    const found = read();
    if (found.length > 0) return [...new Map(found.map((task) => [task.id, task])).values()];
  }
  return [];
}

function theOne<Item extends { id: string }>(db: Db, found: Item[], what: string, typed: string): Item {
  const [only] = found;
  if (only && found.length === 1) return only;
  if (only) throw badInput(`${typed} could mean ${listSome(found.map(({ id }) => id))}`, "give more of the id");
  const known = db.query<{ id: string }, []>("SELECT id FROM epics UNION ALL SELECT id FROM tasks LIMIT 5000").all();
  const hint = didYouMean(
    typed,
    known.map(({ id }) => id),
  );
  throw badInput(`there is no ${what} ${typed}`, hint ?? "hekate status --all lists them");
}

export async function findEpic(db: Db, typed: string | undefined): Promise<Epic> {
  if (typed !== undefined) return theOne(db, epicsNamed(db, typed), "epic", typed);
  const here = await repositoryAround(process.cwd());
  const all = here ? selectEpics(db, "WHERE gitDir = ? ORDER BY createdAt DESC", here.gitDir) : [];
  const open = all.filter((epic) => !hasEnded(epic));
  const [only, second] = open.length > 0 ? open : all;
  if (only && !second) return only;
  if (!only) throw badInput("this repository has no epic", 'start one with hekate run "…", or name one');
  throw badInput("this repository has several epics", `name one: ${listSome(all.map(({ id }) => id))}`);
}

export async function findTask(db: Db, typed: string): Promise<Task> {
  return theOne(db, await tasksNamed(db, typed), "task", typed);
}

/** For commands that take either. An epic's id never holds a dot, and a task's always does. */
export async function findEpicOrTask(db: Db, typed: string | undefined): Promise<{ epic: Epic; task?: Task }> {
  const tasks = typed === undefined ? [] : await tasksNamed(db, typed);
  const meansTask = tasks.length === 1 && tasks[0]?.key === typed;
  if (typed === undefined || (!meansTask && epicsNamed(db, typed).length > 0))
    return { epic: await findEpic(db, typed) };
  const task = theOne(db, tasks, "epic or task", typed);
  return { epic: getEpic(db, task.epicId), task };
}
