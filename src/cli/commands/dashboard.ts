import { type Config, loadConfig } from "../../config/config.ts";
import { badInput } from "../../system/errors.ts";
import { oneLine } from "../../system/text.ts";
import { command, jsonFlag } from "../command.ts";
import { narrate, report } from "../output.ts";

export default command({
  summary: "Watch epics in the browser, on a page that only reads",
  examples: ["hekate dashboard", "hekate dashboard --port 7788"],
  args: {
    port: { type: "string", valueHint: "N", description: "Listen on this port of 127.0.0.1; by default a free one" },
    ...jsonFlag,
  },
  async run(args, context) {
    const port = readPort(args.port ?? "0");
    // `hekate --help` loads every command, and has no use for a server.
    const [{ serveDashboard }, { loadPage }] = await Promise.all([
      import("../../dashboard/server.ts"),
      import("../../dashboard/page.ts"),
    ]);
    const { db, config } = context;
    db.run("PRAGMA query_only = ON");

    const stopped = new Promise((stop) => process.once("SIGINT", stop).once("SIGTERM", stop));
    using dashboard = serveDashboard({ db, config: reloading(config), page: await loadPage() }, port);
    report(args.json, { url: dashboard.url, metrics_url: dashboard.metrics }, dashboard.url);
    narrate.log("Open that address in a browser. Ctrl-C stops the dashboard, and no epic.");
    await stopped;
  },
});

function readPort(typed: string): number {
  if (/^\d{1,5}$/.test(typed) && Number(typed) <= 65535) return Number(typed);
  throw badInput(`--port ${oneLine(typed, 40)} is no port`, "give a number up to 65535, as in --port 7788");
}

/** Returns the current config, or the last valid one while the file has an error. */
function reloading(first: Config): () => Config {
  let config = first;
  return () => {
    try {
      config = loadConfig();
    } catch {
      // Other commands report the error. The dashboard must keep working when something is wrong.
    }
    return config;
  };
}
