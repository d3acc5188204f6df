// Learning from evidence: a command failed, the agent changed something, and the same command passed.
import { type Db, transaction } from "../store/database.ts";
import { select, update } from "../store/rows.ts";
import { HOUR } from "../system/clock.ts";
import { count } from "../system/text.ts";
import { isReadOnly, ranBefore, wholeAndParts } from "./commands.ts";
import { type Lesson, MAX_ADVICE, redactedLine } from "./lessons.ts";

/** A tool call that succeeded. A command that went to the background has not `finished`. */
export type Action = { command: string; finished: boolean } | { file: string; edit?: { from: string; to: string } };

type OpenFailure = { session: string; command: string; error: string; changes: string; matched: string };
/** `matched` are the ids of the lessons that matched the error. */
type Fix = { command: string; error: string; advice: string; matched: string[] };

/** After this long, or this many changes, it is unclear what fixed a failure. */
const OPEN_FOR = HOUR;
const MAX_CHANGES = 8;

const SECRET_FILE = /(?:^|\/)(?:\.env|\.npmrc|\.netrc|\.pypirc)|secret|credential|\.(?:env|pem|key)$/i;

/** Records a failure and the lessons that match it. If it recurs, the changes made since the first time are kept. */
export function recordFailure(db: Db, session: string, command: string, error: string, matched: Lesson[]): void {
  db.query("DELETE FROM openFailures WHERE failedAt <= ?").run(Date.now() - OPEN_FOR);
  db.query(
    `INSERT INTO openFailures (session, command, error, matched, failedAt) VALUES (?, ?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET matched = excluded.matched, failedAt = excluded.failedAt`,
  ).run(session, command, error, JSON.stringify(matched.map(({ id }) => id)), Date.now());
}

/** Counts the action as a change for each open failure, and returns those that it shows to be fixed. */
export function recordSuccess(db: Db, session: string, action: Action): Fix[] {
  const sql = "SELECT * FROM openFailures WHERE session = ? AND failedAt > ?";
  const open = () => select<OpenFailure>(db, sql, session, Date.now() - OPEN_FOR);
  if (open().length === 0) return [];
  return transaction(db, () => open().flatMap((failure) => advance(db, failure, action) ?? []));
}

function advance(db: Db, { session, command, error, ...lists }: OpenFailure, action: Action): Fix | undefined {
  const first = "command" in action ? ranBefore(action.command, command) : undefined;
  const passed = first !== undefined;
  if (passed && "finished" in action && !action.finished) return undefined;
  // `npm test | tail` succeeds whatever the tests do, and is neither a pass nor a change.
  const rerun = "command" in action && !passed && wholeAndParts(action.command).includes(command);
  const change = rerun ? undefined : describe(passed ? { command: first, finished: true } : action);
  const changes = [...new Set<string>([...JSON.parse(lists.changes), ...(change ? [change] : [])])];
  if (!passed && changes.length <= MAX_CHANGES) {
    if (change) update(db, "openFailures", { session, command, error }, { changes });
    return undefined;
  }
  db.query("DELETE FROM openFailures WHERE session = ? AND command = ? AND error = ?").run(session, command, error);
  // A command that passes with nothing changed is flaky, and teaches nothing.
  if (!passed || changes.length === 0) return undefined;
  return { command, error, advice: adviceFrom(changes), matched: JSON.parse(lists.matched) };
}

/** Undefined for an action that changes nothing. */
function describe(action: Action): string | undefined {
  if ("command" in action)
    return isReadOnly(action.command) ? undefined : `ran \`${redactedLine(action.command, 200)}\``;
  const file = redactedLine(action.file, 120);
  if (!action.edit) return `wrote ${file}`;
  if (SECRET_FILE.test(file)) return `edited ${file}`;
  const [from, to] = changedLines(redactedLines(action.edit.from), redactedLines(action.edit.to));
  return `edited ${file} (${from && to ? `"${from}" became "${to}"` : to ? `added "${to}"` : `removed "${from}"`})`;
}

/** Redacted whole, since a private key spans lines. */
const redactedLines = (text: string) => redactedLine(text.replaceAll("\n", "␤"), Infinity).split("␤");

/** An edit quotes unchanged lines to find its place; only the others say what it did. */
function changedLines(from: string[], to: string[]): [string, string] {
  const only = (lines: string[], others: Set<string>) =>
    redactedLine(lines.filter((line) => !others.has(line)).join(" "), 80);
  return [only(from, new Set(to)), only(to, new Set(from))];
}

/** The last changes most likely fixed it, so the first ones are left out when the advice is too long. */
function adviceFrom(changes: string[], left = 0): string {
  const earlier = left > 0 ? `made ${count(left, "other change")}, then ` : "";
  const advice = `It passed after the agent ${earlier}${changes.slice(left).join(", then ")}.`;
  return advice.length > MAX_ADVICE && left < changes.length - 1 ? adviceFrom(changes, left + 1) : advice;
}
