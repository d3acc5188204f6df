// Runs other machines' checks, in this machine's own queue of checks.

import { checkIn } from "../checks/executor.ts";
import { placesFor, recordUsage } from "../checks/load.ts";
import type { Place } from "../checks/queue.ts";
import { takePlace } from "../checks/queue.ts";
import type { Channel } from "../remote/channel.ts";
import { receiveCommits } from "../remote/commits.ts";
import type { Listener } from "../remote/listen.ts";
import { listen } from "../remote/listen.ts";
import { PLATFORM } from "../remote/presence.ts";
import type { RequestOf } from "../remote/protocol.ts";
import { objectId, PROTOCOL } from "../remote/protocol.ts";
import type { Sealer } from "../remote/seal.ts";
import { oneLine } from "../system/text.ts";
import { commitFor } from "../worktrees/pool.ts";
import type { ScriptResult } from "../worktrees/run-script.ts";
import { requireOutsideContent } from "./pools.ts";
import type { Clone, Serving } from "./serving.ts";

/** A job waits this long for a place here. Another worker may have one free. */
const PLACE_WAIT_MS = 250;

/** Takes checks for every clone. */
export function serveChecks(serving: Serving, listener: Listener, sealer: Sealer) {
  const { db, clones, most } = serving;
  let running = 0;
  const placesIn = ({ gitDir }: Clone, commands: { run: string }[]) =>
    most.checks ?? placesFor(db, serving.config(), gitDir, commands);

  const queues = clones.map((clone) => {
    const queue = `checks-${PROTOCOL}-${PLATFORM}-${sealer.alias(clone.identity.root ?? clone.identity.origin ?? "")}`;
    if (most.checks === 0) return { clone, queue, worker: undefined };
    const worker = listen(listener, queue, most.checks ?? serving.config().checks.parallel ?? 1, async (incoming) => {
      const { request, host } = incoming;
      if (request.kind !== "check") return;
      const need = () => ({ urgency: "normal" as const, places: placesIn(clone, request.commands), exclusiveIn: null });
      const signal = AbortSignal.any([serving.stopping, AbortSignal.timeout(PLACE_WAIT_MS)]);
      using place =
        (await takePlace(db, need, { signal }).catch((error) => {
          if (!signal.aborted) throw error;
        })) ?? undefined;
      if (!place) return incoming.giveBack();

      await incoming.accept(async (channel) => {
        running++;
        serving.onChange();
        try {
          const last = await runFor(channel, serving, clone, request, place);
          serving.log(`A check for ${host} ${last?.passed ? "passed" : "failed"}: ${oneLine(last?.command ?? "", 80)}`);
        } finally {
          running--;
          // By now the check's load has been measured.
          worker.concurrency = need().places;
          serving.onChange();
        }
      });
    });
    return { clone, queue, worker };
  });

  const workers = queues.flatMap(({ worker }) => worker ?? []);
  return {
    workers,
    repositories: queues.map(({ clone, queue }) => ({ ...clone.identity, queue })),
    load: () => ({ running, most: Math.max(0, ...workers.map(({ concurrency }) => concurrency)) }),
  };
}

async function runFor(
  channel: Channel,
  serving: Serving,
  clone: Clone,
  { change, recipe, commands }: RequestOf<"check">,
  place: Place,
) {
  await receiveCommits(channel, clone.repo, [await channel.receive(objectId)]);
  using lease = await serving.pools.lease(clone, recipe);
  const commit = await commitFor(lease, change);
  await requireOutsideContent(lease, commit);

  let sent = Promise.resolve();
  const reported = new Set<ScriptResult>();
  const report = (result: ScriptResult) => {
    const { command, passed, output, durationMs } = result;
    reported.add(result);
    // A result that cannot be sent ends the call, which stops the commands after it.
    sent = sent.then(() => channel.send({ command, passed, output, durationMs }));
    sent.catch(() => {});
  };
  const last = await checkIn(lease, commit, commands, {
    signal: AbortSignal.any([channel.ended, serving.givingBack]),
    onResult(result, idleMs) {
      recordUsage(serving.db, clone.gitDir, result.command, { ...result, idleMs, shared: place.wasShared() });
      report(result);
    },
  });
  // It is the set-up's, which has failed.
  if (last && !reported.has(last)) report(last);
  await sent;
  return last;
}
