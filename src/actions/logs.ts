import * as v from "valibot";
import { whole } from "../config/values.ts";
import { refreshCopy, refreshOpenCopies } from "../remote-epics/refresh.ts";
import { reconcile } from "../scheduler/reconcile.ts";
import type { Db } from "../store/database.ts";
import { eventsAfter } from "../store/events.ts";
import { type Epic, getEpic, hasEnded } from "../tasks/epics.ts";
import { grantOf } from "../tasks/grants.ts";
import { logPath, readLines } from "../tasks/log.ts";
import { getTask, type Task } from "../tasks/tasks.ts";
import { allWorkers } from "../tasks/workers.ts";
import type { Context } from "./action.ts";
import { action, option, optionalText } from "./action.ts";
import { warnIfOutOfReach } from "./owner.ts";
import { findEpic, findEpicOrTask } from "./resolve-id.ts";

const cursor = v.optional(whole(0), 0);

/** The next lines of a task's or an epic's log, from a byte offset. `growing` says whether more may follow. */
export const readLog = action({
  input: { id: optionalText, offset: cursor, reconcile: option },
  agents: "allowed",
  async run(context, input) {
    if (input.reconcile) await reconcile(context.db, context.config);
    const { epic, task } = await findEpicOrTask(context, input.id);
    await fetchWholeLogs(context, epic);
    // Asked before the read, so that the last lines are not missed.
    const growing = mayGrow(context.db, epic.id, task?.id);
    const page = readLines(logPath(epic.id, task?.key), input.offset);
    return { id: (task ?? epic).id, ...page, growing, whyEmpty: page.next === 0 ? whyEmpty(epic, task) : undefined };
  },
});

/** A refresh brings only a part of long logs. */
async function fetchWholeLogs(context: Context, epic: Epic): Promise<void> {
  const { db, config, actor } = context;
  const isBehind = () => grantOf(db, epic.id)?.moreLogs && !grantOf(db, epic.id)?.failure;
  while (actor.kind === "user" && isBehind()) await refreshCopy(db, config, epic.id);
  warnIfOutOfReach(context, epic);
}

function whyEmpty(epic: Epic, task: Task | undefined): string {
  if (!task) return `${epic.id} has no log of its own. A task's is shown by hekate logs ${epic.id}.TASK.`;
  if (task.provider && epic.tidy) return `The log of ${task.id} has been pruned.`;
  return `${task.id} has no log yet${task.reason && `: ${task.reason}`}.`;
}

/** Whether more may be logged before a person acts. A lander writes its line after the task has landed. */
function mayGrow(db: Db, epicId: string, taskId: string | undefined): boolean {
  const epic = getEpic(db, epicId);
  const writers = allWorkers(db).filter((worker) => worker.epicId === epicId);
  if (writers.some((worker) => worker.role === "lander" || worker.taskId === (taskId ?? null))) return true;
  if (hasEnded(epic) || epic.stuck) return false;
  return !taskId || ["ready", "working", "verifying", "queued"].includes(getTask(db, taskId).state);
}

/** The next page of events after the one with the id `after`. */
export const readEvents = action({
  input: { epic: optionalText, since: cursor, after: cursor },
  agents: "allowed",
  async run(context, { after, since, ...input }) {
    if (input.epic === undefined) await refreshOpenCopies(context.db, context.config);
    const epic = input.epic === undefined ? "" : (await findEpic(context, input.epic)).id;
    return { epic: epic || undefined, events: eventsAfter(context.db, after, { since, epic }) };
  },
});
