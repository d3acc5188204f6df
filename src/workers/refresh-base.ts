import { tryGit } from "../git/git.ts";
import { moveRef, refs, SENT_BASE } from "../git/refs.ts";
import { isAncestor, resolveCommit } from "../git/repository.ts";
import { getEpic, updateEpic } from "../tasks/epics.ts";
import { tasksOf } from "../tasks/tasks.ts";
import { fenced, type WorkerContext } from "../tasks/workers.ts";

/**
 * An epic that is opened again before any task has begun, as after a red check, starts from what the user has
 * committed since: on the epic's own branch, or else on the branch that it started from.
 */
export async function restartFromLatest(context: WorkerContext): Promise<void> {
  const { id, repo, base, baseBranch, branch, submittedBy } = getEpic(context.db, context.epicId);
  const tip = await resolveCommit(repo, refs.tip(id));
  if (!tip || tasksOf(context.db, id).some((task) => task.base !== null || task.state === "working")) return;

  const own = await resolveCommit(repo, `refs/heads/${branch}`);
  if (own && !(await isAncestor(repo, own, tip))) {
    if (await isAncestor(repo, tip, own)) await moveRef(repo, refs.tip(id), own, tip);
    return;
  }

  // For an epic from another machine, this clone's branch of that name is not the user's.
  const source = submittedBy ? `${refs.inUse(id)}/${SENT_BASE}` : baseBranch;
  const latest = source && (await resolveCommit(repo, source));
  // Any other tip has commits of the user's on it. After a crash between the two writes below, it is `latest` already.
  if (!latest || latest === base || (tip !== base && tip !== latest)) return;
  // The branch cannot follow onto an amended commit, so it is made anew. Git refuses that while it is checked out.
  const inTheWay = own && !(await isAncestor(repo, own, latest));
  if (inTheWay && (await tryGit(repo, ["branch", "-D", branch])).code !== 0) return;
  await moveRef(repo, refs.tip(id), latest, tip);
  fenced(context, () => updateEpic(context.db, id, { base: latest }));
}
