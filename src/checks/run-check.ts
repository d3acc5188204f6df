import { join } from "node:path";
import type { Config } from "../config/config.ts";
import { paths } from "../config/paths.ts";
import type { Recipe } from "../config/project.ts";
import { type Change, commitTree, isEmpty } from "../git/commits.ts";
import { changedPaths, type Repository } from "../git/repository.ts";
import { isUsable } from "../git/worktrees.ts";
import type { Db } from "../store/database.ts";
import { HekateError } from "../system/errors.ts";
import { digest } from "../system/ids.ts";
import { lock } from "../system/lock.ts";
import { clipMiddle } from "../system/text.ts";
import type { Epic } from "../tasks/epics.ts";
import { leaseWorktree } from "../worktrees/pool.ts";
import { prepareWorktree } from "../worktrees/prepare.ts";
import { runScript, type ScriptResult, type WorktreeContext } from "../worktrees/run-script.ts";
import { knownResult, recordResult } from "./results.ts";

export type Check = Recipe["checks"][number];

/** With several checks, the first that failed or else the last. */
export type CheckResult = ScriptResult & {
  /** Nothing had to run: every result was known. */
  cached: boolean;
};

export type CheckOptions = {
  /** By default, those of `checksFor`. */
  checks?: Check[];
  /** Run again whatever is known. */
  fresh?: boolean;
  /** Run again what is known to have failed. */
  retryRed?: boolean;
  signal?: AbortSignal | undefined;
};

export function matchesAny(patterns: string[], path: string): boolean {
  return patterns.some((pattern) => new Bun.Glob(pattern).match(path) || path.startsWith(pattern.replace(/\/?$/, "/")));
}

/** The checks that cover the paths which a change touches. */
export async function checksFor({ repo, recipe }: Epic, { base, tree }: Change): Promise<Check[]> {
  if (recipe.checks.every(({ paths }) => paths.length === 0)) return recipe.checks;
  const changed = await changedPaths(repo, base, tree);
  return recipe.checks.filter(({ paths }) => paths.length === 0 || changed.some((path) => matchesAny(paths, path)));
}

/** Runs the project's check on exactly this tree, in a clean worktree. Undefined when no check applies. */
export async function runCheck(
  { db, config }: { db: Db; config: Config },
  epic: Epic,
  change: Change,
  { fresh, retryRed, signal, ...options }: CheckOptions = {},
): Promise<CheckResult | undefined> {
  const checks = options.checks ?? (await checksFor(epic, change));
  if (checks.length === 0) return undefined;
  // Whoever comes second for the same tree waits here, and then finds the first one's result.
  using _tree = await lock(paths.lock(join(epic.id, `tree-${change.tree}`)), signal);

  const known = checks.map(({ run }) => {
    const result = knownResult(db, epic.id, change.tree, run);
    return fresh || (retryRed && !result?.passed) ? undefined : result;
  });
  const settled = known.find((result) => result?.passed === false) ?? (known.every(Boolean) && known.at(-1));
  if (settled) return { ...settled, cached: true };

  using site = await leaseWorktree(config, epic);
  const setup = await prepareWorktree(site, { commit: await commitFor(epic, change), signal });
  if (setup?.passed === false) return { ...setup, cached: false };

  using _turn = epic.recipe.exclusive ? await lockExclusive(epic, signal) : undefined;
  let result: ScriptResult | undefined;
  for (const { run, timeout } of checks.filter((_, index) => !known[index])) {
    result = await runCheckCommand(site, { run, timeout }, signal);
    recordResult(db, epic.id, change.tree, result);
    if (!result.passed) break;
  }
  return result && { ...result, cached: false };
}

/** What is done to a check from outside must not be taken for its verdict on the tree. */
async function runCheckCommand(site: WorktreeContext, { run, timeout }: Omit<Check, "paths">, signal?: AbortSignal) {
  // CI keeps test runners out of their watch modes.
  const once = () => runScript(site, run, { timeoutMs: timeout, signal, env: { CI: "true" } });
  const first = await once();
  const result = first.killed && first.durationMs < timeout ? await once() : first;
  if (!isUsable(site.epic, site.worktree))
    throw new HekateError(`the worktree ${site.worktree} was deleted during its check`);
  return result;
}

/** With `exclusive`, one check at a time runs for a repository, whichever epic or person starts it. */
export function lockExclusive({ gitDir }: Repository, signal?: AbortSignal): Promise<Disposable> {
  return lock(paths.lock(`exclusive-${digest(gitDir)}`), signal);
}

async function commitFor({ repo }: Epic, change: Change): Promise<string> {
  const { base, tree } = change;
  return (await isEmpty(repo, change)) ? base : commitTree(repo, { tree, parents: [base], message: "Under check" });
}

/** A result as evidence, for a log or a model. */
export function formatScriptResult({ command, output }: ScriptResult, limit = 8000): string {
  return `$ ${command}\n${clipMiddle(output, limit)}`.trimEnd();
}
