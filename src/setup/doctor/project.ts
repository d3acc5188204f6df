import { existsSync } from "node:fs";
import { formatOutput } from "../../checks/output.ts";
import { openTrial } from "../../checks/trial.ts";
import type { Trial } from "../../checks/try-guesses.ts";
import { tryGuesses } from "../../checks/try-guesses.ts";
import type { Config } from "../../config/config.ts";
import { git } from "../../git/git.ts";
import { snapshot } from "../../git/snapshot.ts";
import { formatDuration } from "../../system/clock.ts";
import { HekateError, messageOf } from "../../system/errors.ts";
import { tryPreCommit } from "../../worktrees/commit-hooks.ts";
import type { WorktreeContext } from "../../worktrees/run-script.ts";
import { runScript, type ScriptResult } from "../../worktrees/run-script.ts";
import type { Scratch } from "../scratch.ts";
import type { Survey } from "../survey.ts";
import { broken, brokenBy, type Finding, note, ok } from "./finding.ts";

function failure(what: string, result: ScriptResult, remedy: string): Finding {
  return broken("check", `${what} fails on a clean copy of HEAD:\n${formatOutput(result, 1200)}`, remedy);
}

/** Takes a worktree of HEAD through an epic's steps, by the epic's own code: set-up, checks, snapshot and hooks. */
export async function checkProject(
  config: Config,
  { repository, project }: Survey,
  scratch: Scratch,
  quick: boolean,
): Promise<Finding[]> {
  if (project instanceof HekateError) return [brokenBy("check", project)];
  if (!repository)
    return [note("check", "this is no git repository", "run hekate doctor in a project to try its check")];
  if (!project) return [note("check", "this repository has no commit yet", "make one; an epic starts from it")];
  const { recipe } = project;
  const unchecked = recipe.checks.length === 0;
  const findings = unchecked
    ? [note("check", "there is none, so work would land unchecked", 'write check = "…" in .hekate.toml')]
    : [];
  if (quick) return [...findings, ...recipe.checks.map(({ run }) => note("check", `not run: ${run}`))];

  const head = await git(repository.repo, ["rev-parse", "HEAD"]);
  const trial = openTrial(config, repository, scratch.folder, head);
  const context = trial.contextFor(recipe);
  try {
    const settled = await tryGuesses(recipe, trial.run);
    const dropped = (settled.dropped ?? []).map((text) =>
      note("check", text, "hekate check --suggest proposes a check"),
    );
    return [...findings, ...dropped, ...(await tryWorktree(trial.contextFor(settled), trial.run, head))];
  } catch (error) {
    return [broken("check", `an epic's worktree does not work here: ${messageOf(error)}`, "mend what git names")];
  } finally {
    if (recipe.teardown && !scratch.interrupted && existsSync(context.worktree))
      await runScript(context, recipe.teardown);
  }
}

async function tryWorktree(context: WorktreeContext, trial: Trial, head: string): Promise<Finding[]> {
  const { project, worktree } = context;
  const findings: Finding[] = [];
  for (const check of project.recipe.checks.length > 0 ? project.recipe.checks : [undefined]) {
    const result = await trial(project.recipe, check);
    if (!result || (result.passed && !check)) continue;
    const { command, passed, durationMs } = result;
    if (command !== check?.run) return [failure(`the set-up ${command}`, result, "correct setup in .hekate.toml")];
    if (passed)
      findings.push(ok("check", `${command} passes on a clean copy of HEAD, in ${formatDuration(durationMs)}`));
    else findings.push(failure(command, result, "commit a fix, or correct check, setup or copy in .hekate.toml"));
  }
  await snapshot(project, worktree, { base: head, foreign: [] });
  const hook = await tryPreCommit(context);
  if (hook.passed) return findings;
  const detail = `the pre-commit hook fails with nothing staged:\n${formatOutput(hook, 1200)}`;
  return [
    ...findings,
    note("check", detail, "if it fails so for every change, an epic will pause at its first commit"),
  ];
}
