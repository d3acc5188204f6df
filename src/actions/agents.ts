import { hasCrashed, type ReapReason, reapReasonOf } from "../recovery/liveness.ts";
import { processTreeOf } from "../recovery/reap.ts";
import { agentView } from "../reporting/status.ts";
import { reconcile } from "../scheduler/reconcile.ts";
import { iso } from "../system/clock.ts";
import { processesIn } from "../system/processes.ts";
import { nextWake } from "../tasks/epics.ts";
import { allWorkers, type Worker } from "../tasks/workers.ts";
import { action, type Context } from "./action.ts";

/** The live workers, and the crashed ones that this call has just reaped. */
export const listAgents = action({
  input: {},
  agents: "allowed",
  async run(context) {
    const { db } = context;
    // Described first, while their processes and worktrees can still be seen.
    const before = allWorkers(db).flatMap((worker) => {
      const reapReason = reapReasonOf(db, worker);
      return hasCrashed(reapReason) ? describe(context, worker, reapReason) : [];
    });
    await reconcile(db, context.config);
    const live = allWorkers(db).map((worker) => describe(context, worker, undefined));
    return [...before.filter(({ id }) => !live.some((other) => other.id === id)), ...live];
  },
});

function describe({ db, config }: Context, worker: Worker, reapReason: ReapReason | undefined) {
  const silent = worker.agent && !worker.tool && Date.now() - (worker.activeAt ?? Infinity) > config.agents.stall / 2;
  const liveState = worker.role === "sleeper" ? "sleeping" : "running";
  return {
    id: worker.id,
    role: worker.role,
    epic: worker.epicId,
    ...agentView(db, worker),
    state: reapReason === "dead" ? "dead" : reapReason || silent ? "stalled" : liveState,
    reaped: reapReason !== undefined,
    started_at: iso(worker.claimedAt),
    wakes_at: worker.role === "sleeper" ? iso(nextWake(db)) : null,
    memory_bytes: processesIn(processTreeOf(worker)).reduce((sum, { memoryBytes }) => sum + memoryBytes, 0),
  };
}
