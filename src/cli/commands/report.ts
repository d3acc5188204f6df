import { readMetrics, readReport, readStats } from "../../actions/report.ts";
import type { Figure } from "../../reporting/stats.ts";
import { iso } from "../../system/clock.ts";
import { badInput } from "../../system/errors.ts";
import { count } from "../../system/text.ts";
import { epicArgument, readSince, sinceFlag } from "../arguments.ts";
import { command, jsonFlag } from "../command.ts";
import { columns, paint, print, printJson, printStyled } from "../output.ts";
import { pageFor } from "../view/page.ts";
import { reportLines } from "../view/report.ts";

export const reportCommand = command({
  summary: "Show what an epic did, what needs a look and what it cost",
  examples: ["hekate report oauth", "hekate report --markdown > report.md"],
  args: {
    ...epicArgument,
    markdown: { type: "boolean", description: "Print it as Markdown, with no local path" },
    ...jsonFlag,
  },
  async run({ epic, markdown, json }, context) {
    if (markdown && json) throw badInput("--markdown and --json exclude each other", "give one of them");
    const report = await readReport(context, { epic, markdown });
    if (typeof report === "string") return print(report.trimEnd());
    return json ? printJson(report) : printStyled(reportLines(pageFor(process.stdout), report).join("\n"));
  },
});

const SUFFIXES = { seconds: " s", percent: "%", "a day": "" };

function row(label: string, { value, unit, target, met, samples }: Figure, sample: string): string[] {
  const amount = (n: number) => `${Number(n.toFixed(1))}${SUFFIXES[unit]}`;
  const goal = "under" in target ? `< ${amount(target.under)}` : `> ${amount(target.over)}`;
  if (value === null) return [label, paint("dim", "no data"), goal];
  const verdict = met ? paint("green", "met") : paint("red", "missed");
  return [label, paint("bold", amount(value)), goal, verdict, paint("dim", count(samples, sample))];
}

export const statsCommand = command({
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
      ...stats.first_attempt_success.providers.flatMap((own) => {
        const models = stats.first_attempt_success.models.filter(({ provider }) => provider === own.provider);
        const apart = models.length > 1 ? models.map((one) => row(`    ${one.model}`, one, "task")) : [];
        return [row(`  ${own.provider}`, own, "task"), ...apart];
      }),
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

export const metricsCommand = command({
  summary: "Print Prometheus metrics",
  examples: ["hekate metrics", "hekate metrics | promtool check metrics"],
  args: {},
  run: async (_args, context) => print((await readMetrics(context, {})).trimEnd()),
});
