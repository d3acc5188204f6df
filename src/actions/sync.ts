import * as v from "valibot";
import { refs } from "../git/refs.ts";
import { fetchBranch, lastFetched, nameOf, upstreamOf } from "../git/remotes.ts";
import { isAncestor, mergeBase, resolveCommit } from "../git/repository.ts";
import { ensureMerges, type Incoming, incomingSchema } from "../landing/merge-tasks.ts";
import { publishedAs } from "../landing/pushed-ref.ts";
import { requireExtensible } from "../planning/extend-epic.ts";
import { epicView } from "../reporting/status.ts";
import type { Db } from "../store/database.ts";
import { badInput, HekateError, messageOf } from "../system/errors.ts";
import type { Epic } from "../tasks/epics.ts";
import { tasksOf } from "../tasks/tasks.ts";
import type { Context } from "./action.ts";
import { action, CANNOT_EXTEND, option, optionalText } from "./action.ts";
import { onOwner, requireFetched } from "./owner.ts";
import { findEpic, reconcileAndFindEpic } from "./resolve-id.ts";
import type { Landing } from "./wait.ts";
import { awaitLanding, LANDING } from "./wait.ts";

export const sync = action({
  input: { epic: optionalText, from: optionalText, detach: option },
  agents: CANNOT_EXTEND,
  async run(context, input) {
    const epic = await reconcileAndFindEpic(context, input.epic);
    requireFetched(context, epic);
    const { base, incoming, warnings } = await findIncoming(context.db, epic, input.from);
    for (const warning of warnings) context.progress?.warn(warning);
    return { base, ...(await land(context, epic, incoming, input.detach)) };
  },
});

/** On an epic's owner: the part of `sync` that changes the epic. */
export const takeIn = action({
  input: { epic: v.string(), incoming: v.array(incomingSchema), detach: option },
  async run(context, { incoming, detach, ...input }) {
    const epic = await findEpic(context, input.epic);
    await requireExtensible(context.db, epic);
    return land(context, epic, incoming, detach);
  },
});

async function land(context: Context, epic: Epic, incoming: Incoming[], detach: boolean): Promise<Landing> {
  const commits = incoming.map(({ commit }) => commit);
  if (epic.owner)
    return onOwner(context, epic, { name: "takeIn", input: { epic: epic.id, incoming, detach }, commits }, LANDING);
  const tasks = await ensureMerges(context.db, epic, incoming);
  if (tasks.length === 0) return { epic: epicView(context.db, epic), tasks: [], failed: false, waiting: false };
  return awaitLanding(context, epic, tasks, detach);
}

/** The head of the epic's branch, if the user has committed there. */
async function ownCommitsOn({ id, repo, branch }: Epic): Promise<string | undefined> {
  const [own, tip] = await Promise.all([`refs/heads/${branch}`, refs.tip(id)].map((ref) => resolveCommit(repo, ref)));
  return own && tip && !(await isAncestor(repo, own, tip)) ? own : undefined;
}

const ownCommits = async (epic: Epic): Promise<Incoming[]> => {
  const commit = await ownCommitsOn(epic);
  return commit ? [{ commit, name: `your commits on ${epic.branch}` }] : [];
};

/** An epic on this machine takes in the user's commits on its branch by itself. An owner must be sent them. */
export async function sendOwnCommits(context: Context, epic: Epic): Promise<void> {
  const merged = new Set(tasksOf(context.db, epic.id).map(({ mergeParent }) => mergeParent));
  const incoming = (await ownCommits(epic)).filter(({ commit }) => !merged.has(commit));
  if (incoming.length > 0) await land(context, epic, incoming, true);
}

/** All that the epic may lack: commits on its branch, here and on the remote, and its base's. */
async function findIncoming(db: Db, epic: Epic, from: string | undefined) {
  const { id, repo } = epic;
  await requireExtensible(db, epic);
  if (!(await resolveCommit(repo, refs.tip(id))))
    throw new HekateError(`${id} has only just started; nothing was changed`, { hint: "try again in a moment" });
  const warnings: string[] = [];
  const base = await baseNow(epic, from, warnings);
  if (!(await mergeBase(repo, refs.tip(id), base.commit)))
    throw badInput(`${base.name} shares no history with ${id}`, "name another with --from");

  const pushed = await pushedByOthers(epic).catch((error) => {
    warnings.push(`the pushed branch was not looked at: ${messageOf(error)}`);
    return [];
  });
  return { base: base.name, incoming: [...(await ownCommits(epic)), ...pushed, base], warnings };
}

/** The pull request's branch, to which others may have pushed, such as a reviewer's suggestion. */
export async function pushedByOthers(epic: Epic): Promise<Incoming[]> {
  const where = await publishedAs(epic);
  const commit = where && (await fetchBranch(epic.repo, where));
  return where && commit ? [{ commit, name: nameOf(where) }] : [];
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

/** An epic in which no task has begun starts again from what the user has committed since, which its owner lacks. */
export async function sendLatestBase(context: Context, epic: Epic): Promise<void> {
  const { id, repo, base, baseBranch } = epic;
  if (tasksOf(context.db, id).some((task) => task.base !== null)) return sendOwnCommits(context, epic);
  const commit = (await ownCommitsOn(epic)) ?? (baseBranch && (await resolveCommit(repo, baseBranch)));
  if (commit && commit !== base)
    await onOwner(context, epic, { name: "restartFrom", input: { epic: id, commit }, commits: [commit] }, {});
}
