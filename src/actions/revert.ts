import * as v from "valibot";
import { applyChange } from "../git/commits.ts";
import { readTip } from "../git/refs.ts";
import { changedPaths, treeOf } from "../git/repository.ts";
import { extendEpic, noteDecision, requireExtensible } from "../planning/extend-epic.ts";
import { reconcile } from "../scheduler/reconcile.ts";
import { badInput } from "../system/errors.ts";
import { listSome, oneLine } from "../system/text.ts";
import { addOwnTask } from "../tasks/add.ts";
import type { Epic } from "../tasks/epics.ts";
import { statusOf, type Task, tasksOf } from "../tasks/tasks.ts";
import { action, CANNOT_EXTEND, type Context, option } from "./action.ts";
import { onOwner } from "./owner.ts";
import { findTask } from "./resolve-id.ts";
import { awaitLanding, LANDING } from "./wait.ts";

export const revert = action({
  input: { task: v.string(), detach: option },
  agents: CANNOT_EXTEND,
  async run(context, input) {
    await reconcile(context.db, context.config);
    const { epic, task } = await findTask(context, input.task);
    if (epic.owner) return onOwner(context, epic, { name: "revert", input: { ...input, task: task.id } }, LANDING);
    return awaitLanding(context, epic, [await queueRevert(context, epic, task)], input.detach);
  },
});

/** A revert depends on the task that it takes out. One that has been skipped or itself reverted no longer counts. */
function revertOf(task: Task, all: Task[]): Task | undefined {
  return all.find(
    (other) =>
      other.origin === "revert" &&
      other.dependsOn.includes(task.id) &&
      other.state !== "skipped" &&
      revertOf(other, all)?.state !== "landed",
  );
}

/** Queues the inverse of a task's commit. History is never rewritten, so a branch that has been pushed stays valid. */
async function queueRevert({ db, progress }: Context, epic: Epic, task: Task): Promise<Task> {
  const { repo } = epic;
  const refuse = (why: string, hint = `see hekate diff ${epic.id}`) =>
    badInput(`${task.id} ${why}; nothing was changed`, hint);
  const requireNotReverted = () => {
    const earlier = revertOf(task, tasksOf(db, epic.id));
    if (earlier?.state === "landed") throw refuse("is already reverted", `hekate revert ${earlier.id} brings it back`);
    if (earlier?.state === "failed") throw refuse("has a revert that failed", `hekate retry ${earlier.id}`);
    if (earlier) throw refuse("is being reverted", `hekate wait ${epic.id}`);
  };
  if (task.state !== "landed")
    throw refuse(`is ${statusOf(task).replace("_", " ")} and has not landed`, `hekate skip ${task.id} drops it`);
  if (!task.landedAs) throw refuse("changed no file");
  if (task.mergeParent) throw refuse("is a merge of other people's commits", `git revert those on ${epic.branch}`);
  await requireExtensible(db, epic);
  requireNotReverted();

  const change = { base: task.landedAs, tree: await treeOf(repo, `${task.landedAs}^`) };
  const tip = await readTip(repo, epic.id);
  const undone = await applyChange(repo, tip, change);
  if (undone.conflicts.length === 0 && undone.tree === (await treeOf(repo, tip)))
    throw refuse("has left nothing that could be taken out");

  const chore = {
    id: `revert-${task.key}`,
    title: `Revert "${oneLine(task.title, 80)}"`,
    description: `The user wants the task "${task.title}" taken out of the epic. The inverse of its commit ${task.landedAs} is in your worktree. Keep the later work, adapt whatever relied on that task, and make the check pass without bringing it back.`,
    files: (await changedPaths(repo, change.base, change.tree)).slice(0, 50),
    depends_on: [task.key],
  };
  const summary = `This reverts commit ${task.landedAs}.`;
  const decision = `the user has reverted task ${task.key} (${task.title}), and does not want it done again.`;
  const added = extendEpic(db, epic, () => {
    requireNotReverted();
    noteDecision(db, epic.id, decision);
    return addOwnTask(db, epic.id, chore, {
      origin: "revert",
      state: "queued",
      queuedAt: Date.now(),
      summary,
      ...change,
    });
  });
  const dependants = tasksOf(db, epic.id)
    .filter(({ dependsOn, origin, state }) => dependsOn.includes(task.id) && origin !== "revert" && state !== "skipped")
    .map(({ key }) => key);
  if (dependants.length > 0) progress?.warn(`what depends on ${task.key} stays: ${listSome(dependants)}`);
  return added;
}
