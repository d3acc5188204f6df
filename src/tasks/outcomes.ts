// What becomes of a task when its work has been judged, or its attempt has failed.

import type { Config } from "../config/config.ts";
import type { ProviderErrorKind } from "../providers/classify-error.ts";
import { spendBy } from "../providers/usage.ts";
import { featuresOf, recordResult } from "../routing/history.ts";
import { type Db, transaction } from "../store/database.ts";
import { recordEvent } from "../store/events.ts";
import { redact } from "../system/redact.ts";
import { count, oneLine } from "../system/text.ts";
import { backoff } from "../system/timing.ts";
import { type Attempt, type AttemptFailureKind, attemptsOf, concludeAttempt, updateAttempt } from "./attempts.ts";
import { everyRunnerCrashes, MOST_CRASHES } from "./crashes.ts";
import { canMoveUp, lastProviderOf, movingUpFrom } from "./move-up.ts";
import { announceTask } from "./session-notices.ts";
import { getTask, IN_PROGRESS, type Task, type TaskChanges, updateTask } from "./tasks.ts";
import { transitionEpic, transitionTask } from "./transitions.ts";

const MOST_CONFLICTS = 10;
const MOST_WASTED = 10;

function learn(db: Db, task: Task, attempt: Attempt | undefined, success: boolean): void {
  if (!attempt) return;
  const spend = spendBy(db, task.epicId, "attemptId").get(attempt.id);
  recordResult(db, {
    provider: attempt.provider,
    model: attempt.model,
    features: featuresOf(task),
    first: task.faults === 0,
    success,
    durationMs: (attempt.endedAt ?? Date.now()) - attempt.startedAt,
    usd: spend ? spend.usd + spend.flatRateUsd : 0,
    onWeakerModel: attempt.onWeakerModel === 1,
  });
}

export function failTask(db: Db, task: Task, reason: string, changes: TaskChanges = {}): void {
  if (!transitionTask(db, task.id, "fail", { ...changes, reason })) return;
  recordEvent(db, "task_failed", { epic: task.epicId, task: task.id, reason });
}

/** Applies a verdict in one transaction to the task as it is now, unless a person has meanwhile stopped or moved it. */
function ifStillInProgress(db: Db, id: string, verdict: (task: Task) => void): void {
  transaction(db, () => {
    const task = getTask(db, id);
    if (IN_PROGRESS.includes(task.state)) verdict(task);
  });
}

export type AttemptFailure = {
  fault: AttemptFailureKind;
  /** For the user. */
  reason: string;
  /** For the agent. */
  feedback: string;
  /** The fault shows only together with what has landed since. */
  wantsTip?: boolean;
};

/** The first fault goes back to the same agent, the second to a stronger provider, and the last fails the task. */
export function recordFailedAttempt(db: Db, config: Config, id: string, failure: AttemptFailure): void {
  const { fault, feedback, wantsTip } = failure;
  const reason = redact(oneLine(failure.reason, 500));
  ifStillInProgress(db, id, (task) => {
    learn(db, task, concludeAttempt(db, task, fault, reason), false);
    const faults = task.faults + 1;
    const provider = faults >= 2 && lastProviderOf(db, config, task);
    const changes = {
      faults,
      ...(provider && movingUpFrom(provider)),
      crashes: 0,
      feedback,
      wantsTip: wantsTip || task.wantsTip,
    };
    if (faults >= config.agents.attempts) failTask(db, task, `${reason} (after ${count(faults, "attempt")})`, changes);
    else transitionTask(db, id, "sendBack", { ...changes, reason });
  });
}

/**
 * With `feedback` the agent has left markers in its worktree, and only that counts toward failure. A new conflict needs
 * no limit: each takes a move of the tip, and so another task's landing.
 */
export function sendBackConflict(db: Db, id: string, reason: string, feedback: string | null = null): void {
  ifStillInProgress(db, id, (task) => {
    concludeAttempt(db, task, "conflict", reason);
    const isNew = feedback === null;
    const changes = { conflicts: isNew ? 0 : task.conflicts + 1, crashes: 0, wantsTip: isNew, feedback };
    if (changes.conflicts >= MOST_CONFLICTS) failTask(db, task, `${reason} (${MOST_CONFLICTS} times)`, changes);
    else transitionTask(db, id, "sendBack", { ...changes, reason });
  });
}

type Crash = {
  outcome: "crashed" | "unusable";
  reason: string;
  /** The runner left no error. */
  unexplained?: boolean;
};

