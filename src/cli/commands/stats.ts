import { readStats } from "../../actions/report.ts";
import type { Figure } from "../../reporting/stats.ts";
import { iso } from "../../system/clock.ts";
import { count } from "../../system/text.ts";
import { readSince, sinceFlag } from "../arguments.ts";
import { command, jsonFlag } from "../command.ts";
import { columns, paint, print, printJson, printStyled } from "../output.ts";

const SUFFIXES = { seconds: " s", percent: "%", "a day": "" };

function row(label: string, { value, unit, target, met, samples }: Figure, sample: string): string[] {
  const amount = (n: number) => `${Number(n.toFixed(1))}${SUFFIXES[unit]}`;
  const goal = "under" in target ? `< ${amount(target.under)}` : `> ${amount(target.over)}`;
  if (value === null) return [label, paint("dim", "no data"), goal];
  const verdict = met ? paint("green", "met") : paint("red", "missed");
  return [label, paint("bold", amount(value)), goal, verdict, paint("dim", count(samples, sample))];
}

export default command({
  summary: "Show speed and success rates from your own history, beside their targets",
  examples: ["hekate stats", "hekate stats --since 7d --json"],
  args: { ...sinceFlag, ...jsonFlag },
  async run(args, context) {
    const since = readSince(args.since);
    const stats = await readStats(context, { since });
    if (args.json) return printJson({ schema: 1, since: iso(since), ...stats });
    const rows = [
      ["Figure", "Yours", "Target", "", "From"].map((head) => paint("dim", head)),
      row("Planning time", stats.planning_time, "plan"),
      row("Spawn time", stats.spawn_time, "agent"),
      row("First-attempt success", stats.first_attempt_success, "task"),
      ...stats.first_attempt_success.providers.map((own) => row(`  ${own.provider}`, own, "task")),
      row("Task failure rate", stats.task_failure_rate, "task"),
      row("Lessons used a day", stats.lessons_used, "day"),
      row("Verification wait saved", stats.verification_wait_saved, "result"),
    ];
    printStyled(columns(rows));
    if (Object.values(stats).every(({ value }) => value === null)) {
      print(since ? `\nNo data in the last ${args.since}.` : '\nNo data yet. Start an epic with hekate run "…".');
    }
  },
});
