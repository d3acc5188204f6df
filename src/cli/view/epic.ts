import { gapsInCheck, remarksOn } from "../../reporting/report-remarks.ts";
import type { EpicView, StatusDocument } from "../../reporting/status.ts";
import { formatDuration, formatTime } from "../../system/clock.ts";
import { dollars } from "../../system/text.ts";
import { inDependencyOrder } from "../../tasks/graph.ts";
import type { TaskState } from "../../tasks/tasks.ts";
import type { Style } from "../output.ts";
import { bar, cut, fit, type Page, table, widest, widthOf, wrap } from "./page.ts";

type TaskView = EpicView["tasks"][number];

/** On a short screen, the tasks with the lowest `rank` stay visible. */
export const STAGE_STYLES: Record<TaskState, { mark: string; style: Style; rank: number }> = {
  failed: { mark: "✗", style: "red", rank: 0 },
  asking: { mark: "?", style: "yellow", rank: 0 },
  held: { mark: "!", style: "yellow", rank: 0 },
  taken: { mark: "!", style: "yellow", rank: 0 },
  working: { mark: "●", style: "cyan", rank: 1 },
  verifying: { mark: "◐", style: "cyan", rank: 1 },
  queued: { mark: "◕", style: "cyan", rank: 1 },
  ready: { mark: "○", style: "dim", rank: 2 },
  landed: { mark: "✓", style: "green", rank: 3 },
  skipped: { mark: "-", style: "dim", rank: 3 },
};

const STATUS_STYLES: Record<EpicView["status"], Style> = {
  planning: "cyan",
  proposed: "yellow",
  active: "cyan",
  paused: "yellow",
  complete: "green",
  failed: "red",
  cancelled: "dim",
};

const keyOf = (id: string) => id.slice(id.indexOf(".") + 1);

const spanOf = (start: string, end: string | null, now: number) => (end ? Date.parse(end) : now) - Date.parse(start);

/** How long its agents have worked. */
export function timeOf({ attempts }: Pick<TaskView, "attempts">, now: number): string {
  const spans = attempts.map(({ started_at, ended_at }) => spanOf(started_at, ended_at, now));
  return spans.length > 0 ? formatDuration(spans.reduce((a, b) => a + b)) : "";
}

/** Money spent; or, marked with a tilde, what a flat-rate plan covered. */
export function costOf({ cost_usd, flat_rate_usd }: Pick<TaskView, "cost_usd" | "flat_rate_usd">): string {
  if (cost_usd > 0) return dollars(cost_usd);
  return flat_rate_usd > 0 ? `~${dollars(flat_rate_usd)}` : "";
}

const doneOf = (tasks: { status: string }[]) =>
  tasks.filter(({ status }) => status === "complete" || status === "skipped").length;

export const progressOf = (tasks: { status: string }[]) => (tasks.length > 0 ? `${doneOf(tasks)}/${tasks.length}` : "");

function heading(page: Page, epic: EpicView): string[] {
  const { ink, width, now } = page;
  const { tasks, status, beads_id } = epic;
  const name = fit(`${epic.id}${beads_id ? ` (${beads_id})` : ""}`, width);
  const room = width - widthOf(name) - 2;
  const title = room >= 8 ? `${ink("bold", fit(epic.title, room))}  ` : "";
  const shareOf = (wanted: string) => tasks.filter((task) => task.status === wanted).length / tasks.length;
  const progress = bar(page, width < 80 ? 14 : 24, [
    [doneOf(tasks) / tasks.length, "green", "█"],
    [shareOf("failed"), "red", "▓"],
    [shareOf("in_progress"), "cyan", "▒"],
  ]);
  const facts = [
    ink(STATUS_STYLES[status], status),
    progressOf(tasks),
    formatDuration(spanOf(epic.created_at, epic.ended_at, now)),
    `${dollars(epic.cost_usd)}${epic.budget_usd === null ? "" : ` of ${dollars(epic.budget_usd)}`}${epic.cost_estimated ? " (estimated)" : ""}`,
  ].filter(Boolean);
  const line = (parts: string[]) => `${progress}  ${parts.join(ink("dim", " · "))}`;
  const flat = epic.flat_rate_usd > 0 ? [`~${dollars(epic.flat_rate_usd)} flat rate`] : [];
  for (const extra of [...flat, epic.branch]) {
    if (widthOf(line([...facts, extra])) <= width) facts.push(ink("dim", fit(extra, width)));
  }
  return [title + ink("dim", name), cut(line(facts), width)];
}

/** The providers that it has been on, the latest last. */
function providersOf({ attempts, provider }: TaskView, most: number): string {
  const visited = attempts.map((attempt) => attempt.provider).filter((name, index, all) => name !== all[index - 1]);
  return visited.slice(-most).join("→") || (provider ?? "");
}

