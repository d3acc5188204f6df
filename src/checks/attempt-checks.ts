// What the check said of each attempt. Unlike the results by tree, these are kept for good.

import type { Db } from "../store/database.ts";
import { insert, select } from "../store/rows.ts";
import { redact } from "../system/redact.ts";
import { printable } from "../system/text.ts";
import { attemptsOf } from "../tasks/attempts.ts";
import { logPath } from "../tasks/log.ts";
import type { Task } from "../tasks/tasks.ts";
import type { ScriptResult } from "../worktrees/run-script.ts";
import { formatOutput, logCheck } from "./output.ts";

export type AttemptCheck = {
  id: number;
  command: string;
  passed: 0 | 1;
  durationMs: number;
  excerpt: string;
  outputFile: string | null;
  at: number;
};

/** Logs a check of the task's work, and files it under the attempt that made the work. */
export function recordTaskCheck(db: Db, task: Task, result: ScriptResult): void {
  logCheck(logPath(task.epicId, task.key), result);
  const attemptId = attemptsOf(db, task.id).at(-1)?.id;
  if (!attemptId) return;
  const { command, passed, durationMs, outputFile } = result;
  const excerpt = redact(printable(formatOutput({ ...result, outputFile: undefined }, passed ? 500 : 2500)));
  insert(db, "attemptChecks", { attemptId, command, passed, durationMs, excerpt, outputFile, at: Date.now() });
}

/** Oldest first. */
export function checksOfAttempt(db: Db, attemptId: string): AttemptCheck[] {
  return select(db, "SELECT * FROM attemptChecks WHERE attemptId = ? ORDER BY id", attemptId);
}
