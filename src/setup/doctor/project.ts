import { join } from "node:path";
import { lockExclusive } from "../../checks/executor.ts";
import { formatOutput } from "../../checks/output.ts";
import type { Config } from "../../config/config.ts";
import type { Recipe } from "../../config/project.ts";
import { git, tryGit } from "../../git/git.ts";
import { formatDuration } from "../../system/clock.ts";
import { environment } from "../../system/environment.ts";
import { HekateError } from "../../system/errors.ts";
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
  const findings = unchecked ? [note("check", "there is none, so work would land unchecked", 'write check = "…" in .hekate.toml')] : [];
  if (quick) return [...findings, ...recipe.checks.map(({ run }) => note("check", `not run: ${run}`))];

  const trial = { ...repository, id: "doctor", recipe: { ...recipe, shareSetup: undefined }, searchPath: environment().searchPath };
  const context = { config, project: trial, worktree: join(scratch.folder, "worktree") };
  try {
    return [...findings, ...(await tryWorktree(context, await git(repository.repo, ["rev-parse", "HEAD"])))];
  } catch (error) {
    return [broken("check", `an epic's worktree does not work here: ${messageOf(error)}`, "mend what git names")];
  } finally {
    if (recipe.teardown && !scratch.interrupted && existsSync(context.worktree)) await runScript(context, recipe.teardown);
  }
}

async function tryWorktree(context: WorktreeContext, head: string): Promise<Finding[]> {
  const { project, worktree } = context;
  const findings: Finding[] = [];
  for (const check of project.recipe.checks.length > 0 ? project.recipe.checks : [undefined]) {
    const result = await checkIn(context, head, check ? [check] : [], { onResult() {} });
    if (!result) continue;
    const { command, passed, durationMs } = result;
    if (command !== check?.run) return [failure(`the set-up ${command}`, result, "correct setup in .hekate.toml")];
    if (passed) findings.push(ok("check", `${command} passes on a clean copy of HEAD, in ${formatDuration(durationMs)}`));
    else findings.push(failure(command, result, "commit a fix, or correct check, setup or copy in .hekate.toml"));
  }
  await snapshot(project, worktree, { base: head, foreign: [] });
  const hook = await tryPreCommit(context);
  if (hook.passed) return findings;
  const detail = `the pre-commit hook fails with nothing staged:\n${formatOutput(hook, 1200)}`;
  return [...findings, note("check", detail, "if it fails so for every change, an epic will pause at its first commit")];
}
