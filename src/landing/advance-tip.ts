// Moving the tip takes two writes, to SQLite and to git. The intent is recorded first; after a crash, git is asked
// whether the move happened.

import { advanceBranch, moveRef, readTip, refs } from "../git/refs.ts";
import { isAncestor, resolveCommit } from "../git/repository.ts";
import { type Db, transaction } from "../store/database.ts";
import { type Epic, getEpic, updateEpic } from "../tasks/epics.ts";
import { deleteLanding, landingOf, recordLanding } from "../tasks/landings.ts";
import { markLanded } from "../tasks/outcomes.ts";
import { getTask, type Task } from "../tasks/tasks.ts";
import { fenced, type WorkerContext } from "../tasks/workers.ts";
import { moveBaseAfter } from "./merge-tasks.ts";

/** A task as a commit on top of the tip and of the candidates before it. */
export type Candidate = { task: Task; commit: string; tree: string };

/** Lands these candidates together. False, with nothing changed, if one was taken out of the queue meanwhile. */
export async function advanceTip(
  context: WorkerContext,
  epic: Epic,
  oldTip: string,
  batch: Candidate[],
  checked: boolean,
) {
  const { db } = context;
  const newTip = batch.at(-1)?.commit ?? oldTip;
  const recorded = fenced(context, () => {
    const unchanged = ({ task }: Candidate) => {
      const { state, tree } = getTask(db, task.id);
      return state === "queued" && tree === task.tree;
    };
    if (getEpic(db, epic.id).status !== "active" || !batch.every(unchanged)) return false;
    const commits = Object.fromEntries(batch.map(({ task, commit }) => [task.id, commit]));
    recordLanding(db, epic.id, { oldTip, newTip, commits, checked });
    return true;
  });
  if (!recorded) return false;
  await moveRef(epic.repo, refs.tip(epic.id), newTip, oldTip);
  await settleLanding(db, epic);
  return true;
}

/** Completes a recorded landing if the tip has moved, and else drops it. No lander may be about to move the tip. */
export async function settleLanding(db: Db, epic: Epic): Promise<void> {
  const landing = landingOf(db, epic.id);
  if (!landing) return;
  const tip = await readTip(epic.repo, epic.id);
  // A commit that git has pruned was never the tip.
  const happened =
    (await resolveCommit(epic.repo, landing.newTip)) && (await isAncestor(epic.repo, landing.newTip, tip));
  if (happened) await followTip(db, epic);
  transaction(db, () => {
    deleteLanding(db, epic.id);
    if (!happened) return;
    for (const [id, commit] of Object.entries(landing.commits)) {
      markLanded(db, id, commit, landing.checked);
      moveBaseAfter(db, getTask(db, id));
    }
    if (landing.checked) updateEpic(db, epic.id, { baseline: "green" });
  });
}

/** Brings the branch up to the tip, unless it is checked out or has commits of its own. */
export async function followTip(db: Db, epic: Epic): Promise<void> {
  const followed = await advanceBranch(epic, epic.branch, await readTip(epic.repo, epic.id));
  updateEpic(db, epic.id, { branchBehind: !followed });
}
