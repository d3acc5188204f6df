import type { Config } from "../config/config.ts";
import { hasObjects } from "../git/repository.ts";
import { isUsable } from "../git/worktrees.ts";
import { liveTreeOnOwner } from "../remote-epics/owner.ts";
import type { Db } from "../store/database.ts";
import { badInput, HekateError } from "../system/errors.ts";
import { count } from "../system/text.ts";
import { attemptsOf } from "../tasks/attempts.ts";
import type { Epic } from "../tasks/epics.ts";
import type { Task } from "../tasks/tasks.ts";
import { liveWorktree, snapshotWork } from "../worktrees/save.ts";

type Context = { db: Db; config: Config };

/** The two ends of a task's diff: what landed, or else its work as it is at this moment. */
export async function diffRangeOf(
  { db, config }: Context,
  epic: Epic,
  task: Task,
): Promise<[from: string, to: string]> {
  const { landedAs, base, tree } = task;
  // A merge that fast-forwarded has no commit of its own, and may have brought several.
  if (landedAs) return [landedAs === task.mergeParent && base ? base : `${landedAs}^`, landedAs];
  if (!base || !tree) return [epic.base, epic.base];
  const isBeingEdited = task.state === "working" || task.state === "taken";
  if (epic.owner) return [base, (isBeingEdited && (await liveTreeOnOwner(db, config, epic, task))) || tree];
  const live = liveWorktree(task);
  return [base, live && isUsable(epic, live) ? (await snapshotWork(epic, live, base)).tree : tree];
}

/** The task's work as it stood when that attempt ended. The first is 1. */
export async function attemptRangeOf(
  context: Context,
  epic: Epic,
  task: Task,
  number: number,
): Promise<[from: string, to: string]> {
  const attempts = attemptsOf(context.db, task.id);
  const attempt = attempts[number - 1];
  if (!attempt)
    throw badInput(`${task.id} has had ${count(attempts.length, "attempt")}`, `hekate report ${epic.id} lists them`);
  if (attempt.endedAt === null) return diffRangeOf(context, epic, task);
  const { base, tree } = attempt;
  if (base && tree && (await hasObjects(epic.repo, tree))) return [base, tree];
  throw new HekateError(`the work of attempt ${number} is not kept`, {
    hint: `hekate diff ${task.id} shows the latest`,
  });
}
