import * as v from "valibot";
import { dispatchAlerts, pollAlerts } from "../alerts/dispatch.ts";
import { followAnywhere } from "../remote-epics/follow.ts";
import { withShortCommands } from "../reporting/own-status.ts";
import { buildReport } from "../reporting/report-data.ts";
import { epicView, statusDocument } from "../reporting/status.ts";
import { reconcile } from "../scheduler/reconcile.ts";
import { awaitStopped, followEpic } from "../scheduler/wait.ts";
import { waitUntil } from "../system/clock.ts";
import { timing } from "../system/timing.ts";
import { type Epic, getEpic, hasEnded } from "../tasks/epics.ts";
import { statusNotice } from "../tasks/session-notices.ts";
import { withShortIds } from "../tasks/short-ids.ts";
import { getTask, type Task, UNSETTLED } from "../tasks/tasks.ts";
import { action, type Context, optionalText } from "./action.ts";
import { warnIfOutOfReach } from "./owner.ts";
import { findEpic } from "./resolve-id.ts";

/** The time between two calls of `onStatus`. */
export const STATUS_INTERVAL_MS = 200;

/** Follows an epic until it ends or needs a person. Only an epic that has ended has a report. */
export const wait = action({
  input: { epic: optionalText },
  async run(context, input) {
    const { db, config } = context;
    const { id, notes: knownNotes } = await findEpic(context, input.epic);
    dispatchAlerts(db, config);
    using _alerts = pollAlerts(db, config);
    const readStatus = db.transaction(() => statusDocument(db, config, [getEpic(db, id)]));
    let sentAt = -Infinity;
    const sendStatus = () => {
      sentAt = performance.now();
      const status = readStatus();
      // The user saw the first notes when the epic started, and the report repeats them.
      for (const epic of status.epics) epic.notes = epic.notes.filter((note) => !knownNotes.includes(note));
      context.onStatus?.(status);
    };
    const epic = await followAnywhere(db, config, id, () => {
      if (performance.now() - sentAt >= STATUS_INTERVAL_MS) sendStatus();
    });
    dispatchAlerts(db, config);
    sendStatus();
    warnIfOutOfReach(context, epic);
    const report = hasEnded(epic) ? await buildReport(db, epic) : undefined;
    return {
      epic: epicView(db, epic),
      status: withShortCommands(db, context.cwd, readStatus()),
      report,
      news: withShortIds(db, context.cwd, statusNotice(epic) ?? ""),
    };
  },
});

/** Waits until the running processes match a change to the epic, and returns the epic as it then is. */
export async function awaitSteered({ db, config }: Context, id: string) {
  await awaitStopped(db, config, id);
  dispatchAlerts(db, config);
  return epicView(db, getEpic(db, id));
}

/** Keeps the scheduler going until the condition holds, or the epic can go no further without a person. */
export async function awaitInEpic({ db, config }: Context, id: string, holds: () => boolean): Promise<void> {
  const isOver = () => {
    const epic = getEpic(db, id);
    return holds() || epic.stuck || epic.status === "paused" || hasEnded(epic);
  };
  do await reconcile(db, config);
  while (!(await waitUntil(isOver, timing().heartbeat, 100)));
}

/** What `awaitLanding` returns beside the epic, for when the epic's owner has run it. */
export const LANDING = {
  tasks: v.array(v.object({ id: v.string(), title: v.string(), reason: v.string() })),
  failed: v.boolean(),
  waiting: v.boolean(),
};

export type Landing = Awaited<ReturnType<typeof awaitLanding>>;

/** Waits for queued tasks to land. If the epic had ended `before` they were queued, waits until it ends again. */
export async function awaitLanding(context: Context, before: Epic, queued: Task[], detach: boolean) {
  const { db, config } = context;
  const current = () => queued.map(({ id }) => getTask(db, id));
  const told = new Set<string>();
  const settled = () => {
    const reasons = current().flatMap(({ key, reason, endedAt }) => (reason && !endedAt ? `${key}: ${reason}` : []));
    for (const line of reasons) {
      if (!told.has(line)) context.progress?.log(line);
      told.add(line);
    }
    return current().every(({ state }) => !UNSETTLED.includes(state) || state === "asking" || state === "held");
  };
  if (detach) await reconcile(db, config);
  else if (hasEnded(before)) await followEpic(db, config, before.id, settled);
  else await awaitInEpic(context, before.id, settled);

  const epic = epicView(db, getEpic(db, before.id));
  const tasks = current().map(({ id, title, reason }) => ({ id, title, reason }));
  const unlanded = current().filter(({ state }) => state !== "landed");
  const failed = unlanded.some(({ endedAt }) => endedAt) || (before.status === "complete" && epic.status === "failed");
  return { epic, tasks, failed, waiting: unlanded.length > 0 };
}
