// The status as a person reads it: what needs them, the epics, the providers, and what else there is to know.

import { quotaShare } from "../../alerts/current.ts";
import type { OwnStatus } from "../../reporting/own-status.ts";
import type { StatusDocument } from "../../reporting/status.ts";
import { formatDuration } from "../../system/clock.ts";
import { count, oneLine } from "../../system/text.ts";
import { hasEnded } from "../../tasks/epics.ts";
import { epicLines, pastLines, progressOf } from "./epic.ts";
import { bar, commandLines, cut, fit, type Page, table, wrap } from "./page.ts";

type Alerts = StatusDocument["alerts"];

export const NO_EPIC =
  'No epic yet. Start one with hekate run "add OAuth login", or type "create epic: …" into Claude Code.';

const section = (title: string, lines: string[]) => (lines.length > 0 ? [title, ...lines] : []);

/** Drops an alert that another implies: a provider that is out is also low, and a task's failure ends its epic. */
export function distinct(alerts: Alerts): Alerts {
  const repeats = ({ kind, provider, epic }: Alerts[number], other: Alerts[number]) =>
    (kind === "quota_warning" && other.kind === "provider_out" && other.provider === provider) ||
    (kind === "epic_finished" && other.kind === "task_failed" && other.epic === epic);
  return alerts.filter((alert) => !alerts.some((other) => repeats(alert, other)));
}

function alertLines(page: Page, alerts: Alerts, most: number): string[] {
  const lines = alerts.slice(0, most).flatMap(({ kind, message, command, needs_person }) => {
    const good = kind === "epic_finished" && !needs_person;
    const mark = good ? page.ink("green", "✓") : page.ink("yellow", kind === "task_asking" ? "?" : "!");
    const said = oneLine(message, most === Infinity ? 1200 : 2 * page.width - 20);
    return [...wrap(page, `  ${mark} `, said), ...(command ? commandLines(page, "    ", command) : [])];
  });
  return alerts.length > most ? [...lines, page.ink("dim", `  … and ${alerts.length - most} more`)] : lines;
}

/** A refused key or an empty account also has a retry time, but waiting does not fix it. */
export const recoversWithTime = (state: string) => state !== "bad_key" && state !== "no_credit";

function providerLines(page: Page, providers: StatusDocument["providers"]): string[] {
  const { ink, width, now } = page;
  type Provider = (typeof providers)[number];
  const quotaBar = ({ used, limit }: Provider) => {
    if (used === null || !limit) return "";
    const full = used / limit;
    return bar(page, width < 80 ? 6 : 12, [[full, full >= 1 ? "red" : full > 0.8 ? "yellow" : "green", "█"]]);
  };
  const amount = ({ used, limit, unit }: Provider) => {
    if (used === null || !limit || !unit) return "";
    if (width < 80 || unit === "percent") return `${Math.round((100 * used) / limit)}%`;
    return quotaShare(used, limit, unit);
  };
  const reset = ({ resets_at, state }: Provider) => {
    if (!resets_at || !recoversWithTime(state)) return "";
    const left = Date.parse(resets_at) - now;
    // Ticking seconds would distract.
    const time = formatDuration(left > 120_000 ? Math.round(left / 60_000) * 60_000 : left);
    return `${state === "ready" || state === "exhausted" ? "resets" : "retry"} in ${time}`;
  };
  return table(page, "  ", [
    { cells: providers.map(({ name }) => ink("magenta", fit(name, width < 80 ? 10 : 20))) },
    { cells: providers.map(({ running, slots }) => `${running}/${slots}${width < 80 ? "" : " agents"}`), right: true },
    { cells: providers.map(({ state }) => ink(state === "ready" ? "green" : "red", state.replace("_", " "))) },
    { cells: providers.map(quotaBar) },
    { cells: providers.map(amount) },
    { cells: providers.map((provider) => ink("dim", reset(provider))) },
  ]);
}

