import { isStale, markAnnounced, unannouncedAlerts } from "../../store/alerts.ts";
import type { Db } from "../../store/database.ts";
import { printable } from "../../system/text.ts";
import { timing } from "../../system/timing.ts";
import { startRemoteWorkIfDue } from "../../tasks/remote-trigger.ts";
import { isInRepository, takeNews } from "../../tasks/session-notices.ts";
import type { Payload, Step } from "../call.ts";

/** The alerts for this session that no session has been shown. Writes only if there are some. */
function takeAlerts(db: Db, { session_id, cwd }: Payload): string[] {
  return unannouncedAlerts(db)
    .filter((alert) => !isStale(alert))
    .filter((alert) => !alert.repo || alert.sessionId === session_id || isInRepository(cwd, alert))
    .filter(({ key, redundant }) => markAnnounced(db, key) && !redundant)
    .map(
      ({ message, command }) => message.replace(/(?<![.?!])$/, ".") + (command ? ` Go on with \`${command}\`.` : ""),
    );
}

export const tellNews: Step = ({ payload, inside, read }) => {
  const db = inside ? undefined : read();
  if (!db) return undefined;
  // News from another machine is fetched in the background, and told at the next prompt or stop.
  startRemoteWorkIfDue(db, timing().heartbeat);
  // Alerts are read first, to leave out those that a pending notice repeats.
  const alerts = takeAlerts(db, payload);
  const all = [...takeNews(db, payload.session_id, payload.cwd), ...alerts];
  if (all.length === 0) return undefined;
  // Loaded only now, since most prompts have no news.
  const { withShortIds }: typeof import("../../tasks/short-ids.ts") = require("../../tasks/short-ids.ts");
  const text = printable(`Hekate: ${withShortIds(db, payload.cwd, all.join("\n"))}`);
  // At a Stop, text for the model would start another turn.
  return payload.hook_event_name === "UserPromptSubmit" ? { notice: text, context: text } : { notice: text };
};
