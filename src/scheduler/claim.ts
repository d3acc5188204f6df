import type { Config } from "../config/config.ts";
import type { Provider } from "../config/providers.ts";
import { onRung } from "../config/providers.ts";
import { modelOutages } from "../providers/model-outages.ts";
import { countQuota } from "../providers/quota.ts";
import { providersOf } from "../providers/repo-access.ts";
import { forecast } from "../routing/forecast.ts";
import { featuresOf } from "../routing/history.ts";
import { hasStrongerModel, modelFor } from "../routing/ladder.ts";
import { type Db, transaction } from "../store/database.ts";
import { recordEvent } from "../store/events.ts";
import { EPIC_TAG } from "../system/environment.ts";
import { keepAwakeWhile } from "../system/keep-awake.ts";
import { identify, ownIdentity } from "../system/processes.ts";
import { RECONCILE_SCRIPT, SELF, spawnDetached } from "../system/self.ts";
import { concludeAttempt, insertAttempt } from "../tasks/attempts.ts";
import { getEpic, updateEpic } from "../tasks/epics.ts";
import { type Task, updateTask } from "../tasks/tasks.ts";
import { transitionEpic, transitionTask } from "../tasks/transitions.ts";
import { claimWorker, passClaimTo, type Worker } from "../tasks/workers.ts";
import { decide } from "./decide.ts";
import { loadSnapshot, lookAtMachine } from "./snapshot.ts";
import type { Action, State } from "./types.ts";

/** The worker's parent. It reconciles when the worker ends, however that ends, so no supervisor is needed. */
const PARENT = `HEKATE_PARENT=$$ "$0" _worker "$1"; ${RECONCILE_SCRIPT}`;

/** Decides and claims in one transaction, so that any number of reconciles can run at once. Then starts the workers. */
export function schedule(db: Db, config: Config): Action[] {
  const machine = lookAtMachine(db, config);
  // Most passes find nothing to do, and need not take the write lock to find that.
  if (decide(loadSnapshot(db, config, machine)).length === 0) return [];
  // A claim needs it, and the first call may start a program.
  ownIdentity();
  const { actions, claims } = transaction(db, () => {
    const state = loadSnapshot(db, config, machine);
    const actions = decide(state);
    return { actions, claims: actions.flatMap((action) => apply(db, config, state, action) ?? []) };
  });
  for (const { id, epicId } of claims) {
    const parent = spawnDetached(["/bin/sh", "-c", PARENT, SELF, id], { [EPIC_TAG]: epicId ?? undefined });
    // The parent outlives its worker until the next ones have started, so there is no gap.
    if (config.agents.keep_awake) keepAwakeWhile(parent);
    // If the parent has died already, its bare pid matches no live process.
    passClaimTo(db, id, identify(parent) ?? String(parent));
  }
  return actions;
}

function apply(db: Db, config: Config, state: State, action: Action): Pick<Worker, "id" | "epicId"> | undefined {
  switch (action.kind) {
    case "start":
      return { id: claimWorker(db, { role: action.role, epicId: action.epicId }), epicId: action.epicId };
    case "run": {
      const { task, provider } = action;
      const id = claimWorker(db, { role: "runner", epicId: task.epicId, taskId: task.id, provider });
      if (provider) beginAttempt(db, id, task, onModelFor(db, config, state, task, provider));
      return { id, epicId: task.epicId };
    }
    case "explain":
      return void updateTask(db, action.taskId, { reason: action.reason });
    case "pause":
      return void transitionEpic(db, action.epicId, "pause", { reason: action.reason });
    case "setWakeTime":
      return void updateEpic(db, action.epicId, { wakeAt: action.wakeAt, stuck: action.stuck });
  }
}

function onModelFor(db: Db, config: Config, { experience }: State, task: Task, name: string): Provider {
  const providers = providersOf(config, getEpic(db, task.epicId));
  const provider = providers.find((each) => each.name === name);
  if (!provider) throw new Error(`${name} was chosen, but is no provider of ${task.epicId}`);
  if (provider.ladder.length === 1) return provider;
  const rung = modelFor(provider, task, {
    usual: forecast(featuresOf(task), providers, experience).find((one) => one.provider.name === name)?.model,
    attempts: config.agents.attempts,
    out: modelOutages(db, provider).map(({ model }) => model),
  });
  return rung ? onRung(provider, rung) : provider;
}

function beginAttempt(db: Db, id: string, task: Task, provider: Provider): void {
  const { name } = provider;
  // Its last result was never judged if a person sent it back first.
  concludeAttempt(db, task, "stopped");
  transitionTask(db, task.id, "start", { provider: name, reason: "preparing its worktree" });
  insertAttempt(db, {
    id,
    taskId: task.id,
    provider: name,
    model: provider.model,
    onWeakerModel: hasStrongerModel(provider) ? 1 : 0,
  });
  // Counted with the claim, so that a cap holds however many runners start together.
  countQuota(db, provider, { prompts: 1 });
  const from = task.provider !== null && task.provider !== name ? task.provider : undefined;
  recordEvent(db, "attempt_started", { epic: task.epicId, task: task.id, provider: name, model: provider.model, from });
}
