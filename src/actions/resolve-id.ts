// Ids as people type them: any unique prefix, a task's own short id, or nothing for a repository's current epic.

import { tryGit } from "../git/git.ts";
import { refs } from "../git/refs.ts";
import { repositoryAround } from "../git/repository.ts";
import { followMovedRepository } from "../recovery/lost-refs.ts";
import { FRESH_MS, refreshCopy, refreshOpenCopies } from "../remote-epics/refresh.ts";
import { reconcile } from "../scheduler/reconcile.ts";
import type { Db } from "../store/database.ts";
import { badInput } from "../system/errors.ts";
import { didYouMean } from "../system/suggest.ts";
import { listSome } from "../system/text.ts";
import { allEpics, type Epic, epicsNamed, epicsOfRepository, epicWithId, getEpic, hasEnded } from "../tasks/epics.ts";
import {
  getTask,
  recentTaskIds,
  type Task,
  tasksIn,
  tasksWithIdPrefix,
  tasksWithKeyPrefix,
  taskWithId,
} from "../tasks/tasks.ts";
import type { Context } from "./action.ts";

async function tasksNamed({ db, cwd }: Context, typed: string): Promise<Task[]> {
  const [epic = "", ...rest] = typed.split(".");
  const ofEpics = rest.length > 0 ? epicsNamed(db, epic).map(({ id }) => `${id}.${rest.join(".")}`) : [];
  const here = (await repositoryAround(cwd))?.gitDir ?? "";
  const byKey = tasksWithKeyPrefix(db, typed);
  const epicsHere = epicsOfRepository(db, here);
  const within = (epics: Epic[]) => byKey.filter(({ epicId }) => epics.some(({ id }) => id === epicId));
  const exactly = (tasks: Task[]) => tasks.filter(({ key }) => key === typed);
  // From the most exact match to the loosest.
  const lookups = [
    () => [typed, ...ofEpics].flatMap((id) => taskWithId(db, id) ?? []),
    () => exactly(within(epicsHere.filter(({ tidy }) => !tidy))),
    () => exactly(within(epicsHere)),
    () => (ofEpics.length > 0 ? ofEpics : [typed]).flatMap((id) => tasksWithIdPrefix(db, id)),
    // Inside a repository, a short id never means another repository's task.
    () => (here ? within(epicsHere) : byKey),
  ];
  for (const lookUp of typed ? lookups : []) {
    const found = lookUp();
    if (found.length > 0) return [...new Map(found.map((task) => [task.id, task])).values()];
  }
  return [];
}

function theOne<Item extends { id: string }>(db: Db, found: Item[], what: string, typed: string): Item {
  const [only] = found;
  if (only && found.length === 1) return only;
  if (only) throw badInput(`${typed} could mean ${listSome(found.map(({ id }) => id))}`, "give more of the id");
  const hint = didYouMean(typed, [...allEpics(db).map(({ id }) => id), ...recentTaskIds(db)]);
  throw badInput(`there is no ${what} ${typed}`, hint ?? "hekate status --all lists them");
}

type Wanted = { needsWork?: boolean };

type Found = { epic: Epic; task?: Task };

/** Looks an id up with the copies of other machines' epics up to date, since those decide what it means. */
async function upToDate<Result extends Found>(
  context: Context,
  typed: string | undefined,
  wanted: Wanted | undefined,
  find: () => Promise<Result>,
): Promise<Result> {
  const { db, config } = context;
  if (typed === undefined || !(epicWithId(db, typed) ?? taskWithId(db, typed))) await refreshOpenCopies(db, config);
  const found = await find();
  const { id, owner } = found.epic;
  if (!owner) return found;
  await refreshCopy(db, config, id, wanted?.needsWork ? { anew: true } : { maxAgeMs: FRESH_MS });
  return { ...found, epic: getEpic(db, id), ...(found.task && { task: getTask(db, found.task.id) }) };
}

export async function findEpic(context: Context, typed: string | undefined, wanted?: Wanted): Promise<Epic> {
  return (await upToDate(context, typed, wanted, async () => ({ epic: await epicNamed(context, typed, wanted) }))).epic;
}

async function epicNamed(context: Context, typed: string | undefined, wanted?: Wanted): Promise<Epic> {
  if (typed === undefined) return currentEpic(context, wanted);
  const found = epicsNamed(context.db, typed);
  const [task] = found.length === 0 ? await tasksNamed(context, typed) : [];
  if (task && [task.id, task.key].includes(typed))
    throw badInput(`there is no epic ${typed}`, `${typed} is a task of the epic ${task.epicId}`);
  return theOne(context.db, found, "epic", typed);
}

