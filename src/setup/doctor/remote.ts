// Tries the whole way to each remote worker, with the calls that an epic and a check use.

import * as v from "valibot";
import { version } from "../../../package.json";
import { resultsFrom } from "../../checks/remote.ts";
import type { Config } from "../../config/config.ts";
import { NO_RECIPE } from "../../config/recipe.ts";
import { isGuessable, missingAccess, remoteAccess } from "../../config/remote-access.ts";
import { noChangeTo } from "../../git/commits.ts";
import type { Repository } from "../../git/repository.ts";
import { resolveCommit } from "../../git/repository.ts";
import { identifyRepository } from "../../memory/repository.ts";
import { mayLeave } from "../../providers/repo-access.ts";
import { call, callWorker } from "../../remote/call.ts";
import { RemoteRefusal } from "../../remote/channel.ts";
import type { RemoteLink } from "../../remote/link.ts";
import { linkTo } from "../../remote/link.ts";
import type { RemoteWorker } from "../../remote/presence.ts";
import { checkQueueOf, noWorkerAmong, obstacleAt, readWorkers, withOtherSecret } from "../../remote/presence.ts";
import type { RequestOf } from "../../remote/protocol.ts";
import { PROTOCOL } from "../../remote/protocol.ts";
import { openDatabase } from "../../store/database.ts";
import { MINUTE } from "../../system/clock.ts";
import { HekateError, messageOf } from "../../system/errors.ts";
import { listSome, oneLine } from "../../system/text.ts";
import { timing } from "../../system/timing.ts";
import type { Finding } from "./finding.ts";
import { broken, brokenBy, note, ok } from "./finding.ts";

const PART = "remote";

/** `quick` leaves out the check, which sends code. */
export async function checkRemote(
  config: Config,
  repository: Repository | undefined,
  quick: boolean,
): Promise<Finding[]> {
  const access = remoteAccess(config);
  const { checks, epics, platforms } = config.remote;
  // The config's own finding covers `[remote] checks`.
  if (!access) return epics === "here" ? [] : [brokenBy(PART, missingAccess(config))];

  const link = await linkTo(access);
  const listing = await readWorkers(link);
  const present = listing.workers.filter((worker) => worker.present);
  const findings = [await checkEviction(link)];
  if (isGuessable(access))
    findings.push(
      note(
        PART,
        "the secret is short, and whoever guesses it can run commands on every worker",
        "openssl rand -hex 32 makes a good one",
      ),
    );

  const named = epics === "here" || epics === "any" ? undefined : epics;
  if (named ? !present.some(({ name }) => name === named) : present.length === 0) {
    const isNeeded = checks !== "off" || epics !== "here";
    findings.push(
      (isNeeded ? broken : note)(
        PART,
        noWorkerAmong(listing, named),
        "start hekate worker there, with the same Redis and secret",
      ),
    );
  } else if (listing.unreadable > 0) findings.push(note(PART, withOtherSecret(listing.unreadable)));

  const head = repository && (await resolveCommit(repository.repo, "HEAD"));
  if (!repository || !head)
    return [
      ...findings,
      ...present.map(({ name }) => note(PART, `${name} is there`, "run this in a repository to try it")),
    ];
  if (!mayLeave(config, repository)) return [...findings, note(PART, "[repos] keeps this repository on this machine")];

  // The real database must stay as it is.
  using scratch = openDatabase({ path: ":memory:" });
  const identity = await identifyRepository(scratch, repository.repo);
  const queues = new Set<string | undefined>();
  for (const worker of present) {
    const obstacle = obstacleAt(worker, identity, ["any"]);
    if (obstacle) {
      const isWanted = worker.name === named || worker.protocol !== PROTOCOL;
      findings.push(isWanted ? broken(PART, obstacle, "mend that on the worker") : note(PART, obstacle));
      continue;
    }
    findings.push(await checkWorker(link, worker, identity));
    const foreign = obstacleAt(worker, identity, platforms);
    if (foreign) findings.push(note(PART, `it takes only epics that name it, since ${foreign}`));
    else if (worker.checks.most > 0) queues.add(checkQueueOf(worker, identity));
  }
  for (const queue of quick ? [] : queues)
    if (queue) findings.push(await tryCheck(link, config, queue, repository.repo, head));
  return findings;
}

/** A Redis that evicts keys may drop a job, or a part of a bundle. */
async function checkEviction({ redis }: RemoteLink): Promise<Finding> {
  const policy = /^maxmemory_policy:(\S+)/m.exec(await redis.info("memory").catch(() => ""))?.[1];
  if (!policy)
    return note(PART, "Redis does not tell its eviction policy, which must be noeviction", "allow its user +info");
  if (policy === "noeviction") return ok(PART, "Redis evicts no keys");
  return broken(
    PART,
    `Redis's eviction policy is ${policy}, so it may drop jobs`,
    "set its maxmemory-policy to noeviction",
  );
}

async function checkWorker(
  link: RemoteLink,
  worker: RemoteWorker,
  repository: RequestOf<"providers">["repository"],
): Promise<Finding> {
  const who = `${worker.name} (Hekate ${worker.version}, ${worker.platform})`;
  try {
    await using channel = await callWorker(link, worker, { kind: "providers", repository });
    const providers = await channel.receive(v.array(v.string()));
    const detail = `${who} answers, and ${worker.epics.most > 0 ? `runs epics on ${listSome(providers)}` : "takes no epics"}`;
    return worker.version === version ? ok(PART, detail) : note(PART, `${detail}; this is Hekate ${version}`);
  } catch (error) {
    if (error instanceof RemoteRefusal && worker.epics.most === 0)
      return ok(PART, `${who} answers, and takes no epics`);
    const remedy = (error instanceof HekateError && error.hint) || "see what hekate worker prints there";
    return broken(PART, `${who} can take no epic: ${messageOf(error)}`, remedy);
  }
}

/** Sends HEAD as an epic's check would, with a command that does nothing. */
async function tryCheck(link: RemoteLink, config: Config, queue: string, repo: string, head: string): Promise<Finding> {
  const job = { change: await noChangeTo(repo, head), commands: [{ run: "true", timeout: MINUTE }] };
  const signal = AbortSignal.timeout(timing().remoteSilence);
  try {
    await using channel = await call(link, queue, { kind: "check", ...job, recipe: NO_RECIPE }, { signal });
    const [result] = await Array.fromAsync(resultsFrom(channel, config, repo, job));
    if (!result?.passed) throw new HekateError(`it failed on ${channel.peer}: ${oneLine(result?.output ?? "")}`);
    return ok(PART, `${channel.peer} checked out HEAD and ran a trial check`);
  } catch (error) {
    if (error === signal.reason) return note(PART, "no worker had a place free for a trial check");
    return brokenBy(PART, error);
  }
}
