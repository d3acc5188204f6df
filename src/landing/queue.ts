import { usualCheckTime } from "../checks/results.ts";
import { type CheckResult, freePlacesFor, runCheck } from "../checks/run-check.ts";
import { triageFailedCheck } from "../checks/triage-failure.ts";
import { readTip } from "../git/refs.ts";
import { SECOND, waitUntil } from "../system/clock.ts";
import { requestReconcile } from "../system/self.ts";
import { type Epic, getEpic } from "../tasks/epics.ts";
import { logEntry, logPath } from "../tasks/log.ts";
import { tasksIn, updateTaskIn } from "../tasks/tasks.ts";
import type { WorkerContext } from "../tasks/workers.ts";
import { advanceTip, type Candidate, settleLanding } from "./advance-tip.ts";
import { takeInBranch } from "./merge-tasks.ts";
import { buildStack, tasksToLand } from "./stack.ts";

/** On a machine with no place free, a batch gathers for at most as long as this many checks take. */
const CHECKS_TO_GATHER = 4;

/** The lander's worker: lands one batch of the queue. What it leaves waiting is the next lander's. */
export async function landBatch(context: WorkerContext): Promise<void> {
  const { db } = context;
  await settleLanding(db, getEpic(db, context.epicId));
  const epic = getEpic(db, context.epicId);
  await takeInBranch(db, epic);
  await awaitMoreTasks(context, epic);

  const tip = await readTip(epic.repo, epic.id);
  const stack = await buildStack(context, epic, tip, await tasksToLand(context, epic), "landing");
  for (const { task } of stack) updateTaskIn(db, task.id, "queued", { reason: "running the check on the merged tree" });
  await landStack(context, epic, tip, stack);
}

/** Tasks that are about to join the queue are worth a wait, since a batch costs one check however long it is. */
async function awaitMoreTasks(context: WorkerContext, epic: Epic): Promise<void> {
  const { db } = context;
  const checkMs = usualCheckTime(db, epic.id);
  const noneComing = () => tasksIn(db, epic.id, ["verifying"]).length === 0;
  await waitUntil(noneComing, Math.min(checkMs / 5, 10 * SECOND), 50);

  const isAwaited = () => {
    const queued = tasksIn(db, epic.id, ["queued"]);
    const blockers = new Set(tasksIn(db, epic.id, ["ready"]).flatMap(({ dependsOn }) => dependsOn));
    return queued.some(({ id, origin, clashedOn }) => blockers.has(id) || origin === "merge" || clashedOn.length > 0);
  };
  // With no place free, each landing's check delays all the others. So tasks that nothing waits for land in fewer batches.
  const shouldLand = () => noneComing() || isAwaited() || freePlacesFor(context, epic) > 0;
  await waitUntil(shouldLand, checkMs * CHECKS_TO_GATHER, 100);
}

/** Checks the tree that the tip would have if this batch landed. */
function checkBatch(context: WorkerContext, epic: Epic, tip: string, batch: Candidate[]) {
  // The waiver ends when every check passes, and not just those that cover this change.
  const scope = epic.baseline === "red" ? { checks: epic.recipe.checks } : {};
  const { tree } = batch.at(-1) as Candidate;
  return runCheck(context, epic, { base: tip, tree }, { ...scope, urgency: () => "urgent" });
}

/** The sizes of the first parts to check, of a red batch of this size: evenly spread, and at most one for each place. */
function sizesToTry(redSize: number, places: number): number[] {
  const tries = Math.min(redSize - 1, Math.max(1, places));
  return Array.from({ length: tries }, (_, index) => Math.ceil(((index + 1) * redSize) / (tries + 1)));
}

/**
 * Checks the whole stack. If it is red, searches it, side by side where places are free: each green part lands at once,
 * and the first red task goes back.
 */
async function landStack(context: WorkerContext, epic: Epic, start: string, stack: Candidate[]): Promise<void> {
  const waived = epic.baseline === "red";
  let tip = start;
  let waiting = stack;
  /** The fewest of the waiting tasks that are known to be red together. */
  let red: { size: number; result: CheckResult } | undefined;

  async function land(size: number, checked: boolean): Promise<boolean> {
    const batch = waiting.slice(0, size);
    if (!(await advanceTip(context, epic, tip, batch, checked))) return false;
    const caveat = checked ? "" : ", unchecked";
    for (const { task, commit } of batch)
      logEntry(logPath(epic.id, task.key), "outcome", `Landed as ${commit.slice(0, 8)}${caveat}.`);
    tip = (batch.at(-1) as Candidate).commit;
    waiting = waiting.slice(size);
    red = red && red.size > size ? { ...red, size: red.size - size } : undefined;
    // Their dependants need not wait for the rest of the search.
    if (waiting.length > 0) requestReconcile();
    return true;
  }

  while (waiting.length > 0) {
    if (red?.size === 1) {
      const { flaky, rest } = await triageFirst(context, epic, tip, waiting, red.result);
      if (!flaky) return landStack(context, epic, tip, rest);
      if (!(await land(1, true))) return;
      continue;
    }
    const sizes = red ? sizesToTry(red.size, freePlacesFor(context, epic)) : [waiting.length];
    const tried = await Promise.all(
      sizes.map(async (size) => ({ size, result: await checkBatch(context, epic, tip, waiting.slice(0, size)) })),
    );
    const green = tried.findLast(({ result }) => waived || result?.passed !== false);
    const next = tried.find(({ size }) => size > (green?.size ?? 0));
    if (next?.result) red = { size: next.size, result: next.result };
    // With checks by path, a change that none of them covers is not checked by any.
    if (green && !(await land(green.size, green.result?.passed === true))) return;
  }
}

/** Triages the first task, which is red. If a place is left, the `rest` are meanwhile checked without it. */
async function triageFirst(context: WorkerContext, epic: Epic, tip: string, stack: Candidate[], red: CheckResult) {
  const [{ task, tree }, ...later] = stack as [Candidate, ...Candidate[]];
  // Triage itself takes two places.
  const others = freePlacesFor(context, epic) > 2 ? later.map((candidate) => candidate.task) : [];
  const triage = async () => {
    const flaky = await triageFailedCheck(context, epic, task, { base: tip, tree }, red);
    if (!flaky && others.length > 0) requestReconcile();
    return flaky;
  };
  const checkRest = async () => {
    const rest = await buildStack(context, epic, tip, others, `landing-without-${task.key}`);
    if (rest.length > 0) await checkBatch(context, epic, tip, rest);
    return rest;
  };
  const [flaky, rest] = await Promise.all([triage(), checkRest()]);
  return { flaky, rest };
}
