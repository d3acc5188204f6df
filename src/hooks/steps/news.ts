import { isStale, type RaisedAlert, raisedAlerts } from "../../store/alerts.ts";
import type { Db } from "../../store/database.ts";
import { update } from "../../store/rows.ts";
import { printable } from "../../system/text.ts";
import { isInRepository, takeNews } from "../../tasks/session-notices.ts";
import type { Payload, Step } from "../call.ts";

type Subject = { sessionId: string | null; repo: string; gitDir: string; endedAt: number | null; state: string | null };

/** The alerts that this session has yet to hear, less what the news says. Writes only if there are some. */
function takeAlerts(db: Db, { session_id, cwd }: Payload, news: string[]): string[] {
  const subjectOf = ({ epicId, taskId }: RaisedAlert) =>
    db
      .query<Subject, [string | null, string | null]>(
        "SELECT *, (SELECT state FROM tasks WHERE id = ?2) AS state FROM epics WHERE id = ?1",
      )
      .get(epicId, taskId);
  const untold = raisedAlerts(db).filter((alert) => alert.untold && !isStale(alert));
  // The first `flatMap` of a process has to be compiled, and most prompts need none.
  if (untold.length === 0) return [];
  return untold.flatMap((alert) => {
    const { key, kind, message, command } = alert;
    const subject = subjectOf(alert);
    if (subject && subject.sessionId !== session_id && !isInRepository(cwd, subject)) return [];
    if (!update(db, "alerts", { key, untold: 1 }, { untold: 0 })) return [];

    const past = subject?.endedAt || (subject?.state && kind !== `task_${subject.state}`);
    if (past || news.some((item) => item.includes(`\`${command}\``))) return [];
    return `${message.replace(/(?<![.?!])$/, ".")}${command ? ` Go on with \`${command}\`.` : ""}`;
  });
}

export const tellNews: Step = ({ payload, inside, read }) => {
  const db = inside ? undefined : read();
  if (!db) return undefined;
  const news = takeNews(db, payload.session_id, payload.cwd);
  const all = [...news, ...takeAlerts(db, payload, news)];
  if (all.length === 0) return undefined;
  const text = printable(`Hekate: ${all.join("\n")}`);
  // At a Stop, text for the model would start another turn.
  return payload.hook_event_name === "UserPromptSubmit" ? { notice: text, context: text } : { notice: text };
};
