// Has a remote worker run a check. Nothing here throws for a fault of Redis or of a worker: the check then runs here.

import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Config } from "../config/config.ts";
import { paths } from "../config/paths.ts";
import { remoteAccess } from "../config/remote-access.ts";
import { commitTree } from "../git/commits.ts";
import type { Repository } from "../git/repository.ts";
import { identifyRepository } from "../memory/repository.ts";
import { mayLeave } from "../providers/repo-access.ts";
import { homeId } from "../redis/sync.ts";
import { call } from "../remote/call.ts";
import type { Channel } from "../remote/channel.ts";
import { PeerGone, RemoteRefusal } from "../remote/channel.ts";
import { limitToWorker, sendCommits } from "../remote/commits.ts";
import { describeRemoteFailure, linkTo } from "../remote/link.ts";
import type { RemoteWorker } from "../remote/presence.ts";
import { checkQueueOf, freePlacesOf, obstacleAt, readWorkers, withOtherSecret } from "../remote/presence.ts";
import { checkResultSchema } from "../remote/protocol.ts";
import { BrokenSeal } from "../remote/seal.ts";
import type { Db } from "../store/database.ts";
import { recordEvent } from "../store/events.ts";
import { writeAtomically } from "../system/files.ts";
import { digest } from "../system/ids.ts";
import { oneLine, printable } from "../system/text.ts";
import { timing } from "../system/timing.ts";
import type { Epic } from "../tasks/epics.ts";
import { addEpicNote } from "../tasks/epics.ts";
import { logEntry, logPath } from "../tasks/log.ts";
import type { ScriptResult } from "../worktrees/run-script.ts";
import type { Urgency } from "./admission.ts";
import type { CheckJob } from "./executor.ts";
import { keepOutput, logCheck } from "./output.ts";

type Job = Pick<CheckJob, "change" | "commands">;

/** The commands that passed, in order from the first, and the one that failed if that was why the rest did not run. */
type Outcome = { passed: ScriptResult[]; red?: ScriptResult };

export type TakenCheck = { run(signal: AbortSignal | undefined): Promise<Outcome>; withdraw(): Promise<void> };

export type RemoteChecks = {
  /** How long workers have to take the check before this machine may. */
  headStartMs: number;
  /** Resolves once a worker has taken the check, or with undefined if none will. */
  offer(urgency: Urgency, signal: AbortSignal): Promise<TakenCheck | undefined>;
};

const PRIORITY: Record<Urgency, number> = { urgent: 1, normal: 2, early: 3 };

/** Its time is when workers last failed this repository. Each check would otherwise lose the same seconds. */
const pauseFile = ({ gitDir }: Repository) => paths.cache(`remote-paused/${digest(gitDir)}`);

