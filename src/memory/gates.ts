// The quick checks at each tool call of an agent. They are nearly always false, and then the rest of memory/ is not loaded.
import type { Db } from "../store/database.ts";
import { commandKey, wholeAndParts } from "./commands.ts";

/** Whether a lesson of any repository is about this command, or other machines' lessons wait to be imported. */
export function mayWarn(db: Db, typed: string, worktree: string): boolean {
  const query = db.query("SELECT 1 FROM lessonArrivals UNION ALL SELECT 1 FROM lessons WHERE command = ? LIMIT 1");
  return wholeAndParts(commandKey(typed, worktree)).some((command) => query.get(command) !== null);
}

/** Whether a success could teach anything: a command has failed in this session, or a lesson has proposed one. */
export function awaitsEvidence(db: Db, session: string): boolean {
  const sql = `SELECT 1 FROM openFailures WHERE session = ?1
    UNION ALL SELECT 1 FROM givenLessons JOIN lessons ON id = lesson WHERE session = ?1 AND NOT helped AND instr(advice, '\`')`;
  return db.query(sql).get(session) !== null;
}
