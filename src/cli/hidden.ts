// The subcommands by which one Hekate process starts another. Only Hekate types them, so their arguments are plain
// words. A process of an earlier release may start any of them after an upgrade, so those words never change.

import { logError, orLogged } from "../store/error-log.ts";
import { fetchSecret } from "../system/secret-socket.ts";
import { inBackground, reloading } from "./context.ts";
import { print } from "./output.ts";

export const HIDDEN: Record<string, (words: string[]) => Promise<void>> = {
  _worker: ([id = ""]) =>
    inBackground("worker", async (db, config) => {
      using _alerts = (await import("../alerts/dispatch.ts")).pollAlerts(db, config);
      await (await import("../workers/main.ts")).work(db, config, id);
    }),

  /** `ended` is a worker that is known to have exited. */
  _reconcile: ([ended]) =>
    inBackground("reconcile", async (db, config) => {
      await (await import("../scheduler/reconcile.ts")).reconcile(db, config, ended);
      (await import("../alerts/dispatch.ts")).dispatchAlerts(db, config);
      const { pruneHourly } = await import("../recovery/prune.ts");
      // A failure here must not have the worker's parent reconcile again.
      orLogged("pruning", () => pruneHourly(db, config));
    }),

  /** Claude Code's key helper. */
  _key: async ([ticket = ""]) => print(await fetchSecret(ticket)),

  "_send-events": () =>
    inBackground("sender", async (db, config) => {
      const { sendBacklog } = await import("../alerts/event-webhook.ts");
      const { notifyAll } = await import("../alerts/notify-command.ts");
      const { url } = config.events;
      const results = await Promise.allSettled([url && sendBacklog(db, url), notifyAll(db, config)]);
      for (const result of results) if (result.status === "rejected") logError("sender", result.reason);
      // Sessions record their tool calls whether or not any epic ever runs.
      (await import("../recovery/prune.ts")).pruneHourly(db, config);
    }),

  _summarise: ([_dashes, id = "", cwd = "", transcript = "", until, taskId]) =>
    inBackground("summary", async (db, config) => {
      const { summarise } = await import("../sessions/summarise.ts");
      const task = taskId ? (await import("../tasks/tasks.ts")).getTask(db, taskId) : undefined;
      await summarise(db, config, { id, cwd, transcript }, Number(until), task);
    }),

  _remote: () =>
    inBackground("remote epics", async (db, config) => {
      await (await import("../remote-epics/follow.ts")).attendToRemoteEpics(db, reloading(config));
      (await import("../alerts/dispatch.ts")).dispatchAlerts(db, config);
    }),

  _beads: ([dir = ""]) =>
    inBackground("Beads", async (db, config) => (await import("../workers/beads-sync.ts")).syncBeads(db, config, dir)),
};
