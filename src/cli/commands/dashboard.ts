import type { Config } from "../../config/config.ts";
import { paths } from "../../config/paths.ts";
import { refreshOpenCopies } from "../../remote-epics/refresh.ts";
import type { Db } from "../../store/database.ts";
import { openUntilExit } from "../../store/database.ts";
import { logError } from "../../store/error-log.ts";
import { SECOND } from "../../system/clock.ts";
import { badInput } from "../../system/errors.ts";
import { once } from "../../system/once.ts";
import { oneLine } from "../../system/text.ts";
import { openGrants } from "../../tasks/grants.ts";
import { command, jsonFlag } from "../command.ts";
import { reloading } from "../context.ts";
import { narrate, report } from "../output.ts";

export default command({
  summary: "Watch, review and steer epics in the browser",
  examples: ["hekate dashboard", "hekate dashboard --port 7788"],
  args: {
    port: { type: "string", valueHint: "N", description: "Listen on this port of 127.0.0.1; by default a free one" },
    "read-only": { type: "boolean", description: "Offer no address that can act" },
    ...jsonFlag,
  },
  async run(args, context) {
    const port = readPort(args.port ?? "0");
    // `hekate --help` loads every command, and has no use for a server.
    const [{ serveDashboard }, { loadPage }] = await Promise.all([
      import("../../dashboard/server.ts"),
      import("../../dashboard/page.ts"),
    ]);
    const { db, actor } = context;
    const config = reloading(context.config);
    db.run("PRAGMA query_only = ON");
    const writable = once(openUntilExit);
    // The page names epics in full, so no action depends on where the dashboard was started.
    const acting = () => ({ db: writable(), config: config(), cwd: paths.stateDir(), actor });

    const stopped = new Promise((stop) => process.once("SIGINT", stop).once("SIGTERM", stop));
    const sources = { db, config, page: await loadPage() };
    using dashboard = serveDashboard(sources, port, args["read-only"] ? undefined : acting);
    using _copies = keepCopiesFresh(db, writable, config);
    const { url, control, metrics } = dashboard;
    report(args.json, { url, control_url: control, metrics_url: metrics }, url);
    if (control) narrate.log(`That address only reads. To answer, approve and merge as well, open\n${control}`);
    narrate.log("Ctrl-C stops the dashboard, and no epic.");
    await stopped;
  },
});

function readPort(typed: string): number {
  if (/^\d{1,5}$/.test(typed) && Number(typed) <= 65535) return Number(typed);
  throw badInput(`--port ${oneLine(typed, 40)} is no port`, "give a number up to 65535, as in --port 7788");
}

/** The page reads copies of the epics that run on other machines. With none of those, nothing is written. */
function keepCopiesFresh(db: Db, writable: () => Db, config: () => Config): Disposable {
  let busy = false;
  const timer = setInterval(async () => {
    if (busy) return;
    busy = true;
    try {
      if (openGrants(db).length > 0) await refreshOpenCopies(writable(), config());
    } catch (error) {
      logError("the dashboard", error);
    }
    busy = false;
  }, SECOND);
  return { [Symbol.dispose]: () => clearInterval(timer) };
}