/** A process died, or the conversation cannot go on. Work that was being verified is verified again. */
export function noteCrash(db: Db, id: string, crash: Crash, changes: TaskChanges = {}): void {
  const reason = redact(oneLine(crash.reason, 500));
  ifStillInProgress(db, id, (task) => {
    if (task.state === "queued") return;
    const attempt = task.state === "working" && concludeAttempt(db, task, crash.outcome, reason);
    if (attempt && crash.unexplained) updateAttempt(db, attempt.id, { unexplained: 1 });
    const crashes = task.crashes + 1;
    if (everyRunnerCrashes(db, { ...task, crashes }))
      transitionEpic(db, task.epicId, "pause", { reason: `every agent crashes: ${reason}` });
    else if (crashes >= MOST_CRASHES)
      return failTask(db, task, `${reason} (${crashes} times in a row)`, { ...changes, crashes });
    const notBefore = crashes > 1 ? Date.now() + backoff(crashes - 1) : null;
    const retryLater = { ...changes, crashes, notBefore, reason };
    if (task.state === "working") transitionTask(db, id, "interrupt", retryLater);
    else updateTask(db, id, retryLater);
  });
}

/** A provider's error is not the task's fault, so it is tried again. That needs a limit only where it costs tokens. */
export function noteProviderError(db: Db, id: string, kind: ProviderErrorKind, reason: string): void {
  ifStillInProgress(db, id, (task) => {
    concludeAttempt(db, task, kind, reason);
    const wasted = wastedAttempts(db, task);
    // The count goes on after a person's retry.
    if (wasted === 0 || wasted % MOST_WASTED !== 0) return void transitionTask(db, id, "interrupt", { reason });
    failTask(db, task, `${reason} (${MOST_WASTED} attempts in a row used tokens and changed nothing)`);
  });
}

/** How many of the latest attempts a brief outage ended after they had used tokens for nothing. 0 if the last is none. */
function wastedAttempts(db: Db, task: Task): number {
  const attempts = attemptsOf(db, task.id);
  const spend = spendBy(db, task.epicId, "attemptId");
  const isIdle = ({ outcome, tree }: Attempt, index: number) =>
    (outcome === "throttled" || outcome === "unreachable") && (index === 0 || tree === attempts[index - 1]?.tree);
  const latest = attempts.slice(attempts.findLastIndex((attempt, index) => !isIdle(attempt, index)) + 1);
  const paid = latest.filter(({ id }) => spend.get(id)?.requests);
  return paid.at(-1) === attempts.at(-1) ? paid.length : 0;
}

/** The task needs a person; it uses no attempts meanwhile. */
export function awaitPerson(db: Db, id: string, state: "asking" | "held", matter: string): void {
  const said = redact(oneLine(matter, 1000));
  const reason = state === "asking" ? `asks: ${said}` : `held for approval: ${said}`;
  const remedy = state === "asking" ? `hekate tell ${id} "…"` : `hekate approve ${id}`;
  ifStillInProgress(db, id, (task) => {
    if (state === "asking") concludeAttempt(db, task, "asked", said);
    transitionTask(db, id, state === "asking" ? "ask" : "hold", { reason });
    recordEvent(db, `task_${state}`, { epic: task.epicId, task: id, reason });
    const sentence = `${state === "held" ? "is " : ""}${reason}${/[.?!…]$/.test(reason) ? "" : "."}`;
    announceTask(db, task, `Task ${id} ${sentence} Go on with \`${remedy}\`.`);
  });
}

/** An agent cannot finish. One stronger provider may try, and then the user is asked. Neither uses an attempt. */
export function recordBlocked(db: Db, config: Config, id: string, obstacle: string, feedback: string): void {
  const said = redact(oneLine(obstacle, 1000));
  ifStillInProgress(db, id, (task) => {
    const again = attemptsOf(db, id).some(({ outcome }) => outcome === "blocked");
    concludeAttempt(db, task, "blocked", said);
    const provider = lastProviderOf(db, config, task);
    if (again || !provider || !canMoveUp(db, config, task, provider))
      return awaitPerson(db, id, "asking", `it is blocked: ${said}`);
    transitionTask(db, id, "sendBack", { ...movingUpFrom(provider), feedback, reason: `blocked: ${said}` });
  });
}

/** Its change is on the tip, as `commit`; null if it needed no change. */
export function markLanded(db: Db, id: string, commit: string | null, checked: boolean): void {
  transaction(db, () => {
    const task = getTask(db, id);
    const reason = commit
      ? `landed as ${commit.slice(0, 8)}${checked ? "" : ", unchecked"}`
      : "complete with no change";
    if (!transitionTask(db, id, "land", { landedAs: commit, checked, reason })) return;
    learn(db, task, concludeAttempt(db, task, "landed"), true);
    recordEvent(db, "task_landed", { epic: task.epicId, task: id, commit, checked, provider: task.provider });
  });
}
