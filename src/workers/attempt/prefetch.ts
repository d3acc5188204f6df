import { statSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { NoPlace } from "../../checks/queue.ts";
import { runCheck } from "../../checks/run-check.ts";
import { type Change, isEmpty } from "../../git/commits.ts";
import { reviewEarly } from "../../review/task-review.ts";
import { logError } from "../../store/error-log.ts";
import { recordEvent } from "../../store/events.ts";
import { SECOND } from "../../system/clock.ts";
import { changeOf } from "../../tasks/tasks.ts";
import type { WorkerContext } from "../../tasks/workers.ts";
import { snapshotWork } from "../../worktrees/save.ts";
import { inboxPath } from "./hook-inbox.ts";
import type { Workspace } from "./workspace.ts";

const POLL_MS = 50;
/** Long enough for the tool calls of one reply to count as one edit. */
const SETTLE_MS = 250;
const RETRY_MS = 500;

/** Each time that an agent goes on editing after a review, the next review waits for a longer pause in its edits. */
const quietBeforeReview = (earlier: number) => (earlier === 0 ? 0 : 2 ** earlier * SECOND);

type Run = { tree: string; stop: AbortController; ended: Promise<void> };

/** Checks and reviews snapshots of an agent's work while it is still running. */
export function startPrefetch(context: WorkerContext, { project: epic, worktree, task }: Workspace) {
  const { base, tree: initial } = changeOf(task);
  const watching = new AbortController();
  let run: Run | undefined;
  let reviews = 0;

  async function checkWhenIdle(change: Change, signal: AbortSignal) {
    // Once the agent has ended with this tree, the check is needed.
    const urgency = () => (watching.signal.aborted ? "normal" : "early");
    for (;;) {
      try {
        return await runCheck(context, epic, change, { signal, urgency });
      } catch (error) {
        if (!(error instanceof NoPlace)) throw error;
      }
      await pause(RETRY_MS, undefined, { signal });
    }
  }

  async function verify(change: Change, signal: AbortSignal): Promise<void> {
    if (await isEmpty(epic.repo, change)) return;
    recordEvent(context.db, "prefetch_started", { epic: epic.id, task: task.id });
    // With `allowRed`, verification skips this check too.
    const result = epic.allowRed ? undefined : await checkWhenIdle(change, signal);
    if (result?.passed === false) return;
    await pause(quietBeforeReview(reviews), undefined, { signal });
    // Once the agent has ended, verification starts the review itself.
    if (watching.signal.aborted) return;
    reviews++;
    await reviewEarly(context, epic, task, change, signal);
  }

  async function replaceRun(): Promise<void> {
    const { tree } = await snapshotWork(epic, worktree, base);
    if (tree === (run?.tree ?? initial) || watching.signal.aborted) return;
    run?.stop.abort();
    await run?.ended;
    if (watching.signal.aborted) return;
    const stop = new AbortController();
    run = { tree, stop, ended: verify({ base, tree }, stop.signal).catch(logUnless(stop.signal)) };
  }

  // An exclusive check would make real checks wait for one that may not be needed.
  const wanted = context.config.review.prefetch && !epic.recipe.exclusive;
  const watched =
    wanted && onSettledEdits(context.worker, watching.signal, () => replaceRun().catch(logUnless(watching.signal)));
  return {
    /** The agent has ended with this tree as its result, so work on any other tree is stopped. */
    keepOnly(tree: string) {
      watching.abort();
      if (run?.tree !== tree) run?.stop.abort();
    },
    async [Symbol.asyncDispose]() {
      watching.abort();
      run?.stop.abort();
      await Promise.all([watched, run?.ended]);
    },
  };
}

/** A prefetch that goes wrong costs only the time that it would have saved. */
const logUnless = (signal: AbortSignal) => (error: unknown) => {
  if (!signal.aborted) logError("prefetch", error);
};

async function onSettledEdits(worker: string, signal: AbortSignal, act: () => Promise<void>): Promise<void> {
  let seen = 0;
  let settlesAt = Infinity;
  while (!signal.aborted) {
    const edits = statSync(inboxPath(worker, "edits"), { throwIfNoEntry: false })?.size ?? 0;
    if (edits !== seen) {
      seen = edits;
      settlesAt = performance.now() + SETTLE_MS;
    } else if (performance.now() >= settlesAt) {
      settlesAt = Infinity;
      await act();
    }
    await Bun.sleep(POLL_MS);
  }
}
