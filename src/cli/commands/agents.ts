import { listAgents } from "../../actions/agents.ts";
import { formatDuration } from "../../system/clock.ts";
import { command, jsonFlag } from "../command.ts";
import { columns, report } from "../output.ts";

export default command({
  summary: "List the agents and other processes at work, and clear away any that have died",
  examples: ["hekate agents", "hekate agents --json"],
  args: { ...jsonFlag },
  async run({ json }, context) {
    const agents = await listAgents(context, {});
    report(json, { agents }, agents.length > 0 ? textOf(agents) : "Nothing is running.");
  },
});

function textOf(agents: Awaited<ReturnType<typeof listAgents>>): string {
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
  const heading = ["TASK", "PROVIDER", "STATE", "PID", "RUNNER", "AGE", "HEARTBEAT", "TOOL", "MEMORY", "WORKTREE"];
  return columns([heading, ...rows]);
}