function taskRows(page: Page, tasks: TaskView[], agents: StatusDocument["agents"]): string[] {
  const { ink, width, now } = page;
  const activities = new Map(agents.map(({ task, activity }) => [task, activity]));
  const doing = ({ id, stage, reason }: TaskView) => {
    const said = (stage === "working" && activities.get(id)) || reason.replace(/^the agent is (working) on \S+$/, "$1");
    const { style, rank } = STAGE_STYLES[stage];
    const text = fit(said || (stage === "ready" ? "pending" : stage), width);
    return rank === 1 ? text : ink(rank === 0 ? style : "dim", text);
  };
  const name = ({ id, stage }: TaskView) =>
    `${ink(STAGE_STYLES[stage].style, STAGE_STYLES[stage].mark)} ${fit(keyOf(id), Math.floor(width / 4.5))}`;
  const narrow = width < 80;
  const names = tasks.map(name);
  // What a task is doing matters more than its title, which gets the room that is left.
  const titleWidth = Math.min(48, width - widest(names) - 68);
  return table(page, "  ", [
    { cells: names },
    { cells: tasks.map(({ beads_id }) => ink("dim", narrow ? "" : fit(beads_id ?? "", Math.floor(width / 7)))) },
    { cells: tasks.map(({ title }) => (titleWidth < 16 ? "" : fit(title, titleWidth))) },
    { cells: tasks.map(({ status }) => (width < 150 ? "" : status.replace("_", " "))) },
    { cells: tasks.map((task) => ink("magenta", fit(providersOf(task, narrow ? 1 : 2), narrow ? 10 : 22))) },
    { cells: tasks.map((task) => timeOf(task, now)), right: true },
    { cells: tasks.map(costOf), right: true },
    { cells: tasks.map(doing) },
  ]);
}

function whereLines({ ink, width }: Page, { remote }: EpicView): string[] {
  if (!remote) return [];
  const { worker, taken, out_of_reach_since: since } = remote;
  if (since)
    return [`  ${ink("yellow", fit(`on ${worker}, out of reach since ${formatTime(Date.parse(since))}`, width - 2))}`];
  return [
    `  ${ink("dim", fit(taken ? `on ${worker}` : `for ${worker === "any" ? "any worker" : worker}, not taken yet`, width - 2))}`,
  ];
}

const MOST_REMARKS = 5;

function remarkLines(page: Page, epic: EpicView): string[] {
  const { ink, width } = page;
  // The notes have the dropped steps.
  const remarks = [...gapsInCheck(epic).filter(({ kind }) => kind === "uncovered"), ...remarksOn(epic)];
  const lines = remarks
    .slice(0, MOST_REMARKS)
    .flatMap(({ kind, text }) => wrap(page, `  ${ink("yellow", `${kind}:`)} `, text));
  const more = `  … and ${remarks.length - MOST_REMARKS} more: hekate report ${epic.id}`;
  return remarks.length > MOST_REMARKS ? [...lines, cut(ink("dim", more), width)] : lines;
}

/** With room for only `mostRows`, the tasks that matter most are shown and the rest are counted. */
export function epicLines(page: Page, epic: EpicView, agents: StatusDocument["agents"], mostRows: number): string[] {
  const { ink, width } = page;
  const tasks = inDependencyOrder(epic.tasks.map((task) => ({ ...task, dependsOn: task.depends_on })));
  const byRank = tasks.toSorted((a, b) => STAGE_STYLES[a.stage].rank - STAGE_STYLES[b.stage].rank);
  const hidden = new Set(tasks.length > mostRows ? byRank.slice(Math.max(0, mostRows - 1)) : []);
  const shown = tasks.filter((task) => !hidden.has(task));
  const counts = [...Map.groupBy(hidden, ({ status }) => status.replace("_", " "))].map(
    ([status, { length }]) => `${length} ${status}`,
  );
  // The "Needs you" section already says why it waits for a person.
  const reason = epic.needs_person || epic.status === "failed" || epic.reason === epic.status ? "" : epic.reason;
  return [
    ...heading(page, epic),
    ...whereLines(page, epic),
    ...(epic.remote?.taken === false && reason
      ? wrap(page, "  ", reason)
      : reason
        ? [`  ${fit(reason, width - 2)}`]
        : []),
    ...taskRows(page, shown, agents),
    ...(hidden.size > 0 ? [cut(ink("dim", `  … and ${counts.join(", ")}`), width)] : []),
    ...epic.unmet.flatMap((text) => wrap(page, `  ${ink("yellow", "unmet:")} `, text)),
    ...remarkLines(page, epic),
    ...epic.notes.flatMap((text) => wrap(page, `  ${ink("dim", "note:")} `, text)),
  ];
}

/** One line for each epic that has ended. */
export function pastLines(page: Page, epics: EpicView[]): string[] {
  const { ink, width, now } = page;
  const ago = ({ ended_at }: EpicView) => (ended_at ? `${formatDuration(now - Date.parse(ended_at))} ago` : "");
  return table(page, "  ", [
    { cells: epics.map(({ id }) => fit(id, width - 32)) },
    { cells: epics.map(({ status }) => ink(STATUS_STYLES[status], status)) },
    { cells: epics.map(({ tasks }) => progressOf(tasks)), right: true },
    { cells: epics.map(costOf), right: true },
    { cells: epics.map((epic) => ink("dim", width < 80 ? "" : ago(epic))), right: true },
    { cells: epics.map(({ title }) => (width < 100 ? "" : fit(title, width))) },
  ]);
}
