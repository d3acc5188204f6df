// Detects a problem with the machine, which would otherwise crash and fail every task in turn.
import { spendBy } from "../providers/usage.ts";
import type { Db } from "../store/database.ts";
import { type Attempt, attemptsIn } from "./attempts.ts";
import type { Task } from "./tasks.ts";

export const MOST_CRASHES = 5;

/** A short outage that hits every runner at once is over by the second retry. */
const LASTING_CRASHES = 3;

/** The crashes since the start of the epic's last attempt that got anywhere: to another outcome, or to a reply. */
function latestCrashes(db: Db, epicId: string): Attempt[] {
  const attempts = attemptsIn(db, epicId);
  const spend = spendBy(db, epicId, "attemptId");
  const gotAnywhere = ({ id, outcome }: Attempt) =>
    outcome === null || outcome === "stopped" ? Boolean(spend.get(id)?.requests) : outcome !== "crashed";
  return attempts.slice(attempts.findLastIndex(gotAnywhere) + 1).filter(({ outcome }) => outcome === "crashed");
}

/** Whether this task, which has just crashed, and some other both keep doing so while nothing else gets anywhere. */
export function everyRunnerCrashes(db: Db, { id, epicId, crashes }: Pick<Task, "id" | "epicId" | "crashes">): boolean {
  if (crashes < LASTING_CRASHES) return false;
  // A reboot ends every runner and leaves no error, and the next start works. Such crashes count only when the task
  // would otherwise fail.
  const counted = latestCrashes(db, epicId).filter(({ unexplained }) => !unexplained || crashes >= MOST_CRASHES);
  const { own = [], others = [] } = Object.groupBy(counted, ({ taskId }) => (taskId === id ? "own" : "others"));
  const someOtherTwice = new Set(others.map(({ taskId }) => taskId)).size < others.length;
  return own.length >= LASTING_CRASHES && someOtherTwice;
}
