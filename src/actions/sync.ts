import { refs } from "../git/refs.ts";
import { fetchBranch, lastFetched, nameOf, upstreamOf } from "../git/remotes.ts";
import { isAncestor, mergeBase, resolveCommit } from "../git/repository.ts";
import { ensureMerge, type Incoming } from "../landing/merge-tasks.ts";
import { publishedAs } from "../landing/pushed-ref.ts";
import { requireExtensible } from "../planning/extend-epic.ts";
import { epicView } from "../reporting/status.ts";
import type { Db } from "../store/database.ts";
import { badInput, HekateError, messageOf } from "../system/errors.ts";
import type { Epic } from "../tasks/epics.ts";
import type { Task } from "../tasks/tasks.ts";
import { action, CANNOT_EXTEND, option, optionalText } from "./action.ts";
import { reconcileAndFindEpic } from "./resolve-id.ts";
import { awaitLanding } from "./wait.ts";

export const sync = action({
  input: { epic: optionalText, from: optionalText, detach: option },
  agents: CANNOT_EXTEND,
  async run(context, input) {
    const epic = await reconcileAndFindEpic(context, input.epic);
    const { base, tasks, warnings } = await syncEpic(context.db, epic, input.from);
    for (const warning of warnings) context.progress?.warn(warning);
    if (tasks.length === 0) return { base, epic: epicView(context.db, epic), tasks: [], failed: false, waiting: false };
    return { base, ...(await awaitLanding(context, epic, tasks, input.detach)) };
  },
});

/** Queues a merge of all that the epic lacks: commits on its branch, here and on the remote, and its base's. */
async function syncEpic(db: Db, epic: Epic, from: string | undefined) {
  const { id, repo, branch } = epic;
  await requireExtensible(db, epic);
  if (!(await resolveCommit(repo, refs.tip(id))))
    throw new HekateError(`${id} has only just started; nothing was changed`, { hint: "try again in a moment" });
  const warnings: string[] = [];
  const base = await baseNow(epic, from, warnings);
  if (!(await mergeBase(repo, refs.tip(id), base.commit)))
    throw badInput(`${base.name} shares no history with ${id}`, "name another with --from");

  const own = await resolveCommit(repo, `refs/heads/${branch}`);
  const tasks = [
    ...(own ? await ensureMerge(db, epic, { commit: own, name: `your commits on ${branch}` }) : []),
    ...(await takeInPushed(db, epic).catch((error) => {
      warnings.push(`the pushed branch was not looked at: ${messageOf(error)}`);
      return [];
    })),
    ...(await ensureMerge(db, epic, base)),
  ];
  return { base: base.name, tasks, warnings };
}

/** What others have pushed to the pull request's branch, such as a reviewer's suggestion. */
export async function takeInPushed(db: Db, epic: Epic): Promise<Task[]> {
  const where = await publishedAs(epic);
  const commit = where && (await fetchBranch(epic.repo, where));
  return where && commit ? ensureMerge(db, epic, { commit, name: nameOf(where) }) : [];
}

/** The base branch, here or on its remote, whichever is ahead. */
async function baseNow(epic: Epic, from: string | undefined, warnings: string[]): Promise<Incoming> {
  const { id, repo, baseBranch } = epic;
  const name = from ?? baseBranch;
  if (!name) throw badInput(`${id} did not start from a branch`, `hekate sync ${id} --from REF`);
  const upstream = baseBranch ? await upstreamOf(repo, baseBranch) : undefined;
  const isBase = !baseBranch || name === baseBranch || (upstream !== undefined && name === nameOf(upstream));
  const remote =
    upstream && isBase
      ? await fetchBranch(repo, upstream).catch((error) => {
          warnings.push(`${nameOf(upstream)} is taken as it was last fetched: ${messageOf(error)}`);
          return lastFetched(repo, upstream);
        })
      : undefined;
  const local = await resolveCommit(repo, name);

  if (upstream && remote && !from && remote !== local) {
    if (!local || (await isAncestor(repo, local, remote))) return { commit: remote, name: nameOf(upstream), isBase };
    if (!(await isAncestor(repo, remote, local)))
      warnings.push(`${name} and ${nameOf(upstream)} have diverged; --from ${nameOf(upstream)} brings in the other`);
  }
  if (!local) throw badInput(`${name} is no commit of this repository`, "name a branch, a tag or a commit with --from");
  return { commit: local, name, isBase };
}
