import { join } from "node:path";
import { lockExclusive } from "../../checks/executor.ts";
import { formatOutput } from "../../checks/output.ts";
import type { Config } from "../../config/config.ts";
import type { Recipe } from "../../config/project.ts";
import { git, tryGit } from "../../git/git.ts";
import { formatDuration } from "../../system/clock.ts";
import { environment } from "../../system/environment.ts";
import { HekateError } from "../../system/errors.ts";
import { copyFiles } from "../../worktrees/prepare.ts";
import { runScript, type ScriptResult } from "../../worktrees/run-script.ts";
import type { Scratch } from "../scratch.ts";
import type { Survey } from "../survey.ts";
import { broken, brokenBy, type Finding, note, ok } from "./finding.ts";

function failure(what: string, result: ScriptResult, remedy: string): Finding {
  return broken("check", `${what} fails on a clean copy of HEAD:\n${formatOutput(result, 1200)}`, remedy);
}

/** Runs the set-up and the checks as an epic would: on a clean copy of HEAD, with no credential. */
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
  if (recipe.checks.length === 0) {
    return [note("check", "there is none, so work would land unchecked", 'write check = "…" in .hekate.toml')];
  }
  if (quick) return recipe.checks.map(({ run }) => note("check", `not run: ${run}`));

  const worktree = await cleanCopy(repository.repo, recipe, scratch);
  const target = { config, worktree, project: { ...repository, recipe, searchPath: environment().searchPath } };
  try {
    const setup = recipe.setup ? await runScript(target, recipe.setup) : undefined;
    if (setup && !setup.passed) return [failure(`the set-up ${setup.command}`, setup, "correct setup in .hekate.toml")];
    using _lock = recipe.exclusive ? await lockExclusive(repository) : undefined;
    const findings: Finding[] = [];
    for (const { run, timeout } of recipe.checks) {
      const result = await runScript(target, run, { timeoutMs: timeout, env: { CI: "true" } });
      findings.push(
        result.passed
          ? ok("check", `${run} passes on a clean copy of HEAD, in ${formatDuration(result.durationMs)}`)
          : failure(run, result, "commit a fix, or correct check, setup or copy in .hekate.toml"),
      );
    }
    return findings;
  } finally {
    if (recipe.teardown && !scratch.interrupted) await runScript(target, recipe.teardown);
  }
}

/** A clone and not a worktree, so that nothing is written to the user's repository. */
async function cleanCopy(repo: string, recipe: Recipe, { folder }: Scratch): Promise<string> {
  const clone = join(folder, "clone");
  await git(folder, ["clone", "--quiet", "--shared", "--no-checkout", repo, clone]);
  await git(clone, ["checkout", "--quiet", "--detach", await git(repo, ["rev-parse", "HEAD"])]);
  await tryGit(clone, ["submodule", "update", "--init", "--recursive"]);
  await copyFiles({ repo, recipe }, clone);
  return clone;
}
