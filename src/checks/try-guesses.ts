// A step that Hekate has only guessed must not fail an epic, so each is tried on the base and dropped if it is red.

import type { Check, Recipe } from "../config/recipe.ts";
import { joinSetup } from "../config/recipe.ts";
import type { ScriptResult } from "../worktrees/run-script.ts";
import { summariseFailure } from "./output.ts";

/** Sets a worktree of the base up by this recipe, and runs this check in it. Returns the last result. */
export type Trial = (recipe: Recipe, check: Check | undefined) => Promise<ScriptResult | undefined>;

export const hasUntriedGuesses = ({ setupSteps = [], checks }: Recipe) =>
  [...setupSteps, ...checks].some(({ optional }) => optional);

/** The recipe without its red guesses, and with a sentence in `dropped` for each. */
export async function tryGuesses(guessed: Recipe, trial: Trial): Promise<Recipe> {
  const dropped: string[] = [];
  const drop = (what: string, result: ScriptResult, instead: { run: string }[]) => {
    const replacement =
      instead.length > 0 ? ` ${instead.map(({ run }) => `\`${run}\``).join(", ")} runs in its place.` : "";
    dropped.push(
      `A guessed step of the ${what} was dropped, since it is red on the base or cannot run (${summariseFailure(result)}).${replacement}`,
    );
  };
  let steps = await workingSetup(guessed, trial, (result, instead) => drop("set-up", result, instead));
  const recipeNow = (): Recipe => ({
    ...guessed,
    setupSteps: undefined,
    setup: steps ? joinSetup(steps) : guessed.setup,
  });
  const lacksSetup = ({ needs }: Check) =>
    guessed.setupSteps?.some(({ run }) => run === needs) && !steps?.some(({ run }) => run === needs);

  const kept: Check[] = [];
  const waiting = [...guessed.checks];
  for (let check = waiting.shift(); check; check = waiting.shift()) {
    const { fallback = [], optional, ...settled } = check;
    const result = optional && !lacksSetup(check) ? await trial(recipeNow(), settled) : undefined;
    // A set-up that must pass is red. That fails the epic, and says nothing about this step.
    if (result?.passed === false && result.command !== check.run) return guessed;
    if (!optional || result?.passed) {
      kept.push(settled);
      continue;
    }
    if (result) drop("check", result, fallback);
    waiting.unshift(...fallback);
    // A virtual environment that no step uses would hide the user's own Python from the fallback.
    const { needs } = check;
    const isNeeded = [...kept, ...waiting].some((other) => other.needs === needs && other.kind === "test");
    if (check.kind === "test" && !isNeeded && fallback.length > 0)
      steps = steps?.flatMap((step) => (step.run === needs ? withoutGuess(step) : step));
  }
  return { ...recipeNow(), checks: kept.filter((check) => check.kind === "test" || !lacksSetup(check)), dropped };
}

type SetupStep = NonNullable<Recipe["setupSteps"]>[number];

const withoutGuess = (step: SetupStep): SetupStep[] =>
  step.optional ? (step.fallback ? [{ run: step.fallback, optional: false }] : []) : [step];

async function workingSetup(
  recipe: Recipe,
  trial: Trial,
  onDrop: (result: ScriptResult, instead: SetupStep[]) => void,
) {
  const { setupSteps: all } = recipe;
  if (!all?.some(({ optional }) => optional)) return all;
  const whole = await trial(recipe, undefined);
  if (whole?.passed !== false) return all;
  const steps: SetupStep[] = [];
  for (const step of all) {
    // The install is not shared, or a copy of an earlier trial's would stand in for this one.
    const alone = { ...recipe, setup: step.run, shareSetup: undefined };
    const result = !step.optional ? undefined : all.length === 1 ? whole : await trial(alone, undefined);
    if (result?.passed === false) onDrop(result, withoutGuess(step));
    steps.push(...(result?.passed === false ? withoutGuess(step) : [step]));
  }
  return steps;
}
