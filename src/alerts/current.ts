// The alerts that apply now. They are derived from the state alone, so each clears itself when its cause is gone.

import type { Config } from "../config/config.ts";
import { paths } from "../config/paths.ts";
import type { Provider } from "../config/providers.ts";
import { availabilityOf, describeProviderError, needsPerson } from "../providers/availability.ts";
import { healthOf } from "../providers/health.ts";
import { spentBudget } from "../providers/usage.ts";
import { orphanedEpics } from "../recovery/orphaned-worktrees.ts";
import { lastFailure } from "../redis/sync.ts";
import type { Db } from "../store/database.ts";
import { hasEventSince } from "../store/events.ts";
import { DAY, formatTime, iso } from "../system/clock.ts";
import { digest } from "../system/ids.ts";
import { dollars, listSome } from "../system/text.ts";
import { type Epic, epicsNotCleanedUp, getEpic, hasEnded, latestEndedEpics } from "../tasks/epics.ts";
import { openGrants, outOfReach } from "../tasks/grants.ts";
import { getTask, isDone, type Task, tasksIn } from "../tasks/tasks.ts";

type AlertKind =
  | "quota_warning"
  | "provider_out"
  | "redis_away"
  | "worker_away"
  | "database_lost"
  | "task_failed"
  | "task_asking"
  | "task_held"
  | "budget_reached"
  | "epic_waiting"
  | "epic_finished";

export type Alert = {
  /** Stays the same for as long as the cause does. */
  key: string;
  kind: AlertKind;
  message: string;
  /** What to type next. */
  command: string | null;
  needs_person: boolean;
  epic?: string;
  task?: string;
  provider?: string;
  /** When it ends by itself. */
  until?: string | null;
  /** Of a quota warning, in the quota's own unit. */
  remaining?: number;
  threshold?: number;
  limit?: number;
  unit?: string;
};

/** How long an epic that nobody has merged or retried stays among the alerts. */
const FINISHED_FOR = DAY;

const TOO_MANY_REFUSALS = 6;

/** Such as "12 of 100 prompts". */
export function quotaShare(amount: number, limit: number, unit: string): string {
  if (unit === "usd") return `${dollars(amount)} of ${dollars(limit)}`;
  return unit === "percent" ? `${amount}% of its quota` : `${Math.round(amount)} of ${limit} ${unit}`;
}

function providerAlerts(db: Db, config: Config, provider: Provider): Alert[] {
  const { name } = provider;
  const { error, quota } = availabilityOf(db, provider);
  const alerts: Alert[] = [];
  // Throttling passes in seconds, and needs nobody. What goes on and on is a refusal that Hekate does not know.
  const keepsComing = error?.kind === "throttled" && (healthOf(db, name)?.failures ?? 0) >= TOO_MANY_REFUSALS;
  if (error && (error.kind !== "throttled" || keepsComing)) {
    const person = needsPerson(error.kind) || keepsComing;
    alerts.push({
      key: `provider_out:${name}:${error.kind}`,
      kind: "provider_out",
      message: keepsComing ? `${name} keeps refusing (${error.reason})` : describeProviderError(name, error),
      command: person ? "hekate providers --test" : null,
      needs_person: person,
      provider: name,
      until: iso(error.until),
    });
  }
  if (!quota) return alerts;
  const { limit, unit, resetsAt } = quota;
  const exact = (amount: number) => Number(amount.toFixed(6));
  const remaining = exact(Math.max(0, limit - quota.used));
  const threshold = exact(limit * config.alerts.quota);
  if (remaining < threshold) {
    alerts.push({
      key: `quota_warning:${name}:${unit}`,
      kind: "quota_warning",
      message: `${name} has ${quotaShare(remaining, limit, unit)} left${resetsAt ? ` until ${formatTime(resetsAt)}` : ""}`,
      command: null,
      needs_person: false,
      provider: name,
      until: iso(resetsAt),
      remaining,
      threshold,
      limit,
      unit,
    });
  }
  return alerts;
}

function taskAlert({ id, epicId, state, reason, endedAt, beadsId, byBeads }: Task): Alert {
  const about = { key: `${state}:${id}:${endedAt ?? digest(reason)}`, needs_person: true, epic: epicId, task: id };
  if (state === "failed")
    return { kind: "task_failed", message: `${id} failed: ${reason}`, command: `hekate retry ${id}`, ...about };
  if (byBeads)
    return { kind: "task_asking", message: `${id} waits for ${reason}`, command: `bd show ${beadsId}`, ...about };
  if (state === "asking")
    return { kind: "task_asking", message: `${id} ${reason}`, command: `hekate tell ${id} "…"`, ...about };
  return { kind: "task_held", message: `${id} is ${reason}`, command: `hekate approve ${id}`, ...about };
}

