// Raises each alert once, clears it, and has alerts and events delivered. Whichever process is awake does this.

import type { Config } from "../config/config.ts";
import { healthOf } from "../providers/health.ts";
import { isStale, type RaisedAlert, raisedAlerts } from "../store/alerts.ts";
import { type Db, transaction } from "../store/database.ts";
import { logError } from "../store/error-log.ts";
import { recordEvent } from "../store/events.ts";
import { claimBacklog, openOutbox, startSender } from "../store/outbox.ts";
import { insert, update } from "../store/rows.ts";
import { iso, SECOND } from "../system/clock.ts";
import { environment } from "../system/environment.ts";
import { redact, redactedJson } from "../system/redact.ts";
import { TIMING } from "../system/timing.ts";
import { type Alert, currentAlerts } from "./current.ts";

/** How long those who come round again anyway leave a failing server alone. */
const REST_MS = 15 * SECOND;

/** A provider's alert can be out of sight without being over. */
function mayStillHold(db: Db, config: Config, raised: RaisedAlert): boolean {
  if (!raised.provider) return false;
  // This process may lack the key by which another found the provider.
  if (!config.providers.some(({ name }) => name === raised.provider))
    return !config.providersListed && !isStale(raised);
  // Between two tries it is not marked, but only a reply ends the outage.
  return raised.key === `provider_out:${raised.provider}:${healthOf(db, raised.provider)?.state}`;
}

function differences(db: Db, config: Config) {
  const [current, raised] = [currentAlerts(db, config), raisedAlerts(db)];
  const holding = new Set(current.map(({ key }) => key));
  const known = new Map(raised.map(({ key, until }) => [key, iso(until)]));
  return {
    fresh: current.filter(({ key }) => !known.has(key)),
    prolonged: current.filter(({ key, until = null }) => known.has(key) && known.get(key) !== until),
    over: raised.filter((alert) => !holding.has(alert.key) && !mayStillHold(db, config, alert)),
  };
}

/** The epic's own news tells the session of its end, its pauses and its latest question. */
function isNewToSession(db: Db, { kind, epic = "" }: Alert): boolean {
  const ofEpic = (sql: string) => db.query(sql).get(epic) !== null;
  if (kind === "task_asking" || kind === "task_held") return ofEpic("SELECT 1 FROM news WHERE epicId = ?");
  if (kind === "epic_waiting") return ofEpic("SELECT 1 FROM epics WHERE id = ? AND status IN ('planning', 'active')");
  return kind !== "epic_finished" && kind !== "budget_reached";
}

const wordingOf = ({ message, until }: Alert) => ({
  message: redact(message),
  until: until ? Date.parse(until) : null,
});

function raise(db: Db, config: Config, alert: Alert): void {
  const { key, kind, ...details } = alert;
  const { command, epic, task, provider } = details;
  insert(db, "alerts", {
    ...{ key, kind, command, epicId: epic, taskId: task, provider },
    ...wordingOf(alert),
    untold: isNewToSession(db, alert),
  });
  // The causes of the other kinds are events already.
  if (kind === "quota_warning" || kind === "budget_reached") recordEvent(db, kind, details);
  if (config.alerts.notify) insert(db, "notices", { alert: redactedJson({ kind, ...details }) });
}

export function updateAlerts(db: Db, config: Config): void {
  // Nearly always nothing has changed, and finding that needs no write lock.
  if (Object.values(differences(db, config)).every(({ length }) => length === 0)) return;
  transaction(db, () => {
    const { fresh, prolonged, over } = differences(db, config);
    for (const { key, kind, epicId, taskId, provider } of over) {
      db.query("DELETE FROM alerts WHERE key = ?").run(key);
      recordEvent(db, "alert_cleared", { epic: epicId, task: taskId, alert: kind, provider });
    }
    for (const alert of prolonged) update(db, "alerts", { key: alert.key }, wordingOf(alert));
    for (const alert of fresh) raise(db, config, alert);
  });
}

/** Never throws, and waits for no server or command. */
export function dispatchAlerts(db: Db, config: Config, restMs = 0): void {
  if (environment().worker) return;
  try {
    if (config.events.url) openOutbox(db);
    updateAlerts(db, config);
    const notices = config.alerts.notify && db.query("SELECT 1 FROM notices").get();
    if ((config.events.url && claimBacklog(db, restMs)) || notices) startSender();
  } catch (error) {
    logError("alerts", error);
  }
}

/** Attends for as long as a long-lived process runs, since a quota runs low in the middle of an attempt. */
export function pollAlerts(db: Db, config: Config): Disposable {
  const timer = setInterval(() => dispatchAlerts(db, config, REST_MS), TIMING.heartbeat);
  return { [Symbol.dispose]: () => clearInterval(timer) };
}
