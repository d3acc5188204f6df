import { rmSync } from "node:fs";
import * as v from "valibot";
import type { Config } from "../config/config.ts";
import { paths } from "../config/paths.ts";
import { git, gitList } from "../git/git.ts";
import { holdsWork } from "../git/is-merged.ts";
import { lockWorktreeList } from "../git/linked-worktrees.ts";
import { readTip, refs } from "../git/refs.ts";
import { fetchBranch, nameOf, upstreamOf } from "../git/remotes.ts";
import { requireRepository, resolveCommit } from "../git/repository.ts";
import { pushedRefs } from "../landing/pushed-ref.ts";
import { objectId } from "../remote/protocol.ts";
import { sendAction } from "../remote-epics/owner.ts";
import { FRESH_MS, refreshCopy } from "../remote-epics/refresh.ts";
import { reconcile } from "../scheduler/reconcile.ts";
import type { Db } from "../store/database.ts";
import { eventsOfEpic, hasEventSince, recordEvent } from "../store/events.ts";
import { HekateError, messageOf } from "../system/errors.ts";
import { listSome } from "../system/text.ts";
import { addEpicNote, type Epic, epicsOfRepository, getEpic, updateEpic } from "../tasks/epics.ts";
import { getGrant, grantOf } from "../tasks/grants.ts";
import { hasWork, isCleaned, resultOf } from "../tasks/result-commit.ts";
import { announce } from "../tasks/session-notices.ts";
import { isDone, tasksOf } from "../tasks/tasks.ts";
import { worktreesOf } from "../worktrees/metadata.ts";
import { removeWorktrees } from "../worktrees/pool.ts";
import { action, type Context, option, optionalText } from "./action.ts";
import { findEpic } from "./resolve-id.ts";
import { saveIfInterrupted } from "./try.ts";

type MergeStatus = { merged: true; into: string } | { merged: false; why: string };

type Outcome = { id: string; action: "removed" | "would remove" | "kept" | "failed"; reason: string; kept: string[] };

export const clean = action({
  input: { epic: optionalText, dryRun: option },
  async run(context, { dryRun, ...input }) {
    if (!dryRun) await reconcile(context.db, context.config);
    const all =
      input.epic === undefined
        ? epicsOfRepository(context.db, (await requireRepository(context.cwd)).gitDir)
        : [await findEpic(context, input.epic)];
    const epics: Epic[] = [];
    for (const epic of all) {
      if (await isCleaned(epic)) continue;
      if (epic.owner) await refreshCopy(context.db, context.config, epic.id, { maxAgeMs: FRESH_MS });
      epics.push(getEpic(context.db, epic.id));
    }
    for (const name of await fetchBases(epics))
      context.progress?.warn(`${name} could not be fetched, so a merge there may be missed`);

    const outcomes: Outcome[] = [];
    for (const epic of epics) outcomes.push(await outcomeOf(context, epic, dryRun));
    return outcomes;
  },
});

/** On an epic's owner: removes what is left there, once its user has merged it into `into` on their own machine. */
export const discard = action({
  input: { epic: v.string(), tip: objectId, into: v.string() },
  async run(context, { tip, into, ...input }) {
    const epic = await findEpic(context, input.epic);
    if (await isCleaned(epic)) return;
    if (!epic.tidy || (await resultOf(epic)) !== tip)
      throw new HekateError(`its owner has newer work on it; hekate status ${epic.id} fetches that`);
    await cleanEpic(context.db, context.config, epic, into);
  },
});

async function outcomeOf({ db, config }: Context, epic: Epic, dryRun: boolean): Promise<Outcome> {
  const { id } = epic;
  try {
    const status = await mergeStatusOf(db, epic);
    if (!status.merged) return { id, action: "kept", reason: `as ${status.why}`, kept: [] };
    const kept = dryRun
      ? []
      : [...(await cleanOnOwner(db, config, epic, status.into)), ...(await cleanEpic(db, config, epic, status.into))];
    return { id, action: dryRun ? "would remove" : "removed", reason: `as it is in ${status.into}`, kept };
  } catch (error) {
    return { id, action: "failed", reason: `as ${messageOf(error)}`, kept: [] };
  }
}

/** Returns a sentence if the owner keeps its part. An owner that has gone for good must not keep this machine's too. */
async function cleanOnOwner(db: Db, config: Config, epic: Epic, into: string): Promise<string[]> {
  const { id, repo, owner } = epic;
  if (!owner) return [];
  if (getGrant(db, id).failure) return [`${owner} is out of reach, so its refs and logs of the epic stay there.`];
  await sendAction(db, config, epic, { name: "discard", input: { epic: id, tip: await readTip(repo, id), into } });
  return [];
}