function workerLines(page: Page, workers: StatusDocument["remote_workers"]): string[] {
  return table(page, "  ", [
    { cells: workers.map(({ name }) => fit(name, 20)) },
    { cells: workers.map(({ checks }) => count(checks, "check")), right: true },
    { cells: workers.map(({ epics }) => count(epics, "epic")), right: true },
    { cells: workers.map(({ version }) => (version ? page.ink("yellow", fit(`runs Hekate ${version}`, 30)) : "")) },
  ]);
}

/** Less the epics that are shown already, as this machine's own. */
function machineLines(page: Page, { machines, epics: own }: StatusDocument): string[] {
  const open = machines.flatMap(({ host, epics, agents }) =>
    epics
      .filter(
        ({ id, status }) =>
          !["complete", "failed", "cancelled"].includes(status) && !own.some((epic) => epic.id === id),
      )
      .map((epic) => ({ ...epic, host, agents: agents.filter(({ task }) => task.startsWith(`${epic.id}.`)).length })),
  );
  return table(page, "  ", [
    { cells: open.map(({ host }) => fit(host, 16)) },
    { cells: open.map(({ id }) => fit(id, page.width - 36)) },
    { cells: open.map(({ status }) => status) },
    { cells: open.map(({ tasks }) => progressOf(tasks)), right: true },
    { cells: open.map(({ agents }) => (agents > 0 ? count(agents, "agent") : "")) },
  ]);
}

function elsewhereLines(page: Page, { open, waiting } = { open: 0, waiting: 0 }): string[] {
  const needing = waiting > 0 ? `, ${waiting} waiting for you` : "";
  return open > 0
    ? wrap(page, "", `${count(open, "open epic")} in other repositories${needing}: hekate status --all`)
    : [];
}

/** Never more than `height` lines. The open epics are shown in full; with none, the one that ended last. */
export function statusLines(page: Page, status: OwnStatus, height = Infinity): string[] {
  const { ink } = page;
  const ended = status.epics.filter(hasEnded).sort((a, b) => (b.ended_at ?? "").localeCompare(a.ended_at ?? ""));
  const open = status.epics.filter((epic) => !hasEnded(epic));
  const full = open.length > 0 ? open : ended.splice(0, 1);
  const alerts = distinct(status.alerts);
  const urgent = alerts.filter(({ needs_person }) => needs_person);
  // A finished epic has a command to type, so it is the last to be left out.
  const other = alerts
    .filter(({ needs_person }) => !needs_person)
    .sort((a, b) => Number(!a.command) - Number(!b.command));

  const draw = (taskRows: number, extras: number) =>
    [
      section(ink(["bold", "yellow"], "Needs you"), alertLines(page, urgent, Math.max(2, extras))),
      status.epics.length === 0 ? wrap(page, "", NO_EPIC) : [],
      ...full.map((epic) => epicLines(page, epic, status.agents, taskRows)),
      section(ink("bold", "Providers"), providerLines(page, status.providers)),
      section(ink("bold", "Alerts"), alertLines(page, other, Math.max(1, extras))),
      section(ink("bold", "Remote workers"), workerLines(page, status.remote_workers).slice(0, extras)),
      section(ink("bold", "Other machines"), machineLines(page, status).slice(0, extras)),
      section(ink("bold", "Earlier"), pastLines(page, ended.slice(0, extras))),
      elsewhereLines(page, status.elsewhere),
    ]
      .filter(({ length }) => length > 0)
      .flatMap((lines, index) => (index > 0 ? ["", ...lines] : lines));

  if (height === Infinity) return draw(Infinity, Infinity);
  const whole = draw(height, Infinity);
  if (whole.length <= height) return whole;
  // Earlier epics are dropped first, and then the tasks that matter least.
  const spare = height - draw(1, 0).length;
  const lines = draw(1 + Math.max(0, Math.floor(spare / Math.max(1, full.length))), 0);
  return lines.slice(0, height).map((line) => cut(line, page.width));
}
