// `hekate worker`: serves other machines until it is told to stop.

import type { Config } from "../config/config.ts";
import { paths } from "../config/paths.ts";
import type { RemoteAccess } from "../config/remote-access.ts";
import { isGuessable, requireRemoteAccess } from "../config/remote-access.ts";
import { tryGit } from "../git/git.ts";
import { requireRecentGit } from "../git/repository.ts";
import { homeId } from "../redis/sync.ts";
import { RemoteRefusal } from "../remote/channel.ts";
import { linkTo, sealerOf } from "../remote/link.ts";
import { listen } from "../remote/listen.ts";
import { readWorkers } from "../remote/presence.ts";
import { queueOf } from "../remote/protocol.ts";
import { reconcile } from "../scheduler/reconcile.ts";
import type { Db } from "../store/database.ts";
import { logError } from "../store/error-log.ts";
import { HOUR, waitUntil } from "../system/clock.ts";
import { ATTEMPT_TAG, tagChildren } from "../system/environment.ts";
import { badInput } from "../system/errors.ts";
import { tryLock } from "../system/lock.ts";
import { killProcessTree } from "../system/processes.ts";
import { remoteWorkerTag } from "../system/self.ts";
import { sleepUnless } from "../system/sleep.ts";
import { count, listSome } from "../system/text.ts";
import { timing } from "../system/timing.ts";
import { epicsToRun } from "../tasks/epics.ts";
import { answerCall, listenerFor } from "./calls.ts";
import { serveChecks } from "./checks.ts";
import { takeEpics } from "./claims.ts";
import { startHeartbeat } from "./heartbeat.ts";
import { openPools } from "./pools.ts";
import type { Serving } from "./serving.ts";
import { openClones } from "./serving.ts";

export type WorkerOptions = {
  name: string;
  folders: string[];
  most: Serving["most"];
  /** Take no more work, and finish what is running. */
  stop: AbortSignal;
  /** Give that back without waiting. */
  hurry: AbortSignal;
  log(text: string): void;
  warn(text: string): void;
};

/** Calls that need no place among the checks. An action may wait long, as `sync` does for its landing. */
const CALLS_AT_ONCE = 64;

export async function runRemoteWorker(db: Db, config: () => Config, options: WorkerOptions): Promise<void> {
  const { name, most, stop, log, warn } = options;
  const access = requireRemoteAccess(config());
  await requireRecentGit();
  const clones = await openClones(db, config(), options.folders);
  using onlyOne = tryLock(paths.remoteWorkerLock());
  if (!onlyOne)
    throw badInput(
      `another hekate worker is using ${paths.stateDir()}`,
      "give that one every --repo, or set HEKATE_HOME",
    );
  const home = homeId(db);
  await requireOwnName(access, name, home);
  if (isGuessable(access))
    warn("the secret is short, and whoever guesses it can run commands here; openssl rand -hex 32 makes a good one");

  await killProcessTree({ tag: [ATTEMPT_TAG, remoteWorkerTag()] });
  // With the tag, its checks are kept on record and get sessions of their own, so that Ctrl-C does not end them.
  using _tag = tagChildren(ATTEMPT_TAG, remoteWorkerTag());
  await using pools = await openPools(config);
  const givingBack = new AbortController();
  const serving: Serving = {
    db,
    config,
    name,
    home,
    clones,
    pools,
    most,
    log,
    warn,
    stopping: stop,
    givingBack: givingBack.signal,
    onChange: () => void heartbeat.beat(),
  };

  const listener = listenerFor(serving, access);
  const checks = serveChecks(serving, listener, sealerOf(access));
  const epics = takeEpics(serving);
  const calls = listen(listener, queueOf(home), CALLS_AT_ONCE, (incoming) =>
    incoming.accept((channel) => answerCall(channel, serving, epics, incoming)),
  );
  const heartbeat = startHeartbeat(access, home, { log, warn }, () => ({
    name,
    repositories: checks.repositories,
    checks: checks.load(),
    epics: epics.load(),
  }));
  await heartbeat.beat();
  log(`${name} serves ${listSome(clones.map(({ repo }) => repo))}. SIGTERM or Ctrl-C stops it.`);

  await keepEpicsGoing(serving);

  await epics.awaitGrants();
  await heartbeat.stop();
  const { running } = checks.load();
  if (running > 0) log(`Finishing ${count(running, "check")}. Stop it again to give that back at once.`);
  const closed = Promise.all([calls, ...checks.workers].map((worker) => worker.close()));
  await Promise.race([closed, sleepUnless(options.hurry, running > 0 ? timing().remoteRetry : timing().remoteAnswer)]);
  givingBack.abort(new RemoteRefusal("busy", `${name} is stopping`));
  await waitUntil(() => checks.load().running === 0, timing().remoteSilence);
  const open = epics.load().running;
  if (open > 0)
    log(
      `${count(open, "epic goes", "epics go")} on in the background, out of reach until this runs again. hekate pause stops one.`,
    );
}

/** Users choose a worker by its name. With Redis away, as it may be just after a boot, that cannot be known. */
async function requireOwnName(access: RemoteAccess, name: string, home: string): Promise<void> {
  const listing = await linkTo(access)
    .then(readWorkers)
    .catch(() => undefined);
  if (listing?.workers.some((other) => other.present && other.name === name && other.home !== home))
    throw badInput(`another worker is called ${name}`, "give this one another --name");
}

/**
 * Until the worker is stopped. Epics run as on any machine, by their own processes; a reconcile takes them up after a
 * reboot, or after all of those have died.
 */
async function keepEpicsGoing({ db, config, pools, clones, stopping }: Serving): Promise<void> {
  for (let tidiedAt = Date.now(); !stopping.aborted; ) {
    try {
      if (epicsToRun(db).length > 0) await reconcile(db, config());
      if (Date.now() - tidiedAt > HOUR) {
        tidiedAt = Date.now();
        await pools.removeOld();
        // Each bundle leaves a pack, and nobody else may ever run git in these clones.
        for (const { repo } of clones) await tryGit(repo, ["gc", "--auto", "--quiet"], { asUser: true });
      }
    } catch (error) {
      logError("the remote worker", error);
    }
    await sleepUnless(stopping, timing().stale / 3);
  }
}
