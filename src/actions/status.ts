import * as v from "valibot";
import { dispatchAlerts, pollAlerts } from "../alerts/dispatch.ts";
import { repositoryAround } from "../git/repository.ts";
import { syncShared } from "../redis/sync.ts";
import { refreshOpenCopies, refreshWorkers } from "../remote-epics/refresh.ts";
import { statusOfRepository, withShortCommands } from "../reporting/own-status.ts";
import { epicView, recentEpics, statusDocument } from "../reporting/status.ts";
import { reconcile } from "../scheduler/reconcile.ts";
import { waitUntil } from "../system/clock.ts";
import { timing } from "../system/timing.ts";
import { getEpic } from "../tasks/epics.ts";
import { withShortIds } from "../tasks/short-ids.ts";
import { action, type Context, option, optionalText } from "./action.ts";
import { findEpic, reconcileAndFindEpic } from "./resolve-id.ts";
import { STATUS_INTERVAL_MS } from "./wait.ts";

/** `forPerson`: inside a repository only its own epics, and commands with short ids. */
const statusInput = { epic: optionalText, all: option, forPerson: option };

async function hearFromOthers({ db, config }: Context, maxAgeMs: number): Promise<void> {
  await Promise.all([
    syncShared(db, config.redis.url, maxAgeMs).then(() => refreshWorkers(db, config)),
    refreshOpenCopies(db, config),
  ]);
}

async function statusReader(context: Context, input: { epic?: string | undefined; all: boolean; forPerson: boolean }) {
  const { db, config } = context;
  await reconcile(db, config);
  await hearFromOthers(context, 250);
  dispatchAlerts(db, config);
  const id = input.epic ? (await findEpic(context, input.epic)).id : undefined;
  const here = input.forPerson && !id && !input.all ? await repositoryAround(context.cwd) : undefined;
  const read = db.transaction(() => {
    const epics = id ? [getEpic(db, id)] : recentEpics(db, input.all);
    const status = here ? statusOfRepository(db, config, here.gitDir) : statusDocument(db, config, epics);
    return input.forPerson ? withShortCommands(db, context.cwd, status) : status;
  });
  return { id, read };
}

/** For a text that tells a person what to type next. */
export const shortenIds = action({
  input: { text: v.string() },
  agents: "allowed",
  run: ({ db, cwd }, { text }) => withShortIds(db, cwd, text),
});

export const readStatus = action({
  input: statusInput,
  agents: "allowed",
  run: async (context, input) => (await statusReader(context, input)).read(),
});

/** Calls `onStatus` until the named epic has ended and been cleaned up. Without an epic it never returns. */
export const watchStatus = action({
  input: statusInput,
  agents: "allowed",
  async run(context, input) {
    const { db, config } = context;
    const { id, read } = await statusReader(context, input);
    using _alerts = pollAlerts(db, config);
    const sendStatus = () => {
      const isLast = id !== undefined && getEpic(db, id).tidy;
      context.onStatus?.(read());
      return isLast;
    };
    while (!(await waitUntil(sendStatus, timing().heartbeat, STATUS_INTERVAL_MS))) {
      await reconcile(db, config);
      await hearFromOthers(context, timing().heartbeat);
    }
  },
});

export const readEpic = action({
  input: { epic: optionalText },
  agents: "allowed",
  run: async (context, { epic }) => epicView(context.db, await reconcileAndFindEpic(context, epic)),
});
