// Gets one reviewer's verdict on one question, from the cache if it is there.

import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { type Answer, ask } from "../agents/ask-json.ts";
import { paths } from "../config/paths.ts";
import type { Provider } from "../config/providers.ts";
import { labelOf } from "../config/providers.ts";
import type { Change } from "../git/commits.ts";
import { availabilityOf, describeProviderError, needsPerson } from "../providers/availability.ts";
import { recordEvent } from "../store/events.ts";
import { MINUTE } from "../system/clock.ts";
import { digest } from "../system/ids.ts";
import { lock } from "../system/lock.ts";
import { redact } from "../system/redact.ts";
import { oneLine, paragraphs } from "../system/text.ts";
import { backoff } from "../system/timing.ts";
import type { Epic } from "../tasks/epics.ts";
import { logEntry, logPath } from "../tasks/log.ts";
import type { Task } from "../tasks/tasks.ts";
import type { WorkerContext } from "../tasks/workers.ts";
import { commitFor, leaseWorktree } from "../worktrees/pool.ts";
import { resetWorktree } from "../worktrees/prepare.ts";
import { closing } from "./prompts.ts";
import type { ReviewerOrder } from "./reviewer-order.ts";
import { type ReviewVerdict, VERDICT_FORM } from "./verdict.ts";
import { storeAnswer, storedAnswer } from "./verdict-cache.ts";

/** A change to review. Without a task, it is the whole epic's change. */
export type ReviewRequest = {
  context: WorkerContext;
  epic: Epic;
  task: Task | undefined;
  change: Change;
  order: ReviewerOrder;
  /** One for each part of the diff. */
  questions: string[];
  /** No reviewer can answer from the questions alone. */
  needsTree?: boolean;
  signal?: AbortSignal | undefined;
};

export type Opinion =
  | { kind: "given"; verdict: ReviewVerdict }
  /** Without `retryAt`, asking again is pointless until the user has fixed the cause. */
  | { kind: "absent"; reason: string; retryAt: number | undefined };

const MAX_FAILURES = 4;

export async function askReviewer(request: ReviewRequest, provider: Provider, prompt: string): Promise<Opinion> {
  const { context, epic, task, change, signal } = request;
  const { db } = context;
  const question = digest(JSON.stringify([task?.id, change.tree, epic.recipe.checks, prompt]));
  const key = { epicId: epic.id, question, provider: labelOf(provider) };
  // The lock makes this wait for a prefetched review that is still running, instead of repeating it.
  using _question = await lock(paths.lock(join(epic.id, `review-${question}`)), signal);
  const stored = storedAnswer(db, key);
  if (stored?.verdict) return { kind: "given", verdict: stored.verdict };
  if (stored && stored.retryAt > Date.now()) return { kind: "absent", reason: stored.trouble, retryAt: stored.retryAt };
  if (stored && stored.retryAt === 0) return { kind: "absent", reason: stored.trouble, retryAt: undefined };
  const { error: outage } = availabilityOf(db, provider);
  if (outage && !needsPerson(outage.kind))
    return { kind: "absent", reason: describeProviderError(provider.name, outage), retryAt: outage.until };

  const started = Date.now();
  const answer = await runReviewer(request, provider, prompt);
  signal?.throwIfAborted();
  const durationMs = Date.now() - started;
  const metadata = { taskId: task?.id ?? null, tree: change.tree, durationMs };
  const log = (text: string) => logEntry(logPath(epic.id, task?.key), "review", text);

  if (answer.kind === "answered") {
    const { value: verdict } = answer;
    storeAnswer(db, key, { ...metadata, verdict, trouble: "", failures: 0, retryAt: 0 });
    recordEvent(db, "review_done", {
      epic: epic.id,
      task: task?.id,
      provider: provider.name,
      model: provider.model,
      ...verdict,
      duration_ms: durationMs,
    });
    const heading = `${labelOf(provider)} on tree ${change.tree.slice(0, 8)}: ${verdict.verdict}, confidence ${verdict.confidence}`;
    log([heading, ...verdict.findings.map((finding) => `- ${finding}`)].join("\n"));
    return { kind: "given", verdict };
  }

  const error =
    answer.kind === "unreadable" ? `${provider.name}'s answer is unreadable: ${answer.reason}` : answer.reason;
  const reason = oneLine(redact(error), 300);
  const failures = (stored?.failures ?? 0) + 1;
  const until = answer.kind === "unavailable" ? answer.until : undefined;
  // Each try costs prompts, so the delay grows fourfold.
  const afterBackoff = Date.now() + backoff(2 * failures, 30 * MINUTE);
  const retryAt = until === undefined && failures >= MAX_FAILURES ? undefined : Math.max(until ?? 0, afterBackoff);
  storeAnswer(db, key, { ...metadata, verdict: undefined, trouble: reason, failures, retryAt: retryAt ?? 0 });
  log(`No verdict: ${reason}`);
  return { kind: "absent", reason, retryAt };
}

/** The first reviewer gets only the diff, to be quick and cheap, unless it is the only one or the diff is split. */
function seesTree({ order: { reviewers }, questions, task, needsTree }: ReviewRequest, provider: Provider): boolean {
  return needsTree || !task || questions.length > 1 || reviewers.length === 1 || provider !== reviewers[0];
}

async function runReviewer(request: ReviewRequest, provider: Provider, prompt: string): Promise<Answer<ReviewVerdict>> {
  const { context, epic, task, change, signal } = request;
  using lease = seesTree(request, provider) ? await leaseWorktree(context.config, epic) : undefined;
  const cwd = lease?.worktree ?? paths.worker(context.worker);
  // A reviewer only reads, so it needs no set-up.
  if (lease) await resetWorktree(epic, cwd, { commit: await commitFor(lease, change) });
  else mkdirSync(cwd, { recursive: true });

  return await ask(context.db, context.config, provider, {
    cwd,
    signal,
    role: "reviewer",
    complexity: task?.complexity,
    form: VERDICT_FORM,
    access: lease ? "read" : "none",
    prompt: paragraphs(prompt, closing(lease !== undefined)),
    checkout: epic.repo,
    searchPath: epic.searchPath,
    account: { epicId: epic.id, taskId: task?.id },
  });
}