/** `explained` says that one of its tasks has an alert that gives the cause. */
function epicAlert(db: Db, epic: Epic, explained: boolean): Alert | undefined {
  const { id, status, reason, endedAt, branch } = epic;
  const alert = (kind: AlertKind, message: string, command: string): Alert => ({
    key: `${kind}:${id}:${status}:${endedAt ?? [epic.budget, epic.flatRateBudget]}`,
    kind,
    message: `${id} ${message}`,
    command,
    needs_person: status !== "complete",
    epic: id,
    ...(endedAt !== null && { until: iso(endedAt + FINISHED_FOR) }),
  });
  if (status === "complete") return alert("epic_finished", `is complete, on ${branch}`, `hekate merge ${id}`);
  if (status === "failed")
    return alert("epic_finished", explained ? "failed" : `failed: ${reason}`, `hekate retry ${id}`);
  if (status === "planning" && epic.question) {
    const asking = alert("epic_waiting", `waits for you. Its planner asks: ${epic.question}`, `hekate tell ${id} "…"`);
    return { ...asking, key: `${asking.key}:${digest(epic.answers + epic.question)}` };
  }
  if (status === "proposed") return alert("epic_waiting", "is planned, and waits for approval", `hekate approve ${id}`);
  // With no reason, the user paused it.
  if (status === "paused" && !reason) return undefined;
  const spent = status === "paused" && spentBudget(db, id);
  if (spent) return alert("budget_reached", `is paused: ${reason}`, `hekate resume ${id} ${spent.flag} USD`);
  if (status === "paused") return alert("epic_waiting", `is paused: ${reason}`, `hekate resume ${id}`);
  if (!epic.stuck || explained) return undefined;
  const open = tasksIn(db, id, ["ready", "taken"]);
  // A task that waits for its dependencies is not the cause, and one that has not begun may wait for one that has.
  const unblocked = open.filter(({ dependsOn }) => dependsOn.every((other) => isDone(getTask(db, other))));
  const cause = unblocked.find(({ base }) => base !== null) ?? unblocked[0] ?? open[0];
  const why = cause ? `${cause.key}: ${cause.reason}` : reason;
  return alert("epic_waiting", `cannot go on by itself; ${why}`, `hekate retry ${cause?.id ?? id}`);
}

/** Those that are open, and the last few that ended and that the user has not dealt with. */
function epicsToWatch(db: Db): Epic[] {
  const ended = latestEndedEpics(db, Date.now() - FINISHED_FOR).filter(
    ({ id, status, endedAt }) => status !== "cancelled" && !hasEventSince(db, "epic_merged", { epic: id }, endedAt),
  );
  return [...epicsNotCleanedUp(db).filter(({ endedAt }) => endedAt === null), ...ended];
}

function redisAlerts(db: Db, config: Config): Alert[] {
  const failure = config.redis.url && lastFailure(db, config.redis.url);
  if (!failure) return [];
  const message = `Redis is away: ${failure}`;
  return [{ key: "redis_away", kind: "redis_away", message, command: null, needs_person: false }];
}

function ownerAlerts(db: Db): Alert[] {
  return openGrants(db).flatMap((grant) => {
    const epic = getEpic(db, grant.epicId);
    if (!grant.failure || hasEnded(epic)) return [];
    const message = `${epic.id} ${outOfReach(epic.owner, grant)}. What is shown of it is what was last heard`;
    return {
      key: `worker_away:${epic.id}`,
      kind: "worker_away",
      message,
      command: null,
      needs_person: false,
      epic: epic.id,
    };
  });
}

function databaseAlerts(db: Db): Alert[] {
  const lost = orphanedEpics(db);
  if (lost.length === 0) return [];
  const message = `The database was deleted or emptied: it no longer has ${listSome(lost)}, whose worktrees are in ${paths.worktrees()}. What landed is on the branches hekate/*`;
  return [{ key: `database_lost:${lost}`, kind: "database_lost", message, command: "hekate reap", needs_person: true }];
}

/** What needs a person comes first. */
export function currentAlerts(db: Db, config: Config): Alert[] {
  const ofEpics = epicsToWatch(db).flatMap((epic) => {
    const tasks = tasksIn(db, epic.id, ["failed", "asking", "held"]).map(taskAlert);
    return [...tasks, epicAlert(db, epic, tasks.length > 0) ?? []].flat();
  });
  const ofProviders = config.providers.flatMap((provider) => providerAlerts(db, config, provider));
  return [...databaseAlerts(db), ...redisAlerts(db, config), ...ownerAlerts(db), ...ofProviders, ...ofEpics].sort(
    (a, b) => Number(b.needs_person) - Number(a.needs_person),
  );
}
