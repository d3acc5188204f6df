import { sendBacklog } from "../../alerts/event-webhook.ts";
import { notifyAll } from "../../alerts/notify-command.ts";
import { pruneHourly } from "../../recovery/prune.ts";
import { logError } from "../../store/error-log.ts";
import { command } from "../command.ts";
import { openForBackground } from "../context.ts";

export default command({
  summary: "Deliver the events and alerts that wait",
  examples: [],
  args: {},
  async run() {
    const { db, config } = openForBackground("sender");
    const { url } = config.events;
    const results = await Promise.allSettled([url && sendBacklog(db, url), notifyAll(db, config)]);
    for (const result of results) if (result.status === "rejected") logError("sender", result.reason);
    // Sessions record their tool calls whether or not any epic ever runs.
    pruneHourly(db, config);
  },
});
