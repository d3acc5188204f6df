import type { Provider } from "../../config/providers.ts";
import { describeProviderError } from "../../providers/availability.ts";
import { budgetReached } from "../../providers/usage.ts";
import { formatDuration } from "../../system/clock.ts";
import { HekateError } from "../../system/errors.ts";
import { requestReconcile } from "../../system/self.ts";
import { attemptsOf, concludeAttempt } from "../../tasks/attempts.ts";
import { getEpic } from "../../tasks/epics.ts";
import { logEntry, logPath } from "../../tasks/log.ts";
import { lastProviderOf, movingUpFrom } from "../../tasks/move-up.ts";
import { noteCrash, noteProviderError, recordFailedAttempt } from "../../tasks/outcomes.ts";
import { getTask, type Task } from "../../tasks/tasks.ts";
import { transitionTask } from "../../tasks/transitions.ts";
import { fenced, updateWorker, type WorkerContext } from "../../tasks/workers.ts";
import { saveWork } from "../../worktrees/save.ts";
import { lendRemoteAccess } from "../../worktrees/worker-environment.ts";
import { verifyTask } from "../verify.ts";
import type { FailedRun } from "./agent.ts";
import { runAgent } from "./agent.ts";
import type { TurnEnd } from "./hand-in.ts";
import { UNFINISHED } from "./hand-in.ts";
import { startPrefetch } from "./prefetch.ts";
import {
  AFTER_BAD_REPLY,
  AFTER_UNUSABLE,
  handInReminder,
  loopWarning,
  overLimit,
  STALLED,
  withFeedback,
} from "./prompts.ts";
import { submitWork } from "./submit.ts";
import { openWorkspace } from "./workspace.ts";

/** One task on one provider: open its worktree, run its agent, submit the work and verify it. */
export async function runAttempt(context: WorkerContext, taskId: string, providerName: string): Promise<void> {
  const { db, config } = context;
  const task = getTask(db, taskId);
  const epic = getEpic(db, context.epicId);
  const provider = lastProviderOf(db, config, task);
  if (!provider) throw new HekateError(`${providerName} is no longer a provider of this epic`);
  const log = logPath(epic.id, task.key);
  logEntry(log, "attempt", `${provider.name} (${provider.model})`);

  const workspace = await openWorkspace(context, epic, task);
  using _remote = lendRemoteAccess(config, context.worker);
  await using prefetch = startPrefetch(context, workspace);
  const outcome = await runAgent(context, workspace, provider);
  if (outcome.kind === "hand_in" || outcome.kind === "prose") {
    const tree = await submitWork(context, workspace, outcome);
    if (tree) {
      prefetch.keepOnly(tree);
      // Verification needs no slot of the provider's, so another task can have it.
      updateWorker(db, context.worker, { provider: null });
      requestReconcile();
      await verifyTask(context, taskId);
    }
  } else {
    const saved = await saveWork(db, epic, taskId);
    fenced(context, () => handleFailedRun(context, saved, provider, outcome));
  }
  logEntry(log, "outcome", getTask(db, taskId).reason || outcome.kind);
}

function handleFailedRun(
  { db, config }: WorkerContext,
  task: Task,
  provider: Provider,
  outcome: FailedRun | Extract<TurnEnd, { kind: "unfinished" }>,
) {
  switch (outcome.kind) {
    case "unfinished": {
      const how = UNFINISHED[outcome.why];
      const reason = `the agent did not hand in: its last turn ended ${how}`;
      return recordFailedAttempt(db, config, task.id, { fault: "no_hand_in", reason, feedback: handInReminder(how) });
    }
    case "stalled": {
      const reason = `the agent was silent for ${formatDuration(config.agents.stall)}`;
      return recordFailedAttempt(db, config, task.id, { fault: "stalled", reason, feedback: task.feedback ?? STALLED });
    }
    case "looping":
    case "over_limit": {
      const { kind: fault, reason } = outcome;
      const feedback = fault === "looping" ? loopWarning(reason) : overLimit(reason);
      return recordFailedAttempt(db, config, task.id, { fault, reason: `the agent was stopped: ${reason}`, feedback });
    }
    case "crashed":
      return noteCrash(db, task.id, { outcome: "crashed", reason: outcome.reason });
    case "unusable": {
      const advice = outcome.cause === "bad_reply" ? AFTER_BAD_REPLY : AFTER_UNUSABLE;
      const feedback = outcome.cause === "missing" ? task.feedback : withFeedback(task, advice);
      // If a new conversation fares no better, the model is the cause.
      const again = attemptsOf(db, task.id).at(-2)?.outcome === "unusable";
      const changes = { sessionId: null, feedback, ...(again && movingUpFrom(provider)) };
      return noteCrash(db, task.id, { outcome: "unusable", reason: outcome.reason }, changes);
    }
    case "stopped":
      // A project's hook could stop every attempt, so that counts as a crash. A spent budget holds the next one back.
      if (!budgetReached(db, task.epicId))
        return noteCrash(db, task.id, { outcome: "crashed", reason: "a hook stopped the agent" });
      concludeAttempt(db, task, "stopped", "the budget is reached");
      return transitionTask(db, task.id, "interrupt");
    default:
      return noteProviderError(db, task.id, outcome.kind, describeProviderError(provider.name, outcome));
  }
}