/** A pull request is merged on the remote, whether or not the user has pulled since. Returns what could not be fetched. */
async function fetchBases(epics: Epic[]): Promise<string[]> {
  const unreached: string[] = [];
  for (const { repo, baseBranch } of new Map(epics.map((epic) => [epic.baseBranch, epic])).values()) {
    const upstream = baseBranch && (await upstreamOf(repo, baseBranch));
    if (upstream) await fetchBranch(repo, upstream).catch(() => unreached.push(nameOf(upstream)));
  }
  return unreached;
}

/** The branches that the epic may be merged into: its base, local and remote, any target of `hekate merge`, the trunk. */
async function targetsOf(db: Db, { id, repo, baseBranch, branch }: Epic): Promise<string[]> {
  const upstream = baseBranch && (await upstreamOf(repo, baseBranch));
  const names = [
    baseBranch,
    upstream && nameOf(upstream),
    ...eventsOfEpic(db, id, "epic_merged").map(({ data }) => String(data.into)),
    "origin/HEAD",
    "main",
    "master",
  ];
  return [...new Set(names)].flatMap((name) => (name && name !== "HEAD" && name !== branch ? name : []));
}

/** Changes nothing. */
async function mergeStatusOf(db: Db, epic: Epic): Promise<MergeStatus> {
  const { id, repo, branch, status } = epic;
  const keep = (why: string): MergeStatus => ({ merged: false, why });
  const tasks = tasksOf(db, id);
  if (!epic.tidy || epic.baseline === "unknown" || tasks.length === 0) return keep(`it is ${status}`);
  const { missingCode } = grantOf(db, id) ?? {};
  if (missingCode) return keep(`its work could not be fetched: ${missingCode}`);
  // They could still be retried, which needs the tip.
  const undone = tasks.filter((task) => !isDone(task)).map(({ key }) => key);
  if (undone.length > 0) return keep(`it is ${status}, with ${listSome(undone)} neither landed nor skipped`);
  const listing = await gitList(repo, ["worktree", "list", "--porcelain", "-z"]);
  if (listing.includes(`branch refs/heads/${branch}`)) return keep(`${branch} is checked out`);

  const heads = await Promise.all([refs.tip(id), `refs/heads/${branch}`].map((ref) => resolveCommit(repo, ref)));
  const works = [...new Set(heads)].filter((head) => head !== undefined);
  for (const into of await targetsOf(db, epic)) {
    const target = await resolveCommit(repo, into);
    if (target && (await Promise.all(works.map((work) => holdsWork(repo, target, work)))).every(Boolean))
      return { merged: true, into };
  }
  return keep("it has not been merged");
}

/** Removes what is left of a merged epic. Returns a sentence for each piece of work that never landed, and so stays. */
async function cleanEpic(db: Db, config: Config, epic: Epic, into: string): Promise<string[]> {
  const { id, repo, branch } = epic;
  for (const worktree of worktreesOf(id)) await saveIfInterrupted(epic, worktree);
  const worktrees = await removeWorktrees(config, epic);
  if (getEpic(db, id).endedAt !== epic.endedAt) return ["It was opened again meanwhile, so its branch and refs stay."];

  const obsolete = new Set([refs.tip(id)]);
  for (const task of tasksOf(db, id)) {
    const unlanded = task.state !== "landed" && (await hasWork(epic, task));
    if (!unlanded) obsolete.add(refs.work(id, task.key));
  }
  const all = (await git(repo, ["for-each-ref", "--format=%(refname)", refs.all(id)])).split("\n").filter(Boolean);
  const isObsolete = (ref: string) => obsolete.has(ref) || ref.startsWith(pushedRefs(id));

  updateEpic(db, id, { branchBehind: false });
  if (await resolveCommit(repo, `refs/heads/${branch}`)) {
    using _list = await lockWorktreeList(epic);
    // Unlike update-ref, this refuses a branch that is checked out or being rebased.
    await git(repo, ["branch", "--quiet", "-D", branch]);
  }
  rmSync(paths.logs(id), { recursive: true, force: true });
  for (const lock of [paths.lock(`try-${id}`), paths.remoteEpicLock(id)]) rmSync(lock, { force: true });
  // The tip ref is deleted last, so that the next clean finishes an interrupted one.
  const stdin = all.filter(isObsolete).map((ref) => `delete ${ref}\n`);
  await git(repo, ["update-ref", "--stdin"], { stdin: stdin.join("") });

  const kept = [
    ...worktrees,
    ...all.filter((ref) => !isObsolete(ref)).map((ref) => `${ref} holds work that never landed, and stays.`),
  ];
  for (const note of [`Merged into ${into}, and cleaned.`, ...kept]) addEpicNote(db, id, note);
  announce(db, id, undefined);
  // A merge that was made without Hekate has no event yet.
  if (!hasEventSince(db, "epic_merged", { epic: id }, epic.endedAt)) recordEvent(db, "epic_merged", { epic: id, into });
  recordEvent(db, "epic_cleaned", { epic: id, into });
  return kept;
}
