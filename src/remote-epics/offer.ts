// Finds an epic its owner. A worker only claims it; this home grants one claim, and writes that to its own disk before
// any worker hears of it. So whatever Redis loses or repeats, the epic has one owner.

import * as v from "valibot";
import { version } from "../../package.json";
import type { Config } from "../config/config.ts";
import { paths } from "../config/paths.ts";
import { requireRemoteAccess } from "../config/remote-access.ts";
import { usableProviders } from "../planning/preflight.ts";
import { mayLeave } from "../providers/repo-access.ts";
import { homeId } from "../redis/sync.ts";
import { callWorker } from "../remote/call.ts";
import { PeerGone, RemoteRefusal } from "../remote/channel.ts";
import { limitToWorker, sendCommits } from "../remote/commits.ts";
import type { RemoteLink } from "../remote/link.ts";
import { describeRemoteFailure, linkTo } from "../remote/link.ts";
import type { RemoteWorker } from "../remote/presence.ts";
import { freePlacesOf, noWorkerAmong, obstacleAt, readWorkers } from "../remote/presence.ts";
import { BrokenSeal } from "../remote/seal.ts";
import type { Db } from "../store/database.ts";
import { durableTransaction, transaction } from "../store/database.ts";
import { recordEvent } from "../store/events.ts";
import { environment } from "../system/environment.ts";
import { explain } from "../system/errors.ts";
import { lock } from "../system/lock.ts";
import { redact } from "../system/redact.ts";
import { requestReconcile } from "../system/self.ts";
import type { Epic } from "../tasks/epics.ts";
import { addEpicNote, epicsToOffer, getEpic, updateEpic } from "../tasks/epics.ts";
import { insertGrant } from "../tasks/grants.ts";
import { announce } from "../tasks/session-notices.ts";
import { tasksOf } from "../tasks/tasks.ts";
import { transitionEpic } from "../tasks/transitions.ts";
import { ownReason, redirectEpic } from "../tasks/ungranted.ts";
import { claimRequestFor } from "./owner.ts";
import { refreshCopy } from "./refresh.ts";

/** Why one worker has not claimed the epic. `unsuited` is known from its entry, and was not asked. */
type Declined = { kind: RemoteRefusal["kind"] | "unsuited"; reason: string };

/** One round of asking. Afterwards the epic is granted, runs here, is paused, or says what it waits for. */
export async function offerEpic(db: Db, config: Config, id: string): Promise<void> {
  if (stillOffered(db, id)) await offerOnce(db, config, id);
  if (getEpic(db, id).owner) await refreshCopy(db, config, id);
}

const stillOffered = (db: Db, id: string) => epicsToOffer(db).find((epic) => epic.id === id);

async function offerOnce(db: Db, config: Config, id: string): Promise<void> {
  using _turn = await lock(paths.remoteEpicLock(id));
  const epic = stillOffered(db, id);
  if (!epic) return;
  try {
    await askWorkers(db, config, epic);
  } catch (error) {
    ifStillOffered(db, epic, () => awaitWorker(db, epic, describeRemoteFailure(config, error)));
  }
}

async function askWorkers(db: Db, config: Config, epic: Epic): Promise<void> {
  if (!mayLeave(config, epic)) return stayHere(db, config, epic, "[repos] keeps its repository on this machine");
  const link = await linkTo(requireRemoteAccess(config));
  const listing = await readWorkers(link);
  const named = epic.runsOn === "any" ? undefined : (epic.runsOn ?? undefined);
  const wanted = listing.workers.filter(({ present, name }) => present && name === (named ?? name));
  const others = wanted.filter(({ home }) => home !== homeId(db));
  if (named && others.length < wanted.length) return stayHere(db, config, epic, `${named} is this machine`);

  const request = await claimRequestFor(db, epic);
  const declined: Declined[] = [];
  for (const worker of others.sort((a, b) => freePlacesOf(b.epics) - freePlacesOf(a.epics))) {
    // Whoever names a worker has chosen its platform too.
    const obstacle = obstacleAt(worker, request.repository, named ? ["any"] : config.remote.platforms);
    const reason =
      obstacle ?? (worker.epics.most === 0 ? `${worker.name} takes no epics (start it with --epics 1)` : "");
    const answer = reason ? { kind: "unsuited" as const, reason } : await askToClaim(db, config, link, worker, epic);
    if (!answer) return grant(db, epic, worker);
    declined.push(answer);
  }

  const reason = declined.map((each) => each.reason).join("; ") || noWorkerAmong(listing, named);
  const kinds = new Set(declined.map(({ kind }) => kind));
  if (kinds.has("lacks") && !kinds.has("busy")) return stayHere(db, config, epic, reason);
  const needsPerson = !kinds.has("busy") && (kinds.has("other") || (named !== undefined && kinds.has("unsuited")));
  ifStillOffered(db, epic, () => (needsPerson ? pauseOffer(db, epic, reason) : awaitWorker(db, epic, reason)));
}