function isPaused(repository: Repository): boolean {
  const since = statSync(pauseFile(repository), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return Math.abs(Date.now() - since) < timing().remoteRetry;
}

/** It exists once a worker has found this tree red. Only this machine's verdict is of any use then. */
const redMark = ({ id }: Epic, { change }: Job) => paths.lock(join(id, `red-${change.tree}`));

/** Undefined if the check must run on this machine. */
export function remoteChecksFor(
  { db, config }: { db: Db; config: Config },
  epic: Epic,
  job: Job,
): RemoteChecks | undefined {
  const { checks, wait, platforms } = config.remote;
  // What an exclusive check must not share, such as a staging database, may be the same for every machine.
  if (checks === "off" || epic.recipe.exclusive || !mayLeave(config, epic)) return undefined;
  if (isPaused(epic) || existsSync(redMark(epic, job))) return undefined;
  const access = remoteAccess(config);
  if (!access) return undefined;

  const stayHere = (error: unknown) => {
    const reason = describeRemoteFailure(config, error);
    recordEvent(db, error instanceof BrokenSeal ? "remote_message_dropped" : "remote_check_failed", {
      epic: epic.id,
      reason,
    });
    logEntry(logPath(epic.id), "note", `A check runs here, and not on another machine: ${reason}.`);
    // One worker's end says nothing about the others.
    if (error instanceof PeerGone || (error instanceof RemoteRefusal && error.kind === "busy")) return;
    writeAtomically(pauseFile(epic), "");
    if (error instanceof RemoteRefusal || error instanceof BrokenSeal)
      addEpicNote(db, epic.id, `Checks ran here, and not on another machine: ${reason}.`);
  };

  async function run(channel: Channel, signal: AbortSignal | undefined): Promise<Outcome> {
    const outcome: Outcome = { passed: [] };
    try {
      await using _held = channel;
      for await (const result of resultsFrom(channel, config, epic.repo, job, signal)) {
        if (result.passed) outcome.passed.push(result);
        else outcome.red = result;
      }
    } catch (error) {
      signal?.throwIfAborted();
      stayHere(error);
    }
    if (outcome.red) {
      logCheck(logPath(epic.id), keepOutput(epic.id, outcome.red));
      writeAtomically(redMark(epic, job), "");
    }
    return outcome;
  }

  return {
    headStartMs: checks === "always" ? wait : 0,
    async offer(urgency, signal) {
      try {
        const [link, repository] = await Promise.all([linkTo(access), identifyRepository(db, epic.repo)]);
        const { workers, unreadable } = await readWorkers(link);
        if (unreadable > 0 && !workers.some(({ present }) => present))
          throw new RemoteRefusal("other", withOtherSecret(unreadable));
        const queue = checkQueueAmong(
          workers.filter(({ home }) => home !== homeId(db)),
          repository,
          platforms,
        );
        if (!queue) return undefined;
        const request = { kind: "check", ...job, recipe: epic.recipe } as const;
        const channel = await call(link, queue, request, { signal, priority: PRIORITY[urgency] });
        return { run: (signal) => run(channel, signal), withdraw: channel[Symbol.asyncDispose] };
      } catch (error) {
        if (!signal.aborted) stayHere(error);
        return undefined;
      }
    },
  };
}

type Identity = Parameters<typeof checkQueueOf>[1];

/** The queue of the worker with the most free places. Throws if those that have the repository may not be used. */
function checkQueueAmong(workers: RemoteWorker[], repository: Identity, platforms: string[]): string | undefined {
  const serving = workers.filter(
    (worker) => worker.present && worker.checks.most > 0 && checkQueueOf(worker, repository),
  );
  const [best] = serving
    .filter((worker) => !obstacleAt(worker, repository, platforms))
    .sort((a, b) => freePlacesOf(b.checks) - freePlacesOf(a.checks));
  if (best) return checkQueueOf(best, repository);
  const obstacle = serving[0] && obstacleAt(serving[0], repository, platforms);
  if (obstacle) throw new RemoteRefusal("other", obstacle);
  return undefined;
}

/** Sends the code to the worker that has taken a check. Yields each command's result, up to the first that fails. */
export async function* resultsFrom(
  channel: Channel,
  config: Config,
  repo: string,
  { change, commands }: Job,
  signal?: AbortSignal,
) {
  const commit = await commitTree(repo, { tree: change.tree, parents: [change.base], message: "Under check" });
  await channel.send(commit);
  await sendCommits(channel, repo, [commit], limitToWorker(config));
  for (const { run } of commands) {
    const result = await channel.receive(checkResultSchema, signal);
    if (result.passed && result.command !== run)
      throw new RemoteRefusal("other", `${channel.peer} ran another command`);
    yield { ...result, output: printable(result.output), ranOn: channel.peer };
    if (!result.passed) return;
  }
}

/** A worker that lacks a tool or a file makes every check run twice, which only the user can mend. */
export function noteDisagreement(db: Db, epic: Epic, { command, ranOn }: ScriptResult): void {
  addEpicNote(
    db,
    epic.id,
    `\`${oneLine(command, 80)}\` failed on ${ranOn} and passed here; hekate logs ${epic.id} has its output.`,
  );
  writeAtomically(pauseFile(epic), "");
}
