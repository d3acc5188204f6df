import { type Home, openHome } from "../../actions/context.ts";
import { hasCrashed, type ReapReason, reapReasonOf } from "../../recovery/liveness.ts";
import { processTreeOf } from "../../recovery/reap.ts";
import { agentView } from "../../reporting/status.ts";
import { reconcile } from "../../scheduler/reconcile.ts";
import { formatDuration, iso } from "../../system/clock.ts";
import { processesIn } from "../../system/processes.ts";
import { nextWake } from "../../tasks/epics.ts";
import { allWorkers, type Worker } from "../../tasks/workers.ts";
import { command, jsonFlag } from "../command.ts";
import { columns, report } from "../output.ts";

export default command({
  summary: "List the agents and other processes at work, and clear away any that have died",
  examples: ["hekate agents", "hekate agents --json"],
  args: { ...jsonFlag },
  async run({ json }) {
    const home = openHome();
    const { db } = home;
    // Described first, while their processes and worktrees can still be seen.
    const before = allWorkers(db).flatMap((worker) => {
      const reapReason = reapReasonOf(db, worker);
      return hasCrashed(reapReason) ? describe(home, worker, reapReason) : [];
    });
    await reconcile(db, home.config);
    const live = allWorkers(db).map((worker) => describe(home, worker, undefined));
    const agents = [...before.filter(({ id }) => !live.some((other) => other.id === id)), ...live];
    report(json, { agents }, agents.length > 0 ? textOf(agents) : "Nothing is running.");
  },
});

function describe({ db, config }: Home, worker: Worker, reapReason: ReapReason | undefined) {
  const silent = worker.agent && !worker.tool && Date.now() - (worker.activeAt ?? Infinity) > config.agents.stall / 2;
  return {
    id: worker.id,
    role: worker.role,
    epic: worker.epicId,
    ...agentView(db, worker),
    state:
      reapReason === "dead"
        ? "dead"
        : reapReason || silent
          ? "stalled"
          : worker.role === "sleeper"
            ? "sleeping"
            : "running",
    reaped: reapReason !== undefined,
    started_at: iso(worker.claimedAt),
    wakes_at: worker.role === "sleeper" ? iso(nextWake(db)) : null,
    memory_bytes: processesIn(processTreeOf(worker)).reduce((sum, { memoryBytes }) => sum + memoryBytes, 0),
  };
}

function textOf(agents: ReturnType<typeof describe>[]): string {
  const since = (time: string) => formatDuration(Date.now() - Date.parse(time));
  const rows = agents.map((each) => [
    each.task ?? [each.role, each.epic].filter(Boolean).join(" of "),
    each.provider ?? "-",
    each.wakes_at ? `until ${each.wakes_at}` : each.reaped ? `${each.state}, reaped` : each.state,
    String(each.pid ?? "-"),
    String(each.runner_pid ?? "-"),
    since(each.started_at),
    `${since(each.heartbeat_at)} ago`,
    each.tool ?? "-",
    `${Math.round(each.memory_bytes / 2 ** 20)} MB`,
    each.worktree ?? "-",
  ]);
  return columns([
    ["TASK", "PROVIDER", "STATE", "PID", "RUNNER", "AGE", "HEARTBEAT", "TOOL", "MEMORY", "WORKTREE"],
    ...rows,
  ]);
}
