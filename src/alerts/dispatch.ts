// Raises each alert once, clears it, and has alerts and events delivered. Any running process may do this.

import type { Config } from "../config/config.ts";
import { healthOf } from "../providers/health.ts";
import { deleteAlert, isStale, type RaisedAlert, raisedAlerts, saveAlert } from "../store/alerts.ts";
import { type Db, transaction } from "../store/database.ts";
import { logError } from "../store/error-log.ts";
import { recordEvent } from "../store/events.ts";
import { claimBacklog, openOutbox, startSender } from "../store/outbox.ts";
import { iso, SECOND } from "../system/clock.ts";
import { environment } from "../system/environment.ts";
import { redact, redactedJson } from "../system/redact.ts";
import { timing } from "../system/timing.ts";
import { getEpic } from "../tasks/epics.ts";
import { hasNotice } from "../tasks/session-notices.ts";
import { type Alert, currentAlerts } from "./current.ts";
import { desktopNotifier } from "./desktop.ts";
import { hasNotifications, queueNotification } from "./notify-command.ts";

/** How long a polling process waits before it tries a failing event server again. */
const RETRY_MS = 15 * SECOND;

/** A provider's alert may be missing from `currentAlerts` although its cause remains. */
function mayStillHold(db: Db, config: Config, raised: RaisedAlert): boolean {
  if (!raised.provider) return false;
  // This process may lack the API key by which another process found the provider.
  if (!config.providers.some(({ name }) => name === raised.provider))
    return !config.providersListed && !isStale(raised);
  // A provider counts as available while it is being retried, but only a reply ends the outage.
  return raised.key === `provider_out:${raised.provider}:${healthOf(db, raised.provider)?.state}`;
}

function differences(db: Db, config: Config) {
  const current = currentAlerts(db, config);
  const raised = raisedAlerts(db);
  const holding = new Set(current.map(({ key }) => key));
  const known = new Map(raised.map(({ key, until }) => [key, iso(until)]));
  return {
    fresh: current.filter(({ key }) => !known.has(key)),
    prolonged: current.filter(({ key, until = null }) => known.has(key) && known.get(key) !== until),
    over: raised.filter((alert) => !holding.has(alert.key) && !mayStillHold(db, config, alert)),
  };
}

/** The epic's own notice already tells the session of its end, its pauses and its latest question. */
function isNewToSession(db: Db, { kind, epic = "" }: Alert): boolean {
  if (kind === "task_asking" || kind === "task_held") return hasNotice(db, epic);
  if (kind === "epic_waiting") return ["planning", "active"].includes(getEpic(db, epic).status);
  return kind !== "epic_finished" && kind !== "budget_reached";
}

function toRow({ key, kind, message, command, epic, task, provider, until }: Alert): RaisedAlert {
  const about = { epicId: epic ?? null, taskId: task ?? null, provider: provider ?? null };
  return { key, kind, command, ...about, message: redact(message), until: until ? Date.parse(until) : null };
}

function raise(db: Db, config: Config, alert: Alert): void {
  const { key: _, kind, ...details } = alert;
  saveAlert(db, toRow(alert), isNewToSession(db, alert));
  // The causes of the other kinds are events already.
  if (kind === "quota_warning" || kind === "budget_reached") recordEvent(db, kind, details);
  const forDesktop = config.alerts.desktop && (alert.needs_person || kind === "epic_finished");
  if (config.alerts.notify || (forDesktop && desktopNotifier()))
    queueNotification(db, redactedJson({ kind, ...details }));
}

export function updateAlerts(db: Db, config: Config): void {
  // Nearly always nothing has changed, and finding that needs no write lock.
  if (Object.values(differences(db, config)).every(({ length }) => length === 0)) return;
  transaction(db, () => {
    const { fresh, prolonged, over } = differences(db, config);
    for (const { key, kind, epicId, taskId, provider } of over) {
      deleteAlert(db, key);
      recordEvent(db, "alert_cleared", { epic: epicId, task: taskId, alert: kind, provider });
    }
    for (const alert of prolonged) saveAlert(db, toRow(alert));
    for (const alert of fresh) raise(db, config, alert);
  });
}

/** Never throws, and waits for no server or command. */
export function dispatchAlerts(db: Db, config: Config, retryMs = 0): void {
  if (environment().worker) return;
  try {
    if (config.events.url) openOutbox(db);
    updateAlerts(db, config);
    if ((config.events.url && claimBacklog(db, retryMs)) || hasNotifications(db)) startSender();
  } catch (error) {
    logError("alerts", error);
  }
}

/** Dispatches alerts at intervals while a long-lived process runs, since a quota can run low during an attempt. */
export function pollAlerts(db: Db, config: Config): Disposable {
  const timer = setInterval(() => dispatchAlerts(db, config, RETRY_MS), timing().heartbeat);
  return { [Symbol.dispose]: () => clearInterval(timer) };
}
