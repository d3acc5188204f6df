// Keeps this home's copy of a granted epic up to date. Every view reads that copy as it reads any other epic, so what
// was last heard is there when the owner is not.

import * as v from "valibot";
import type { Config } from "../config/config.ts";
import { paths } from "../config/paths.ts";
import { remoteAccess } from "../config/remote-access.ts";
import { redisState } from "../redis/sync.ts";
import { RemoteRefusal } from "../remote/channel.ts";
import { limitToWorker, sendCommits } from "../remote/commits.ts";
import { rememberWorkers } from "../remote/known-workers.ts";
import { linkTo } from "../remote/link.ts";
import { readWorkers } from "../remote/presence.ts";
import type { Db } from "../store/database.ts";
import { readEpicRows } from "../store/epic-rows.ts";
import { MINUTE, SECOND } from "../system/clock.ts";
import { environment } from "../system/environment.ts";
import { lock } from "../system/lock.ts";
import { timing } from "../system/timing.ts";
import type { Epic } from "../tasks/epics.ts";
import { getEpic } from "../tasks/epics.ts";
import { changeCopy, getGrant, openGrants, updateGrant } from "../tasks/grants.ts";
import { announce } from "../tasks/session-notices.ts";
import { cancelEpic } from "../tasks/steering.ts";
import { fetchCopy } from "./fetch.ts";
import { callOwner, claimRequestFor, OwnerUnreached, recordFailure, sendAction } from "./owner.ts";

type Options = {
  /** Nothing is asked if the owner was asked this recently, and since this process began. */
  maxAgeMs?: number;
  /** Fetch the rows and the refs even if they seem unchanged. */
  anew?: boolean;
};

/** For a view that asks again and again. */
export const FRESH_MS = SECOND / 2;

/** Never throws for a fault of Redis or of the owner: the grant records it. */
export async function refreshCopy(
  db: Db,
  config: Config,
  id: string,
  { maxAgeMs = 0, anew = false }: Options = {},
): Promise<void> {
  const isDue = () => {
    const { triedAt } = getGrant(db, id);
    if (triedAt < performance.timeOrigin) return true;
    // A clock that was set back must not hold it off.
    return maxAgeMs === 0 || Date.now() - triedAt >= maxAgeMs || triedAt - Date.now() > MINUTE;
  };
  if (environment().worker || !isDue()) return;
  // A process that was suspended with the lock would hold up every other.
  using turn = await lock(paths.remoteEpicLock(id), AbortSignal.timeout(timing().remoteSilence)).catch(() => undefined);
  if (!turn || !isDue()) return;

  const started = Date.now();
  try {
    const epic = getEpic(db, id);
    if (!getGrant(db, id).accepted) await deliverGrant(db, config, epic);
    if (getGrant(db, id).abandoned) await deliverCancel(db, config, epic);
    await fetchCopy(db, config, epic, anew);
    updateGrant(db, id, { heardAt: Date.now(), triedAt: Date.now(), failure: null });
  } catch (error) {
    if (!(error instanceof OwnerUnreached)) recordFailure(db, config, id, error);
    // After a failure that took long, such as a timeout, views are left alone for twice as long.
    updateGrant(db, id, { triedAt: Date.now() + Math.min(2 * (Date.now() - started), MINUTE / 2) });
  }
}

export async function refreshOpenCopies(db: Db, config: Config, maxAgeMs = FRESH_MS): Promise<void> {
  await Promise.all(openGrants(db).map(({ epicId }) => refreshCopy(db, config, epicId, { maxAgeMs })));
}

async function deliverGrant(db: Db, config: Config, epic: Epic): Promise<void> {
  const { id, owner } = epic;
  const request = { ...(await claimRequestFor(db, epic)), kind: "grant", home: getGrant(db, id).home } as const;
  await using channel = await callOwner(db, config, epic, request);
  await sendCommits(channel, epic.repo, [epic.base], limitToWorker(config));
  await channel.send(readEpicRows(db, id));
  await channel.receive(v.literal("accepted"));
  updateGrant(db, id, { accepted: 1 });
  announce(db, id, epic.sessionId ? `Epic ${id} runs on ${owner}. This machine may be switched off.` : undefined);
}

async function deliverCancel(db: Db, config: Config, epic: Epic): Promise<void> {
  await sendAction(db, config, epic, { name: "cancel", input: { epic: epic.id } }).catch((error) => {
    // An epic that has completed meanwhile cannot be cancelled, and the copy will say so.
    if (!(error instanceof RemoteRefusal)) throw error;
  });
  updateGrant(db, epic.id, { abandoned: 0, digest: "" });
}

/** Cancels the copy of an epic whose owner is out of reach. The owner is told if it is ever reached again. */
export function abandonEpic(db: Db, epic: Epic): void {
  changeCopy(db, epic.id, () => {
    cancelEpic(db, epic);
    updateGrant(db, epic.id, { abandoned: 1, atRest: 1 });
  });
}

/** Notes which workers there are, for `hekate status`. */
export async function refreshWorkers(db: Db, config: Config): Promise<void> {
  const access =
    redisState(db, config.redis.url).kind === "up" && !environment().worker ? remoteAccess(config) : undefined;
  if (!access) return;
  const listing = await linkTo(access)
    .then(readWorkers)
    .catch(() => undefined);
  rememberWorkers(db, listing?.workers ?? []);
}
