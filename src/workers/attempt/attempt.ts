import type { Outcome } from "../../agents/run-agent.ts";
import type { Provider } from "../../config/providers.ts";
import { describeProviderError } from "../../providers/availability.ts";
import { providersOf } from "../../providers/repo-access.ts";
import { formatDuration } from "../../system/clock.ts";
import { HekateError } from "../../system/errors.ts";
import { requestReconcile } from "../../system/self.ts";
import { attemptsOf, concludeAttempt } from "../../tasks/attempts.ts";
import { paragraphs } from "../../tasks/briefing.ts";
import { overBudget } from "../../tasks/budget.ts";
import { getEpic } from "../../tasks/epics.ts";
import { logEntry, logPath } from "../../tasks/log.ts";
import { noteCrash, recordFailedAttempt } from "../../tasks/outcomes.ts";
import { changeOf, getTask, type Task } from "../../tasks/tasks.ts";
import { transitionTask } from "../../tasks/transitions.ts";
import { fenced, updateWorker, type WorkerContext } from "../../tasks/workers.ts";
import { saveWork } from "../../worktrees/save.ts";
import { verifyTask } from "../verify.ts";
import { runAgent } from "./agent.ts";
import { startPrefetch } from "./prefetch.ts";
import { AFTER_UNUSABLE, STALLED } from "./prompts.ts";
import { submitWork } from "./submit.ts";
import { openWorkspace } from "./workspace.ts";

/** The runner's worker: one task on one provider, from the worktree to the landing queue. */
export async function runAttempt(context: WorkerContext, taskId: string, providerName: string): Promise<void> {
  const { db, config } = context;
  const epic = getEpic(db, context.epicId);
  const provider = providersOf(config, epic).find(({ name }) => name === providerName);
  if (!provider) throw new HekateError(`${providerName} is no longer a provider of this epic`);
  const log = logPath(epic.id, getTask(db, taskId).key);
  logEntry(log, "attempt", `${provider.name} (${provider.model})`);

  const site = await openWorkspace(context, epic, taskId);
  await using prefetch = startPrefetch(context, site, getTask(db, taskId));
  const outcome = await runAgent(context, site, getTask(db, taskId), provider);
  if (outcome.kind === "finished") await submitWork(context, site, taskId, outcome.text);
  else {
    const task = await saveWork(db, epic, taskId);
    fenced(context, () => handleFailedRun(context, task, provider, outcome));
  }

  if (getTask(db, taskId).state === "verifying") {
    prefetch.settle(changeOf(getTask(db, taskId)).tree);
    // The provider's slot is free from here on.
    updateWorker(db, context.worker, { provider: null });
    requestReconcile();
    await verifyTask(context, taskId);
  }
  logEntry(log, "outcome", getTask(db, taskId).reason || outcome.kind);
}

function handleFailedRun(
  { db, config }: WorkerContext,
  task: Task,
  provider: Provider,
  outcome: Exclude<Outcome, { kind: "finished" }>,
) {
  switch (outcome.kind) {
    case "stalled": {
      const reason = `the agent was silent for ${formatDuration(config.agents.stall)}`;
      return recordFailedAttempt(db, config, task.id, { fault: "stalled", reason, feedback: task.feedback ?? STALLED });
    }
    case "crashed":
      return noteCrash(db, task.id, { outcome: "crashed", reason: outcome.reason });
    case "unusable": {
      const told = outcome.missing || task.feedback?.includes(AFTER_UNUSABLE);
      const feedback = told ? task.feedback : paragraphs(task.feedback, AFTER_UNUSABLE);
      // If a new conversation fares no better, the model is the cause.
      const again = attemptsOf(db, task.id).at(-2)?.outcome === "unusable";
      const outgrew = again ? provider.name : task.outgrew;
      return noteCrash(
        db,
        task.id,
        { outcome: "unusable", reason: outcome.reason },
        { sessionId: null, feedback, outgrew },
      );
    }
    case "stopped":
      // Hekate stops an agent only for a reason that holds the next one back too; a project's hook may do it for ever.
      if (!overBudget(db, getEpic(db, task.epicId)))
        return noteCrash(db, task.id, { outcome: "crashed", reason: "a hook stopped the agent" });
      concludeAttempt(db, task, "stopped", "the budget is reached");
      return transitionTask(db, task.id, "interrupt");
    default: {
      const reason = describeProviderError(provider.name, outcome);
      concludeAttempt(db, task, outcome.kind, reason);
      return transitionTask(db, task.id, "interrupt", { reason });
    }
  }
}
