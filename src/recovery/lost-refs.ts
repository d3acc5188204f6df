// Takes an epic up again after its repository has been moved, or after its refs have been deleted.

import { existsSync } from "node:fs";
import { git, tryGit } from "../git/git.ts";
import { moveRef, refs, saveTree } from "../git/refs.ts";
import { repositoryAround, resolveCommit } from "../git/repository.ts";
import type { Db } from "../store/database.ts";
import { badInput } from "../system/errors.ts";
import type { Epic } from "../tasks/epics.ts";
import { epicsOfRepository, knownGitDirs, updateEpic } from "../tasks/epics.ts";
import { changeOf, tasksOf, updateTask } from "../tasks/tasks.ts";
import { transitionTask } from "../tasks/transitions.ts";

export const repositoryGone = ({ id, repo }: Epic) =>
  `Its repository is no longer at ${repo}. If it has moved, run \`hekate retry ${id}\` in its new place.`;

/** Epics whose repository is gone belong to this one if it has their refs, which carry their random ids. */
export async function followMovedRepository(db: Db, cwd: string): Promise<void> {
  const homeless = knownGitDirs(db).filter((gitDir) => !existsSync(gitDir));
  const here = homeless.length > 0 && (await repositoryAround(cwd));
  if (!here) return;
  const names = new Set(
    (await git(here.repo, ["for-each-ref", "--format=%(refname)", "refs/hekate", "refs/heads"])).split("\n"),
  );
  for (const epic of homeless.flatMap((gitDir) => epicsOfRepository(db, gitDir))) {
    if (!names.has(refs.tip(epic.id)) && !names.has(`refs/heads/${epic.branch}`)) continue;
    updateEpic(db, epic.id, { ...here, notes: epic.notes.filter((note) => note !== repositoryGone(epic)) });
  }
}

/** Makes the tip and the tasks' refs again from the database, if they are missing. */
export async function restoreRefs(db: Db, epic: Epic): Promise<void> {
  const { id, repo } = epic;
  if (!existsSync(epic.gitDir))
    throw badInput(`the repository ${repo} is gone`, `if it has moved, run this in its new place`);
  if (epic.baseline === "unknown" || (await resolveCommit(repo, refs.tip(id)))) return;
  const tasks = tasksOf(db, id);
  // Commits of the user's own on the branch have passed no check. They are taken in as usual.
  const landed = [epic.base, ...tasks.flatMap(({ landedAs }) => landedAs ?? [])];
  const latest = await tryGit(repo, ["merge-base", "--independent", ...landed]);
  if (latest.code !== 0)
    throw badInput(`git no longer has all that ${id} landed; nothing was changed`, "start a new epic from its branch");
  await moveRef(repo, refs.tip(id), latest.stdout.split("\n")[0] ?? "", undefined);

  for (const task of tasks.filter((each) => each.base && each.state !== "landed")) {
    const { base, tree } = changeOf(task);
    const isWhole = (await tryGit(repo, ["rev-list", "--objects", "--quiet", tree, `^${base}`])).code === 0;
    if (isWhole) await saveTree(repo, refs.work(id, task.key), tree, base);
    else {
      // Its conversation remembers work that git has pruned, so it starts afresh.
      updateTask(db, task.id, { base: null, tree: null, sessionId: null, worktreeReady: false });
      transitionTask(db, task.id, "tell");
    }
  }
}
