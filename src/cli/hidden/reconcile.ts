import { dispatchAlerts } from "../../alerts/dispatch.ts";
import { pruneHourly } from "../../recovery/prune.ts";
import { reconcile } from "../../scheduler/reconcile.ts";
import { logError } from "../../store/error-log.ts";
import { command } from "../command.ts";
import { openForBackground } from "../context.ts";

export default command({
  summary: "Reconcile, knowing that this worker has exited",
  examples: [],
  args: { ended: { type: "positional", required: false } },
  async run({ ended }) {
    const { db, config } = openForBackground("reconcile");
    await reconcile(db, config, ended).catch((error) => {
      logError("reconcile", error);
      throw error;
    });
    dispatchAlerts(db, config);
    try {
      pruneHourly(db, config);
    } catch (error) {
      // A failure here must not have the worker's parent reconcile again.
      logError("pruning", error);
    }
  },
});