/**
 * This repository's open epic, or else its latest. An earlier epic with unmerged work makes the choice ambiguous. To a
 * command that `needsWork`, an epic that has no plan, or that ended with nothing landed, is no candidate beside others.
 */
async function currentEpic({ db, cwd }: Context, { needsWork = false }: Wanted = {}): Promise<Epic> {
  const here = await repositoryAround(cwd);
  if (!here) throw badInput(`${cwd} is not in a git repository`, "run this in the project, or name an epic");
  const epics = epicsOfRepository(db, here.gitDir).reverse();
  const hasWork = (epic: Epic) =>
    epic.plannedAt !== null && (!hasEnded(epic) || tasksIn(db, epic.id, ["landed"]).length > 0);
  const all = needsWork && epics.some(hasWork) ? epics.filter(hasWork) : epics;
  const open = all.filter((epic) => !hasEnded(epic));
  const candidates = open.length > 0 ? open : [...all.slice(0, 1), ...(await unmerged(here.repo, all.slice(1)))];
  const [only, second] = candidates;
  if (!only) throw badInput("this repository has no epic", 'start one with hekate run "…", or name one');
  if (!second) return only;
  throw badInput("this repository has several epics", `name one: ${listSome(candidates.map(({ id }) => id))}`);
}

/** The epics with landed commits that HEAD lacks. If git cannot tell, all of them. */
async function unmerged(repo: string, epics: Epic[]): Promise<Epic[]> {
  if (epics.length === 0) return [];
  const args = ["for-each-ref", "--no-merged=HEAD", "--format=%(refname) %(objectname)", refs.tip("*")];
  const { code, stdout } = await tryGit(repo, args);
  if (code !== 0) return epics;
  const tips = new Map(stdout.split("\n").map((line) => [line.split(" ")[0], line.split(" ")[1]]));
  return epics.filter(({ id, base }) => (tips.get(refs.tip(id)) ?? base) !== base);
}

/** With its epic. */
export function findTask(context: Context, typed: string): Promise<Required<Found>> {
  return upToDate(context, typed, undefined, async () => {
    const task = theOne(context.db, await tasksNamed(context, typed), "task", typed);
    return { epic: getEpic(context.db, task.epicId), task };
  });
}

/** For commands that take either. */
export function findEpicOrTask(context: Context, typed: string | undefined, wanted?: Wanted): Promise<Found> {
  return upToDate(context, typed, wanted, () => epicOrTaskNamed(context, typed, wanted));
}

/** An epic's id never holds a dot, and a task's always does. */
async function epicOrTaskNamed(context: Context, typed: string | undefined, wanted?: Wanted): Promise<Found> {
  const tasks = typed === undefined ? [] : await tasksNamed(context, typed);
  const meansTask = tasks.length === 1 && tasks[0]?.key === typed;
  if (typed === undefined || (!meansTask && epicsNamed(context.db, typed).length > 0))
    return { epic: await epicNamed(context, typed, wanted) };
  const task = theOne(context.db, tasks, "epic or task", typed);
  return { epic: getEpic(context.db, task.epicId), task };
}

/** First reconciles, so that the epic reflects any worker that has died. */
export async function reconcileAndFindEpic(
  context: Context,
  typed: string | undefined,
  wanted?: Wanted,
): Promise<Epic> {
  await followMovedRepository(context.db, context.cwd);
  await reconcile(context.db, context.config);
  return findEpic(context, typed, wanted);
}

/** For `[EPIC] "<text>"`. A single word is the text, unless it names an epic: an id must never become a task. */
export async function findEpicAndText(context: Context, first: string | undefined, second: string | undefined) {
  if (second === undefined && first !== undefined && epicsNamed(context.db, first).length === 0)
    return { epic: await findEpic(context, undefined), text: first };
  return { epic: await findEpic(context, first), text: second ?? "" };
}

/** A task of this epic, by its short id even if other epics have one of that name. */
export async function findTaskOf(context: Context, epic: Epic, typed: string): Promise<Task> {
  const { task } = await findTask(context, typed.includes(".") ? typed : `${epic.id}.${typed}`);
  if (task.epicId !== epic.id) throw badInput(`${task.id} is no task of ${epic.id}`, `see hekate status ${epic.id}`);
  return task;
}
