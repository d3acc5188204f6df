import { statSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { runCheck } from "../../checks/run-check.ts";
import { type Change, isEmpty } from "../../git/commits.ts";
import { reviewEarly } from "../../review/task-review.ts";
import { logError } from "../../store/error-log.ts";
import { recordEvent } from "../../store/events.ts";
import { SECOND } from "../../system/clock.ts";
import { changeOf, type Task } from "../../tasks/tasks.ts";
import type { WorkerContext } from "../../tasks/workers.ts";
import { snapshotWork } from "../../worktrees/pool.ts";
import type { WorktreeContext } from "../../worktrees/run-script.ts";
import { inboxPath } from "./hook-inbox.ts";

export type Prefetch = AsyncDisposable & {
  /** The agent has ended, with this tree as its result. */
  settle(tree: string): void;
};

const POLL_MS = 50;
/** Long enough for the tool calls of one reply to count as one edit. */
const SETTLE_MS = 250;

/** An agent that went on after a review is less likely to be done the next time, so each waits longer for quiet. */
const quietBeforeReview = (earlier: number) => (earlier === 0 ? 0 : 2 ** earlier * SECOND);

type Run = { tree: string; stop: AbortController; ended: Promise<void> };

/** Checks and reviews snapshots of an agent's work while it is still running. */
export function startPrefetch(context: WorkerContext, { epic, worktree }: WorktreeContext, task: Task): Prefetch {
  const { base, tree: initial } = changeOf(task);
  const watching = new AbortController();
  let run: Run | undefined;
  let reviews = 0;

  async function verify(change: Change, signal: AbortSignal): Promise<void> {
    if (await isEmpty(epic.repo, change)) return;
    recordEvent(context.db, "prefetch_started", { epic: epic.id, task: task.id });
    // Where the tip may be red, a result is not checked by itself either.
    const result = epic.allowRed ? undefined : await runCheck(context, epic, change, { signal });
    if (result?.passed === false) return;
    await pause(quietBeforeReview(reviews), undefined, { signal });
    // Once the agent has ended, the review is no longer a guess, and verification asks for it.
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
    run = { tree, stop, ended: verify({ base, tree }, stop.signal).catch(unless(stop.signal)) };
  }

  // A check that must run alone is too scarce to spend on a guess.
  const wanted = context.config.review.prefetch && !epic.recipe.exclusive;
  const watched =
    wanted && onSettledEdits(context.worker, watching.signal, () => replaceRun().catch(unless(watching.signal)));
  return {
    settle(tree) {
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
const unless = (signal: AbortSignal) => (error: unknown) => {
  if (!signal.aborted) logError("prefetch", error);
};

async function onSettledEdits(worker: string, signal: AbortSignal, act: () => Promise<void>): Promise<void> {
  let [seen, settlesAt] = [0, Infinity];
  while (!signal.aborted) {
    const edits = statSync(inboxPath(worker, "edits"), { throwIfNoEntry: false })?.size ?? 0;
    if (edits !== seen) [seen, settlesAt] = [edits, performance.now() + SETTLE_MS];
    else if (performance.now() >= settlesAt) {
      settlesAt = Infinity;
      await act();
    }
    await Bun.sleep(POLL_MS);
  }
}
