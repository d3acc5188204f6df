import { logCheck, summariseFailure } from "../checks/output.ts";
import { forgetResults } from "../checks/results.ts";
import { runCheck } from "../checks/run-check.ts";
import { hasUntriedGuesses, tryGuesses } from "../checks/try-guesses.ts";
import { noChangeTo } from "../git/commits.ts";
import { moveRef, refs } from "../git/refs.ts";
import { resolveCommit } from "../git/repository.ts";
import { followTip } from "../landing/advance-tip.ts";
import { addEpicNote, type Epic, getEpic, updateEpic } from "../tasks/epics.ts";
import { logPath } from "../tasks/log.ts";
import { transitionEpic } from "../tasks/transitions.ts";
import { fenced, type WorkerContext } from "../tasks/workers.ts";
import { leaseWorktree } from "../worktrees/pool.ts";
import { prepareWorktree } from "../worktrees/prepare.ts";
import type { ScriptResult } from "../worktrees/run-script.ts";
import { restartFromLatest } from "./refresh-base.ts";

/** The opener's worker: makes the epic's refs, and finds out before any agent is paid for whether the check passes. */
export async function openEpic(context: WorkerContext): Promise<void> {
  const { db } = context;
  await restartFromLatest(context);
  let epic = getEpic(db, context.epicId);
  const known = await resolveCommit(epic.repo, refs.tip(epic.id));
  if (!known) await moveRef(epic.repo, refs.tip(epic.id), epic.base, undefined);
  await followTip(db, epic);

  const tip = known ?? epic.base;
  // A result from before a retry must not be reused, since the user has probably mended something.
  forgetResults(db, epic.id);
  if (hasUntriedGuesses(epic.recipe)) epic = await dropRedGuesses(context, epic, tip);
  const result = await tryTip(context, epic, tip);
  if (result) logCheck(logPath(epic.id), result);
  fenced(context, () => {
    const hasCheck = epic.recipe.checks.length > 0;
    if (result?.passed !== false) return updateEpic(db, epic.id, { baseline: hasCheck ? "green" : "none" });
    const what = `the ${result.command === epic.recipe.setup ? "set-up fails" : "check is red"} before any agent has started`;
    if (!epic.allowRed) {
      // A retry takes in newer commits, but keeps the recipe.
      const remedy = "commit a fix and retry, change .hekate.toml and start a new epic, or go on with --allow-red";
      const reason = `${what} (${summariseFailure(result)}); ${remedy}`;
      return transitionEpic(db, epic.id, "failBase", { reason });
    }
    addEpicNote(db, epic.id, `Tasks land unchecked until the check first passes: ${what}.`);
    return updateEpic(db, epic.id, { baseline: hasCheck ? "red" : "none" });
  });
}

async function dropRedGuesses(context: WorkerContext, epic: Epic, tip: string): Promise<Epic> {
  const recipe = await tryGuesses(epic.recipe, async (tried, check) => {
    // A guess must work on this machine, where the agents run it and where a red check is confirmed.
    const result = await tryTip(context, { ...epic, recipe: { ...tried, checks: check ? [check] : [] } }, tip, true);
    if (result?.passed === false) logCheck(logPath(epic.id), result);
    return result;
  });
  fenced(context, () => {
    updateEpic(context.db, epic.id, { recipe });
    for (const note of recipe.dropped ?? []) addEpicNote(context.db, epic.id, note);
  });
  return { ...epic, recipe };
}

async function tryTip(
  context: WorkerContext,
  epic: Epic,
  tip: string,
  here = false,
): Promise<ScriptResult | undefined> {
  const { checks, setup } = epic.recipe;
  if (checks.length > 0)
    return runCheck(context, epic, await noChangeTo(epic.repo, tip), { checks, here, urgency: () => "urgent" });
  if (!setup) return undefined;
  using lease = await leaseWorktree(context.config, epic);
  return await prepareWorktree(lease, { commit: tip });
}
