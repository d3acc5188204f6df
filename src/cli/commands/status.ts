import { openReconciled } from "../../actions/context.ts";
import { findEpic } from "../../actions/resolve-id.ts";
import { dispatchAlerts, pollAlerts } from "../../alerts/dispatch.ts";
import { syncShared } from "../../redis/sync.ts";
import { recentEpics, statusDocument } from "../../reporting/status.ts";
import { reconcile } from "../../scheduler/reconcile.ts";
import { waitUntil } from "../../system/clock.ts";
import { badInput, EXIT } from "../../system/errors.ts";
import { TIMING } from "../../system/timing.ts";
import { getEpic } from "../../tasks/epics.ts";
import { command, jsonFlag } from "../command.ts";
import { printJson, printStyled } from "../output.ts";
import { liveView, REDRAW_MS } from "../view/live.ts";
import { pageFor } from "../view/page.ts";
import { statusLines } from "../view/status.ts";

export default command({
  summary: "Show what needs you, the epics and their tasks, and the providers",
  examples: ["hekate status", "hekate status --watch", "hekate status oauth --json"],
  args: {
    epic: { type: "positional", required: false, description: "Show only this epic" },
    watch: { type: "boolean", alias: "w", description: "Keep it up to date, until Ctrl-C or the named epic's end" },
    all: { type: "boolean", description: "List every epic, and not only the open ones and the last ten" },
    ...jsonFlag,
  },
  async run(args) {
    if (args.watch && args.json) {
      throw badInput("--watch and --json exclude each other", "hekate events --follow prints each change as JSON");
    }
    const { db, config } = await openReconciled();
    await syncShared(db, config.redis.url, 250);
    dispatchAlerts(db, config);
    const id = args.epic ? (await findEpic(db, args.epic)).id : undefined;
    const look = db.transaction(() =>
      statusDocument(db, config, id ? [getEpic(db, id)] : recentEpics(db, args.all ?? false)),
    );
    if (args.json) return printJson(look());
    if (!args.watch) return printStyled(statusLines(pageFor(process.stdout), look()).join("\n"));

    process.once("SIGINT", () => process.exit(EXIT.done));
    using _alerts = pollAlerts(db, config);
    const view = liveView(process.stdout);
    const shownToItsEnd = () => {
      const over = id !== undefined && getEpic(db, id).tidy;
      view.show(look());
      return over;
    };
    while (!(await waitUntil(shownToItsEnd, TIMING.heartbeat, REDRAW_MS))) {
      await reconcile(db, config);
      await syncShared(db, config.redis.url, TIMING.heartbeat);
    }
  },
});
