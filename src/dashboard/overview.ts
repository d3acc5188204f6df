import { quotaShare } from "../alerts/current.ts";
import type { Config } from "../config/config.ts";
import { isDoubtful, recordedConcerns } from "../reporting/concerns.ts";
import { epicView, providerView, recentEpics } from "../reporting/status.ts";
import type { Db } from "../store/database.ts";
import type { Epic } from "../tasks/epics.ts";
import { hasEnded } from "../tasks/epics.ts";
import type { TaskState } from "../tasks/tasks.ts";
import { tasksOf, UNSETTLED } from "../tasks/tasks.ts";
import { allWorkers } from "../tasks/workers.ts";
import { alertsAround } from "./alerts.ts";
import { costHistory, quotaHistory } from "./history.ts";

function shownEpic(db: Db, epic: Epic) {
  const view = epicView(db, epic);
  const tasks = tasksOf(db, epic.id);
  const byBeads = new Set(tasks.filter((task) => task.byBeads).map(({ id }) => id));
  // The alerts have the tasks that wait or have failed.
  const concerns = recordedConcerns(db, epic, tasks, view).filter(({ kind }) => !["waiting", "failed"].includes(kind));
  const stageOf = (stage: TaskState) =>
    epic.status === "cancelled" && UNSETTLED.includes(stage) ? ("cancelled" as const) : stage;
  return {
    ...view,
    concerns: concerns.toSorted((a, b) => Number(b.kind === "unmet") - Number(a.kind === "unmet")),
    doubtful: isDoubtful(db, epic),
    tasks: view.tasks.map((task) => ({ ...task, stage: stageOf(task.stage), by_beads: byBeads.has(task.id) })),
  };
}
export type ShownEpic = ReturnType<typeof shownEpic>;

/** All that the page shows outside a task's panel: the wanted epic, or else the newest that is open. */
export function overviewOf(db: Db, config: Config, wanted: Epic | undefined) {
  // One snapshot, so that the page never shows half of a transition.
  return db.transaction(() => {
    const recent = recentEpics(db, false).reverse();
    const shown = wanted ?? recent.find((epic) => !hasEnded(epic)) ?? recent[0];
    const listed = wanted && !recent.some(({ id }) => id === wanted.id) ? [...recent, wanted] : recent;
    const workers = allWorkers(db);
    const epic = shown && shownEpic(db, shown);
    const cost = shown ? costHistory(db, shown) : [];
    const named = [...(epic?.tasks ?? []).flatMap(({ attempts }) => attempts), ...cost].map(({ provider }) => provider);

    return {
      epics: listed.map(({ id, title, repo, status, createdAt, endedAt }) => ({
        id,
        title,
        repo,
        status,
        /** When it began, or when it ended. */
        since: endedAt ?? createdAt,
      })),
      epic,
      alerts: alertsAround(db, config, workers, shown?.id),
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
