// The document of `hekate status --json`. Programs rely on it: fields may be added, but never renamed or removed.

import { currentAlerts } from "../alerts/current.ts";
import type { Config } from "../config/config.ts";
import type { Provider } from "../config/providers.ts";
import { availabilityOf } from "../providers/availability.ts";
import { stateFor } from "../providers/classify-error.ts";
import { modelOutages } from "../providers/model-outages.ts";
import { NO_SPEND, type Spend, spendBy, spendByModel, spendOf } from "../providers/usage.ts";
import { redisState } from "../redis/sync.ts";
import { knownWorkers } from "../remote/known-workers.ts";
import { type Remarks, remarksIn } from "../review/remarks.ts";
import type { Db } from "../store/database.ts";
import { iso } from "../system/clock.ts";
import { pidOf } from "../system/processes.ts";
import { type Attempt, attemptsByTask } from "../tasks/attempts.ts";
import { allEpics, type Epic, epicsNotCleanedUp, hasEnded, latestEndedEpics } from "../tasks/epics.ts";
import { grantOf, remoteAgents } from "../tasks/grants.ts";
import { getTask, statusOf, type Task, tasksOf } from "../tasks/tasks.ts";
import { allWorkers, lastHeartbeat, type Worker } from "../tasks/workers.ts";
import { latestCall } from "./log-reader.ts";
import { otherMachines } from "./machines.ts";

const rounded = (usd: number) => Number(usd.toFixed(6));

export function costView(spend: Spend = NO_SPEND) {
  const { usd, flatRateUsd, claudeUsd, input, cached, cacheWrite, output } = spend;
  return {
    cost_usd: rounded(usd),
    flat_rate_usd: rounded(flatRateUsd),
    claude_api_usd: rounded(claudeUsd),
    cost_estimated: spend.estimated > 0,
    window_share: spend.windowShare === null ? null : rounded(spend.windowShare),
    tokens: { input: input + cacheWrite, cached, output },
  };
}

function attemptView(attempt: Attempt, spend: Spend | undefined) {
  return {
    provider: attempt.provider,
    model: attempt.model,
    outcome: attempt.outcome,
    detail: attempt.detail,
    session_id: attempt.sessionId,
    started_at: iso(attempt.startedAt),
    ended_at: iso(attempt.endedAt),
    ...costView(spend),
  };
}

function taskView(task: Task, spend: Spend | undefined, attempts: ReturnType<typeof attemptView>[], remarks: Remarks) {
  return {
    id: task.id,
    title: task.title,
    complexity: task.complexity,
    kind: task.kind,
    depends_on: task.dependsOn,
    status: statusOf(task),
    stage: task.state,
    reason: task.reason,
    provider: task.provider,
    commit: task.landedAs,
    checked: task.checked,
    covered: task.covered,
    unseen_files: task.unseenFiles,
    beads_id: task.beadsId,
    notes: task.notes,
    ...remarks,
    ...costView(spend),
    attempts,
  };
}

/** Null for an epic that runs on this machine. `worker` may be "any" until one has it. */
function remoteView(db: Db, { id, runsOn, owner }: Epic) {
  if (!runsOn) return null;
  const grant = grantOf(db, id);
  return {
    worker: owner ?? runsOn,
    taken: grant?.accepted === 1,
    out_of_reach_since: iso(grant?.failure ? grant.heardAt : null),
    problem: grant?.failure ?? grant?.missingCode ?? null,
  };
}

