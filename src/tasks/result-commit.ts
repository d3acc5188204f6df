// What git holds of an epic's work.

import { existsSync } from "node:fs";
import { isEmpty } from "../git/commits.ts";
import { refs } from "../git/refs.ts";
import { isAncestor, resolveCommit } from "../git/repository.ts";
import { badInput, HekateError } from "../system/errors.ts";
import type { Epic } from "./epics.ts";
import { changeOf, type Task } from "./tasks.ts";

/** The commit that holds the whole result: the tip, or the branch where the user has committed on top of it. */
export async function resultOf({ id, repo, branch, base, gitDir }: Epic): Promise<string> {
  if (!existsSync(gitDir)) throw new HekateError(`the repository ${repo} is gone`);
  const [tip, head] = await Promise.all([
    resolveCommit(repo, refs.tip(id)),
    resolveCommit(repo, `refs/heads/${branch}`),
  ]);
  if (!tip || !head) return tip ?? head ?? base;
  return (await isAncestor(repo, tip, head)) ? head : tip;
}

/** Whether `hekate clean` has removed its refs. */
export async function isCleaned({ id, repo, branch, tidy, baseline }: Epic): Promise<boolean> {
  // Until its baseline is known, it may never have had any.
  if (!tidy || baseline === "unknown" || !existsSync(repo)) return false;
  return !(await resolveCommit(repo, refs.tip(id))) && !(await resolveCommit(repo, `refs/heads/${branch}`));
}

export async function requireUncleaned(epic: Epic): Promise<void> {
  if (await isCleaned(epic))
    throw badInput(`${epic.id} has been merged and cleaned`, 'further work is a new epic: hekate run "…"');
}

/** Whether the task has a saved change. It may have had an attempt that changed nothing. */
export async function hasWork({ repo }: Epic, task: Task): Promise<boolean> {
  return task.base !== null && !(await isEmpty(repo, changeOf(task)));
}
