// The alerts as the page lists them: the shown epic's first, and one for each cause.

import type { Alert } from "../alerts/current.ts";
import { currentAlerts } from "../alerts/current.ts";
import type { Config } from "../config/config.ts";
import { hasCrashed, reapReasonOf } from "../recovery/liveness.ts";
import type { Db } from "../store/database.ts";
import { listSome } from "../system/text.ts";
import { timing } from "../system/timing.ts";
import { getTask } from "../tasks/tasks.ts";
import type { Worker } from "../tasks/workers.ts";
import { lastHeartbeat } from "../tasks/workers.ts";

/** Other views reconcile first. Reading the dashboard does not, so it warns when dead workers have left stale state. */
function lostWorkerAlerts(db: Db, workers: Worker[]): Alert[] {
  const isLost = (worker: Worker) =>
    Date.now() - lastHeartbeat(worker) > timing().stale && hasCrashed(reapReasonOf(db, worker));
  if (!workers.some(isLost)) return [];
  const message = "Some of Hekate's processes have died or frozen, and nothing has taken up their work";
  return [{ key: "abandoned", kind: "epic_waiting", message, command: "hekate reap", needs_person: true }];
}

/** Tasks that failed for one reason share an alert, which also stands for their epic's failure. */
function ofOneEpic(db: Db, alerts: Alert[]): Alert[] {
  const failed = alerts.flatMap(({ kind, task }) => (kind === "task_failed" && task ? getTask(db, task) : []));
  const byReason = Map.groupBy(failed, ({ reason }) => reason);
  return alerts.flatMap((alert) => {
    if (alert.kind === "epic_finished" && alert.needs_person && failed.length > 0) return [];
    const alike = byReason.values().find((tasks) => tasks.some(({ id }) => id === alert.task)) ?? [];
    if (alike.length < 2) return alert;
    const { task, ...rest } = alert;
    if (alike[0]?.id !== task) return [];
    const message = `${listSome(alike.map(({ key }) => key))} failed: ${alike[0]?.reason}`;
    return { ...rest, message, command: `hekate retry ${alert.epic}` };
  });
}

export function alertsAround(db: Db, config: Config, workers: Worker[], shown: string | undefined): Alert[] {
  const all = currentAlerts(db, config);
  const out = new Set(all.filter(({ kind }) => kind === "provider_out").map(({ provider }) => provider));
  const general = all.filter(({ epic, kind, provider }) => !epic && !(kind === "quota_warning" && out.has(provider)));
  const own = all.filter(({ epic }) => epic && epic === shown);
  const others = all.filter(({ epic, needs_person }) => epic && epic !== shown && needs_person);
  const firstOfEach = [...Map.groupBy(others, ({ epic }) => epic).values()].flatMap((alerts) => alerts.slice(0, 1));
  return [...ofOneEpic(db, own), ...lostWorkerAlerts(db, workers), ...general, ...firstOfEach];
}