/** Undefined if the worker claims it. */
async function askToClaim(
  db: Db,
  config: Config,
  link: RemoteLink,
  worker: RemoteWorker,
  epic: Epic,
): Promise<Declined | undefined> {
  try {
    await using channel = await callWorker(link, worker, await claimRequestFor(db, epic));
    await channel.send(
      tasksOf(db, epic.id).map(({ key, complexity, pin }) => ({ id: key, complexity, provider: pin })),
    );
    await channel.receive(v.literal("willing"));
    await sendCommits(channel, epic.repo, [epic.base], limitToWorker(config));
    await channel.receive(v.literal("claimed"));
    return undefined;
  } catch (error) {
    if (error instanceof BrokenSeal)
      recordEvent(db, "remote_message_dropped", { epic: epic.id, reason: error.message });
    if (error instanceof RemoteRefusal)
      return { kind: error.kind, reason: `${worker.name} cannot take it: ${explain(error)}` };
    if (error instanceof PeerGone) return { kind: "busy", reason: error.message };
    throw error;
  }
}

/** The user may have cancelled, paused or redirected it while workers were being asked. */
function ifStillOffered(db: Db, { id, runsOn }: Epic, step: () => void, commit = transaction): void {
  commit(db, () => {
    if (stillOffered(db, id)?.runsOn === runsOn) step();
  });
}

function grant(db: Db, epic: Epic, worker: RemoteWorker): void {
  const { id } = epic;
  const record = () => {
    if (worker.version !== version)
      addEpicNote(
        db,
        id,
        `${worker.name} runs Hekate ${worker.version}, and the machine that sent the epic ${version}.`,
      );
    updateEpic(db, id, { owner: worker.name, reason: ownReason(getEpic(db, id)) });
    insertGrant(db, id, worker.home);
    recordEvent(db, "epic_granted", { epic: id, worker: worker.name });
  };
  ifStillOffered(db, epic, record, durableTransaction);
}

function awaitWorker(db: Db, { id, reason: earlier }: Epic, why: string): void {
  const reason = `waiting for a remote worker: ${redact(why)}`;
  if (reason === earlier) return;
  updateEpic(db, id, { reason });
  announce(
    db,
    id,
    `Epic ${id} is ${reason}. Keep this machine on, or run it here with \`hekate resume ${id} --on here\`.`,
  );
}

function pauseOffer(db: Db, { id }: Epic, why: string): void {
  transitionEpic(db, id, "pause", { reason: `${redact(why)}; add --on here to run it on this machine`, stuck: true });
}

async function stayHere(db: Db, config: Config, epic: Epic, why: string): Promise<void> {
  try {
    const placement = await placementHere(config, epic);
    ifStillOffered(db, epic, () => {
      redirectEpic(db, epic.id, placement);
      addEpicNote(db, epic.id, `It runs on the machine that it was started on: ${redact(why)}.`);
      announce(db, epic.id, `Epic ${epic.id} runs on this machine: ${redact(why)}.`);
    });
    requestReconcile();
  } catch (error) {
    ifStillOffered(db, epic, () => pauseOffer(db, epic, `${why}, and on this machine ${explain(error)}`));
  }
}

/** Throws if this machine cannot run the epic. */
export async function placementHere(config: Config, epic: Epic) {
  const { providers } = await usableProviders(config, { ...epic, providerLimit: null });
  return {
    runsOn: null,
    providers: providers.map(({ name }) => name),
    providerLimit: null,
    searchPath: environment().searchPath,
  };
}