export function epicView(db: Db, epic: Epic) {
  const byTask = spendBy(db, epic.id, "taskId");
  const byAttempt = spendBy(db, epic.id, "attemptId");
  const attempts = attemptsByTask(db, epic.id);
  const remarksOf = remarksIn(db, epic.id);
  return {
    id: epic.id,
    title: epic.title,
    repo: epic.repo,
    branch: epic.branch,
    base: epic.base,
    status: epic.status,
    reason: epic.reason,
    needs_person: (epic.stuck || epic.question !== null) && !hasEnded(epic),
    waits_until: iso(epic.wakeAt),
    remote: remoteView(db, epic),
    beads_id: epic.beadsId,
    question: epic.question,
    assumptions: epic.assumptions,
    notes: epic.notes,
    unmet: epic.unmet,
    dropped_steps: epic.recipe.dropped ?? [],
    findings: remarksOf(null).findings,
    created_at: iso(epic.createdAt),
    ended_at: iso(epic.endedAt),
    budget_usd: epic.budget,
    flat_rate_budget_usd: epic.flatRateBudget,
    ...costView(spendOf(db, "epicId", epic.id)),
    providers: [...spendBy(db, epic.id, "provider")].map(([name, spend]) => ({ name, ...costView(spend) })),
    models: spendByModel(db, epic.id).map((spend) => ({
      provider: spend.provider,
      model: spend.model,
      ...costView(spend),
    })),
    tasks: tasksOf(db, epic.id).map((task) => {
      const own = (attempts.get(task.id) ?? []).map((attempt) => attemptView(attempt, byAttempt.get(attempt.id)));
      return taskView(task, byTask.get(task.id), own, remarksOf(task.id));
    }),
  };
}
export type EpicView = ReturnType<typeof epicView>;

export function providerView(db: Db, provider: Provider, workers: Worker[]) {
  const { error, slots, quota } = availabilityOf(db, provider);
  return {
    name: provider.name,
    model: provider.model,
    models: provider.ladder.map(({ model }) => model),
    models_out: modelOutages(db, provider).map(({ model, reason, until }) => ({ model, reason, until: iso(until) })),
    running: workers.filter((worker) => worker.provider === provider.name).length,
    slots,
    used: quota?.used ?? null,
    limit: quota?.limit ?? null,
    unit: quota?.unit ?? null,
    resets_at: error && stateFor(error.kind) !== error.kind ? null : iso(error?.until ?? quota?.resetsAt),
    state: error ? stateFor(error.kind) : "ready",
    reason: error?.reason ?? "",
  };
}

export function agentView(db: Db, worker: Worker) {
  const task = worker.taskId ? getTask(db, worker.taskId) : undefined;
  return {
    task: worker.taskId,
    provider: worker.provider ?? task?.provider ?? null,
    pid: worker.agent ? pidOf(worker.agent) : null,
    runner_pid: worker.process ? pidOf(worker.process) : null,
    worktree: task?.worktree ?? null,
    heartbeat_at: iso(lastHeartbeat(worker)),
    tool: worker.tool,
    activity: (task && worker.tool && latestCall(task.epicId, task.key)) || worker.tool,
  };
}

/** The open epics and the last ten that ended, oldest first. */
export function recentEpics(db: Db, all: boolean): Epic[] {
  if (all) return allEpics(db);
  const cleanedUp = latestEndedEpics(db).filter(({ tidy }) => tidy);
  return [...cleanedUp, ...epicsNotCleanedUp(db)].sort((a, b) => a.createdAt - b.createdAt);
}

export function statusDocument(db: Db, config: Config, epics: Epic[]) {
  const workers = allWorkers(db);
  const redis = redisState(db, config.redis.url);
  const shown = new Set(epics.map(({ id }) => id));
  return {
    schema: 1,
    store: redis.kind === "up" ? "redis" : "sqlite",
    epics: epics.map((epic) => epicView(db, epic)),
    providers: config.providers.map((provider) => providerView(db, provider, workers)),
    agents: [...workers.filter(({ taskId }) => taskId).map((worker) => agentView(db, worker)), ...remoteAgents(db)],
    alerts: currentAlerts(db, config)
      .filter(({ epic }) => epic === undefined || shown.has(epic))
      .map(({ key: _, ...alert }) => alert),
    machines: config.redis.url ? otherMachines(db) : [],
    remote_workers: redis.kind === "up" ? knownWorkers(db) : [],
  };
}
export type StatusDocument = ReturnType<typeof statusDocument>;
