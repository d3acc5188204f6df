// Tells a fault of the machine's, which would crash every task in turn, from one task's own.
import { spendBy } from "../providers/usage.ts";
import type { Db } from "../store/database.ts";
import { type Attempt, attemptsIn } from "./attempts.ts";
import type { Task } from "./tasks.ts";
import type { Role } from "./workers.ts";

export const MOST_CRASHES = 5;

/** A blip that hits every runner at once is over by the second retry. */
const BEYOND_A_BLIP = 3;

/** The reason that is recorded for a worker which left none. */
export const unexplained = (role: Role, how: "died" | "froze" | "was stopped") => `its ${role} ${how}`;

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
  if (crashes < BEYOND_A_BLIP) return false;
  // A reboot ends every runner without a word, and mends itself. Such deaths count only to save a task from failing.
  const passedOver = crashes < MOST_CRASHES ? [unexplained("runner", "died"), unexplained("runner", "froze")] : [];
  const telling = latestCrashes(db, epicId).filter(({ detail }) => !passedOver.includes(detail));
  const { own = [], others = [] } = Object.groupBy(telling, ({ taskId }) => (taskId === id ? "own" : "others"));
  const someOtherTwice = new Set(others.map(({ taskId }) => taskId)).size < others.length;
  return own.length >= BEYOND_A_BLIP && someOtherTwice;
}
