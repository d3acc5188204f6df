// Commits from elsewhere enter an epic as a task whose change is already made. So they pass the same check as any
// other, and a conflict goes to an agent.

import * as v from "valibot";
import { git } from "../git/git.ts";
import { readTip } from "../git/refs.ts";
import { isAncestor, mergeBase, resolveCommit, treeOf } from "../git/repository.ts";
import { extendEpic } from "../planning/extend-epic.ts";
import { objectId } from "../remote/protocol.ts";
import { type Db, transaction } from "../store/database.ts";
import { addOwnTask } from "../tasks/add.ts";
import { type Epic, updateEpic } from "../tasks/epics.ts";
import { getTask, type Task, tasksOf } from "../tasks/tasks.ts";
import { transitionTask } from "../tasks/transitions.ts";

/** `isBase` for the newer commits of the branch that the epic started from. */
export const incomingSchema = v.strictObject({ commit: objectId, name: v.string(), isBase: v.optional(v.boolean()) });
export type Incoming = v.InferOutput<typeof incomingSchema>;

const BASE_MERGE = "sync";

/** Returns a function that queues the merge. Undefined if the tip has the commit already, or no history in common with it. */
async function prepareMerge(db: Db, { id, repo }: Epic, { commit, name, isBase }: Incoming) {
  const tip = await readTip(repo, id);
  if (await isAncestor(repo, commit, tip)) return undefined;
  const base = await mergeBase(repo, tip, commit);
  if (!base) return undefined;
  const tree = await treeOf(repo, commit);
  const subjects = await git(repo, ["log", "--no-show-signature", "-30", "--format=- %s", `${tip}..${commit}`, "--"]);
  const chore = {
    id: isBase ? BASE_MERGE : "merge",
    title: `Merge ${name}`,
    description: `These commits of ${name} are being merged into the epic. Keep what they do and what the epic does, and make the check pass.\n\n${subjects}`,
  };
  return () =>
    addOwnTask(db, id, chore, { origin: "merge", state: "queued", queuedAt: 0, base, tree, mergeParent: commit });
}

/** The user's own commits on the epic's branch are taken in, never overwritten: each once, and one merge at a time. */
export async function takeInBranch(db: Db, epic: Epic): Promise<Task | undefined> {
  const commit = await resolveCommit(epic.repo, `refs/heads/${epic.branch}`);
  if (!commit) return undefined;
  const queue = await prepareMerge(db, epic, { commit, name: `your commits on ${epic.branch}` });
  const inTheWay = ({ mergeParent, endedAt }: Task) => mergeParent === commit || (mergeParent !== null && !endedAt);
  return queue && transaction(db, () => (tasksOf(db, epic.id).some(inTheWay) ? undefined : queue()));
}

/** Merges that a person asks for, as far as there is anything to merge. */
export async function ensureMerges(db: Db, epic: Epic, all: Incoming[]): Promise<Task[]> {
  const tasks: Task[] = [];
  for (const incoming of all) tasks.push(...(await ensureMerge(db, epic, incoming)));
  return tasks;
}

/** One that was given up is tried again. */
async function ensureMerge(db: Db, epic: Epic, incoming: Incoming): Promise<Task[]> {
  const queue = await prepareMerge(db, epic, incoming);
  if (!queue) return [];
  return extendEpic(db, epic, () => {
    const earlier = tasksOf(db, epic.id).find(({ mergeParent }) => mergeParent === incoming.commit);
    if (!earlier) return [queue()];
    if (earlier.endedAt) transitionTask(db, earlier.id, "retry", { wantsTip: true });
    return [getTask(db, earlier.id)];
  });
}

/** Once the base's newer commits have landed, the epic's own change is what it adds to them. */
export function moveBaseAfter(db: Db, { epicId, key, mergeParent }: Task): void {
  if (mergeParent && key.startsWith(BASE_MERGE)) updateEpic(db, epicId, { base: mergeParent });
}
