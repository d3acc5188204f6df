import {
  costSentence,
  type EpicReport,
  outcomeSentence,
  routeOf,
  sizeOf,
  statusPhrase,
} from "../../reporting/report-data.ts";
import { clip, oneLine } from "../../system/text.ts";
import { costOf, STAGE_STYLES, timeOf } from "./epic.ts";
import { cut, fit, type Page, table, wrap } from "./page.ts";

function taskLines(page: Page, task: EpicReport["tasks"][number]): string[] {
  const { ink, width, now } = page;
  const { mark, style } = STAGE_STYLES[task.stage];
  const name = `${task.key}${task.beads_id ? ` (${task.beads_id})` : ""}`;
  const outcome = task.commit ? `${task.commit.slice(0, 8)} · ${sizeOf(task.files)} · ${task.verified}` : task.reason;
  const effort = [routeOf(task), timeOf(task, now), costOf(task)].filter(Boolean).join(" · ");
  const quiet = (text: string) => (text ? wrap(page, "    ", text).map((line) => ink("dim", line)) : []);
  return [
    cut(`  ${ink(style, mark)} ${ink("bold", fit(name, width))}  ${fit(task.title, width)}`, width),
    ...(task.summary ? wrap(page, "    ", clip(oneLine(task.summary, 2000), 400)) : []),
    ...quiet(outcome),
    ...quiet(effort),
  ];
}

const tokens = (amount: number) => new Intl.NumberFormat("en", { notation: "compact" }).format(amount);

export function reportLines(page: Page, report: EpicReport): string[] {
  const { ink, width } = page;
  const { providers, needs_a_look, checks, beads_id } = report;
  const looks = needs_a_look.flatMap(({ text }) => wrap(page, `  ${ink("yellow", "!")} `, oneLine(text, 1000)));
  const sections = [
    [
      ink("bold", fit(report.title, width)),
      ...wrap(page, "", `${report.id}${beads_id ? ` (${beads_id})` : ""} ${statusPhrase(report)}.`),
      ...wrap(page, "", outcomeSentence(report)),
    ],
    looks.length > 0 ? [ink(["bold", "yellow"], "Needs a look"), ...looks] : [],
    report.tasks.length > 0 ? [ink("bold", "Tasks"), ...report.tasks.flatMap((task) => taskLines(page, task))] : [],
    checks.length > 0 ? [ink("bold", "Check"), ...checks.flatMap((check) => wrap(page, "  ", check))] : [],
    [
      ink("bold", "Cost"),
      ...table(page, "  ", [
        { cells: providers.map(({ name }) => ink("magenta", name)) },
        { cells: providers.map(costOf), right: true },
        { cells: providers.map((own) => `${tokens(own.tokens.input + own.tokens.cached)} in`), right: true },
        { cells: providers.map((own) => `${tokens(own.tokens.output)} out`), right: true },
      ]),
      ...wrap(page, "  ", costSentence(report)),
    ],
  ];
  return sections.filter(({ length }) => length > 0).flatMap((lines, index) => (index > 0 ? ["", ...lines] : lines));
}
