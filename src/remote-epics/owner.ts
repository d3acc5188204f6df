// Calls to the worker that owns an epic.

import type { Config } from "../config/config.ts";
import { requireRemoteAccess } from "../config/remote-access.ts";
import { treeOf } from "../git/repository.ts";
import { identifyRepository } from "../memory/repository.ts";
import { callWorker } from "../remote/call.ts";
import type { Channel } from "../remote/channel.ts";
import { RemoteRefusal } from "../remote/channel.ts";
import { bundleLimit, limitToWorker, receiveCommits, sendCommits } from "../remote/commits.ts";
import { describeRemoteFailure, linkTo } from "../remote/link.ts";
import { readWorkers } from "../remote/presence.ts";
import type { RemoteRequest, RequestOf } from "../remote/protocol.ts";
import { actionMessageSchema, objectId } from "../remote/protocol.ts";
import { BrokenSeal } from "../remote/seal.ts";
import type { Db } from "../store/database.ts";
import { logError } from "../store/error-log.ts";
import { recordEvent } from "../store/events.ts";
import { MIGRATIONS } from "../store/migrations.ts";
import { HekateError } from "../system/errors.ts";
import type { Epic } from "../tasks/epics.ts";
import { getGrant, grantOf, outOfReach, updateGrant } from "../tasks/grants.ts";
import type { Task } from "../tasks/tasks.ts";

export async function claimRequestFor(db: Db, { id, repo, base, providerLimit }: Epic): Promise<RequestOf<"claim">> {
  const repository = await identifyRepository(db, repo);
  return { kind: "claim", epic: id, repository, base, providerLimit, format: MIGRATIONS.length };
}

/** The owner's entry says that it has gone, and when it was last there. */
class OwnerAway extends HekateError {
  readonly seenAt: number;

  constructor(message: string, seenAt = 0) {
    super(message);
    this.seenAt = seenAt;
  }
}

/** If it throws, the owner has not acted on the request. */
export async function callOwner(db: Db, config: Config, { id, owner }: Epic, request: RemoteRequest): Promise<Channel> {
  const link = await linkTo(requireRemoteAccess(config));
  const { workers, unreadable } = await readWorkers(link);
  const home = grantOf(db, id)?.home;
  const own = workers.find((worker) => worker.home === home);
  // A state folder that was restored or moved is a new home. It answers for the epics that it has, and takes no grant.
  const worker = own?.present ? own : workers.find(({ name, present }) => present && name === owner);
  if (worker) return callWorker(link, worker, request);
  if (own)
    throw new OwnerAway(own.stopped ? "its hekate worker was stopped" : "it no longer reports to Redis", own.seenAt);
  throw new OwnerAway(unreadable > 0 ? "it may have another HEKATE_REMOTE_SECRET" : "it no longer reports to Redis");
}

/** Records that the owner could not be asked. */
export function recordFailure(db: Db, config: Config, id: string, error: unknown): void {
  const failure = describeRemoteFailure(config, error);
  const heardAt = Math.max(grantOf(db, id)?.heardAt ?? 0, error instanceof OwnerAway ? Math.floor(error.seenAt) : 0);
  updateGrant(db, id, { failure, heardAt });
  if (error instanceof BrokenSeal) recordEvent(db, "remote_message_dropped", { epic: id, reason: error.message });
}

export type ActionCall = {
  name: string;
  input: Record<string, unknown>;
  /** Those that the input names, and that the owner may lack. */
  commits?: string[];
  progress?: { log(text: string): void; warn(text: string): void } | undefined;
};

/** Has the owner run one of Hekate's actions, and returns its result. The action's own error is thrown as a `RemoteRefusal`. */
export async function sendAction(
  db: Db,
  config: Config,
  epic: Epic,
  { progress, commits = [], ...action }: ActionCall,
) {
  const { id, owner } = epic;
  await using channel = await callOwner(db, config, epic, { kind: "action", epic: id, commits, ...action }).catch(
    (error) => {
      recordFailure(db, config, id, error);
      const otherwise = action.name === "cancel" ? `; hekate cancel ${id} --force gives it up without waiting` : "";
      throw new OwnerUnreached(`${id} ${outOfReach(owner, getGrant(db, id))}; nothing was changed`, {
        hint: `try again when it is back${otherwise}`,
      });
    },
  );
  try {
    if (commits.length > 0) await sendCommits(channel, epic.repo, commits, limitToWorker(config));
    for (;;) {
      const message = await channel.receive(actionMessageSchema);
      if (message.kind === "result") return message.result;
      progress?.[message.kind](message.text);
    }
  } catch (error) {
    if (error instanceof RemoteRefusal) throw error;
    recordFailure(db, config, id, error);
    throw new OwnerUnreached(
      `${owner} was lost before it answered (${getGrant(db, id).failure}), so it may or may not have done this`,
      {
        hint: `hekate status ${id} shows which, once it is back`,
      },
    );
  }
}

export class OwnerUnreached extends HekateError {}

/** A task's work as it is in its worktree on the owner. Undefined if that cannot be had now. */
export async function liveTreeOnOwner(db: Db, config: Config, epic: Epic, task: Task): Promise<string | undefined> {
  if (grantOf(db, epic.id)?.failure) return undefined;
  try {
    await using channel = await callOwner(db, config, epic, {
      kind: "snapshot",
      epic: epic.id,
      task: task.id,
      maxBytes: bundleLimit(config),
    });
    const commit = await channel.receive(objectId);
    await receiveCommits(channel, epic.repo, [commit]);
    return await treeOf(epic.repo, commit);
  } catch (error) {
    logError(`asking ${epic.owner} for the work of ${task.id}`, error);
    return undefined;
  }
}
