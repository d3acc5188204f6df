// Finds out whether the check's tests see what an epic changed: it breaks those files, and the tests must turn red.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Check } from "../../config/recipe.ts";
import { gitList } from "../../git/git.ts";
import { changedPaths, fileAt } from "../../git/repository.ts";
import { listSome } from "../../system/text.ts";
import type { Epic } from "../../tasks/epics.ts";
import { updateEpic } from "../../tasks/epics.ts";
import { logEntry, logPath } from "../../tasks/log.ts";
import type { Task } from "../../tasks/tasks.ts";
import { tasksIn, updateTask } from "../../tasks/tasks.ts";
import type { WorkerContext } from "../../tasks/workers.ts";
import { fenced } from "../../tasks/workers.ts";
import { commitFor, leaseWorktree } from "../../worktrees/pool.ts";
import { resetWorktree } from "../../worktrees/prepare.ts";
import type { WorktreeContext } from "../../worktrees/run-script.ts";
import { snapshotWork } from "../../worktrees/save.ts";
import { checkIn } from "../executor.ts";
import { matchesAny } from "../paths.ts";
import { takePlace } from "../queue.ts";
import { needOf } from "../run-check.ts";
import type { Group } from "./languages.ts";
import { groupsOf } from "./languages.ts";
import { testStepsOf } from "./test-steps.ts";

/** Each group costs a run of the tests. */
const MOST_GROUPS = 8;

/** Sets `covered` on each landed task. */
export async function proveCoverage(context: WorkerContext, epic: Epic, tip: string): Promise<void> {
  const { db, config } = context;
  const { repo } = epic;
  const inTree = new Set(await regularFiles(repo, tip));
  const filesOf = new Map<Task, string[]>();
  for (const task of tasksIn(db, epic.id, ["landed"])) {
    const isOwnWork = task.landedAs && task.origin !== "merge" && task.origin !== "revert";
    const changed = isOwnWork ? await changedPaths(repo, `${task.landedAs}^`, `${task.landedAs}`) : [];
    filesOf.set(
      task,
      changed.filter((path) => inTree.has(path)),
    );
  }
  const groups = config.checks.coverage ? groupsOf([...new Set([...filesOf.values()].flat())], [...inTree]) : [];
  if (groups.length > 0) updateEpic(db, epic.id, { reason: "proving that the check sees the change" });

  const verdicts = new Map<string, boolean | null>();
  const prover = proverFor(context, epic, tip);
  for (const [index, group] of groups.entries()) {
    const seen = index < MOST_GROUPS ? await prover(group) : null;
    for (const path of group.files) verdicts.set(path, seen);
    const what = `${group.language.name} in ${group.project || "./"} (${listSome(group.files)})`;
    logEntry(
      logPath(epic.id),
      "note",
      `${seen === null ? "It is unproven whether the tests see" : seen ? "The tests see" : "No test sees"} the changed ${what}.`,
    );
  }
  fenced(context, () => {
    for (const [task, files] of filesOf) {
      const own = files.filter((path) => verdicts.has(path));
      const unseen = own.filter((path) => verdicts.get(path) === false);
      const isProven = own.length > 0 && own.every((path) => verdicts.get(path));
      updateTask(db, task.id, { unseenFiles: unseen, covered: unseen.length > 0 ? false : isProven || null });
    }
  });
}

async function regularFiles(repo: string, commit: string): Promise<string[]> {
  const entries = await gitList(repo, ["ls-tree", "-r", "-z", "--full-tree", commit]);
  return entries.filter((entry) => entry.startsWith("100")).map((entry) => entry.slice(entry.indexOf("\t") + 1));
}

/** The function that it returns gives true if the tests see a group, false if not, and null if that cannot be told. */
function proverFor(context: WorkerContext, epic: Epic, tip: string) {
  const { finalCheck, timeout } = epic.recipe;
  const all: Check[] = [...epic.recipe.checks, ...(finalCheck ? [{ run: finalCheck, paths: [], timeout }] : [])];
  const passesUnbroken = new Map<string, Promise<boolean>>();

  return async (group: Group): Promise<boolean | null> => {
    const commands: Check[] = [];
    for (const check of all) {
      const applies = check.paths.length === 0 || group.files.some((path) => matchesAny(check.paths, path));
      const run =
        applies && check.kind !== "lint" && (await testStepsOf(check.run, (path) => fileAt(epic.repo, tip, path)));
      if (run) commands.push({ ...check, run });
    }
    if (commands.length === 0) return false;

    const broken = await runOn(context, epic, tip, commands, group);
    if (broken?.passed !== false) return false;
    const red = commands.find(({ run }) => run === broken.command);
    if (!red || broken.killed) return null;
    // A step that is red anyway proves nothing. One that landing ran as it stands is known to be green.
    if (epic.baseline === "green" && all.some(({ run }) => run === red.run)) return true;
    const control = async () => (await runOn(context, epic, tip, [red]))?.passed === true;
    return (await passesUnbroken.getOrInsertComputed(red.run, control)) || null;
  };
}

/** Runs these commands on the tip, with a group's files broken. No result is stored, since none is about real work. */
async function runOn({ db, config }: WorkerContext, epic: Epic, tip: string, commands: Check[], group?: Group) {
  using _place = await takePlace(db, () => ({ urgency: "normal", ...needOf({ db, config }, epic, commands) }));
  using lease = await leaseWorktree(config, epic);
  const commit = group ? await commitBroken(lease, tip, group) : tip;
  return await checkIn(lease, commit, commands, { onResult() {} });
}

async function commitBroken(lease: WorktreeContext, tip: string, { language, files }: Group): Promise<string> {
  const { project, worktree } = lease;
  await resetWorktree(project, worktree, { commit: tip });
  for (const path of files.map((file) => join(worktree, file)).filter((file) => existsSync(file)))
    writeFileSync(path, language.broken(readFileSync(path, "utf8")));
  const { tree } = await snapshotWork(project, worktree, tip);
  return commitFor(lease, { base: tip, tree });
}
