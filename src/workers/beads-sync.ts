// The one process that writes to a repository's Beads. It lives for as long as some epic there is due for a sync.

import { BdError } from "../beads/bd.ts";
import { type Graph, graphOf } from "../beads/graph.ts";
import { awaitStrayCreates, type Issue, readIssues } from "../beads/issues.ts";
import { actorOf } from "../beads/locate.ts";
import { rateIssues } from "../beads-sync/new-issues.ts";
import { pullFromBeads, type Write, writesFor } from "../beads-sync/pass.ts";
import { askForRead, signatureOf, syncOf, updateSync, watchedEpics } from "../beads-sync/sync-state.ts";
import {
  dueForSync,
  finishSync,
  pauseAfter,
  type Round,
  roundOf,
  SYNC_TAG,
  trySyncLock,
} from "../beads-sync/trigger.ts";
import type { Config } from "../config/config.ts";
import { reconcile } from "../scheduler/reconcile.ts";
import type { Db } from "../store/database.ts";
import { logError } from "../store/error-log.ts";
import { tagChildren } from "../system/environment.ts";
import { messageOf } from "../system/errors.ts";
import { backoff } from "../system/timing.ts";
import { type Epic, getEpic } from "../tasks/epics.ts";

type SyncRun = {
  db: Db;
  config: Config;
  dir: string;
  /** The planner's estimates by issue, and the epics for which it is still at work. */
  rated: Map<string, number>;
  rating: Set<string>;
};

/** A refusal is most often a race that a fresh read settles. */
const TRIES = 3;

/** How long writes may go on before someone who waits for a fresh read gets it. */
const SLICE_MS = 1000;

export async function syncBeads(db: Db, config: Config, dir: string): Promise<void> {
  // The workers that it starts are no part of it.
  tagChildren(SYNC_TAG, undefined);
  {
    using turn = trySyncLock(dir);
    if (!turn) return;
    await awaitStrayCreates(dir, config.beads.timeout);
    await syncUntilIdle({ db, config, dir, rated: new Map(), rating: new Set() });
  }
  // This also starts the next sync, for whatever came between the last look and the release of the lock.
  await reconcile(db, config);
}

async function syncUntilIdle(run: SyncRun): Promise<void> {
  const { db, config, dir, rating } = run;
  // The time is fixed. Otherwise, with a slow `bd`, one epic would fall due while another syncs, and this would never end.
  const began = Date.now();
  const synced = new Set<string>();
  for (;;) {
    const due = dueForSync(db, config, began).filter((each) => each.dir === dir);
    if (due.length === 0 && rating.size === 0) break;
    if (due.length === 0) await Bun.sleep(50);
    for (const { epic } of due) {
      synced.add(epic.id);
      await syncEpic(run, epic);
    }
  }
  for (const id of synced) updateSync(db, id, { nextAt: Date.now() + pauseAfter(config, syncOf(db, id).failures) });
}

async function syncEpic(run: SyncRun, epic: Epic): Promise<void> {
  const { db, config, dir } = run;
  const beads = { dir, searchPath: epic.searchPath, timeoutMs: config.beads.timeout, actor: actorOf(epic.id) };
  const deadline = Date.now() + config.beads.timeout;
  for (let tries = 1; ; tries++) {
    const round = roundOf(db, epic.id);
    let graph: Graph | undefined;
    try {
      graph = graphOf(await readIssues(beads));
      const before = signatureOf(db, epic.id);
      const unrated = pullFromBeads(db, beads, epic.id, graph, run.rated);
      if (unrated.length > 0) startRating(run, epic.id, graph, unrated);
      if (signatureOf(db, epic.id) !== before) await reconcile(db, config);
      return await write(run, epic.id, round, await writesFor(db, beads, epic.id, graph));
    } catch (error) {
      const kind = error instanceof BdError ? error.kind : "silent";
      if (kind === "locked" ? Date.now() < deadline : kind === "refused" && tries < TRIES) {
        await Bun.sleep(backoff(tries) / 16);
        continue;
      }
      if (syncOf(db, epic.id).failures === 0) logError(`Beads, for ${epic.id}`, error);
      // Whoever has asked while `bd` hung need not wait for it to hang again.
      const answered = kind === "silent" ? roundOf(db, epic.id) : round;
      return finishSync(db, config, epic.id, answered, { cause: messageOf(error), down: !graph || kind !== "refused" });
    }
  }
}

async function write(
  { db, config, rating }: SyncRun,
  id: string,
  round: Round,
  writes: Record<"urgent" | "rest", Write[]>,
) {
  // One issue that Beads will not take must not keep the others from it.
  const refusals: unknown[] = [];
  const attempt = (one: Write) =>
    one().catch((error) => {
      if (!(error instanceof BdError) || error.kind !== "refused") throw error;
      if (refusals.push(error) > TRIES) throw error;
    });
  const requests = () => watchedEpics(db).reduce((sum, epicId) => sum + syncOf(db, epicId).asked, 0);
  const answered = requests() - (syncOf(db, id).asked - round.asked);

  for (const one of writes.urgent) await attempt(one);
  if (refusals.length === 0) updateSync(db, id, { claimed: round.asked, down: 0 });
  const sliceEnd = Date.now() + SLICE_MS;
  for (const one of writes.rest) {
    // The epic stays due, and the next pass goes on from here.
    if (Date.now() > sliceEnd && requests() > answered && refusals.length === 0) return;
    await attempt(one);
  }
  if (refusals.length > 0) throw refusals[0];
  if (rating.has(id)) updateSync(db, id, { seen: round.signature, nextAt: Date.now() + config.beads.poll });
  else finishSync(db, config, id, round);
}

/** An estimate can take a minute, so claims go on meanwhile. A paused epic spends nothing. */
function startRating({ db, config, rated, rating }: SyncRun, id: string, graph: Graph, issues: Issue[]): void {
  const epic = getEpic(db, id);
  if (rating.has(id) || epic.status === "paused") return;
  rating.add(id);
  void rateIssues(db, config, epic, graph, issues)
    .then((complexities) => {
      for (const [issueId, complexity] of complexities) rated.set(issueId, complexity);
      askForRead(db, id);
    })
    .catch((error) => logError(`rating the new issues of ${id}`, error))
    .finally(() => rating.delete(id));
}
