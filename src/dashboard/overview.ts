import { type Alert, currentAlerts, quotaShare } from "../alerts/current.ts";
import type { Config } from "../config/config.ts";
import { hasCrashed, reapReasonOf } from "../recovery/liveness.ts";
import { epicView, providerView, recentEpics } from "../reporting/status.ts";
import type { Db } from "../store/database.ts";
import { timing } from "../system/timing.ts";
import { type Epic, hasEnded } from "../tasks/epics.ts";
import { allWorkers, lastHeartbeat, type Worker } from "../tasks/workers.ts";
import { costHistory, quotaHistory } from "./history.ts";

/** Other views reconcile first. The dashboard only reads, so it warns when dead workers have left the state stale. */
function lostWorkerAlerts(db: Db, workers: Worker[]): Alert[] {
  const isLost = (worker: Worker) =>
    Date.now() - lastHeartbeat(worker) > timing().stale && hasCrashed(reapReasonOf(db, worker));
  if (!workers.some(isLost)) return [];
  const message = "Some of Hekate's processes have died or frozen, and nothing has taken up their work";
  return [{ key: "abandoned", kind: "epic_waiting", message, command: "hekate reap", needs_person: true }];
}

/** All that the page shows outside a task's panel: the wanted epic, or else the newest that is open. */
export function overviewOf(db: Db, config: Config, wanted: Epic | undefined) {
  // One snapshot, so that the page never shows half of a transition.
  return db.transaction(() => {
    const recent = recentEpics(db, false).reverse();
    const shown = wanted ?? recent.find((epic) => !hasEnded(epic)) ?? recent[0];
    const listed = wanted && !recent.some(({ id }) => id === wanted.id) ? [...recent, wanted] : recent;
    const workers = allWorkers(db);
    const epic = shown && epicView(db, shown);
    const cost = shown ? costHistory(db, shown) : [];
    const named = [...(epic?.tasks ?? []).flatMap(({ attempts }) => attempts), ...cost].map(({ provider }) => provider);
    const isRelevant = (alert: Alert) => alert.needs_person || !alert.epic || alert.epic === shown?.id;

    return {
      epics: listed.map(({ id, status }) => ({ id, status })),
      epic,
      alerts: [...lostWorkerAlerts(db, workers), ...currentAlerts(db, config).filter(isRelevant)],
      providers: config.providers.map((provider) => {
        const view = providerView(db, provider, workers);
        return { ...view, share: view.unit ? quotaShare(view.used ?? 0, view.limit ?? 0, view.unit) : "no cap" };
      }),
      /** Every provider that the page names, in the order of their colours. Some may have left the config. */
      hues: [...new Set([...config.providers.map(({ name }) => name), ...named])],
      cost,
      quota: shown ? config.providers.flatMap((provider) => quotaHistory(db, shown, provider) ?? []) : [],
    };
  })();
}
export type Overview = ReturnType<typeof overviewOf>;
