// What every tool call of an agent asks first. The answer is nearly always no, and then no more of memory is loaded.

import type { Db } from "../store/database.ts";
import { keepMemo, readMemo } from "../store/memos.ts";
import { commandKey, wholeAndParts } from "./commands.ts";

/** Whether a lesson of any repository is about this command, or other machines' lessons wait to be taken in. */
export function mayWarn(worker: string, open: () => Db | undefined, typed: string, worktree: string): boolean {
  let known = readMemo(worker, "commands");
  if (known === undefined) {
    const db = open();
    if (!db) return false;
    known = keepMemo(db, worker, "commands", () => commandsWithLessons(db));
  }
  return wholeAndParts(commandKey(typed, worktree)).some((command) => known?.includes(`\n${command}\n`) ?? true);
}

/** Each on a line of its own. Undefined while some lessons are not yet taken in. */
function commandsWithLessons(db: Db): string | undefined {
  if (db.query("SELECT 1 FROM lessonArrivals").get()) return undefined;
  const sql = "SELECT group_concat(command, char(10)) FROM (SELECT DISTINCT command FROM lessons)";
  return `\n${db.query(sql).values()[0]?.[0] ?? ""}\n`;
}

/** Whether a success could teach anything: a command has failed in this session, or a lesson has proposed one. */
export function awaitsEvidence(db: Db, session: string): boolean {
  const sql = `SELECT 1 FROM openFailures WHERE session = ?1
    UNION ALL SELECT 1 FROM givenLessons JOIN lessons ON id = lesson WHERE session = ?1 AND NOT helped AND instr(advice, '\`')`;
  return db.query(sql).get(session) !== null;
}
