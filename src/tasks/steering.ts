// What a person can do to an epic or a task. Each only changes the record; reconcile then stops and starts processes.
import type { Config } from "../config/config.ts";
import { needsPerson } from "../providers/availability.ts";
import { healthOf, markProviderUp } from "../providers/health.ts";
import { missingKey } from "../providers/keys.ts";
import { providersFor, providersOf } from "../providers/repo-access.ts";
import { type Db, transaction } from "../store/database.ts";
import { recordEvent } from "../store/events.ts";
import { update } from "../store/rows.ts";
import { badInput } from "../system/errors.ts";
import { didYouMean } from "../system/suggest.ts";
import { attemptsOf, concludeAttempt } from "./attempts.ts";
import { overBudget } from "./budget.ts";
import { type Epic, type EpicStatus, getEpic, hasEnded, moveEpic, updateEpic } from "./epics.ts";
import { leaveMessage } from "./messages.ts";
import { getTask, moveTask, statusOf, type Task, tasksOf, UNSETTLED, updateTask } from "./tasks.ts";
import { allWorkers } from "./workers.ts";

function refuse(epic: Epic, verb: string, hint = `see hekate status ${epic.id}`): never {
  throw badInput(`${epic.id} is ${epic.status}, so there is nothing to ${verb}; nothing was changed`, hint);
}

function refuseTask(task: Task, verb: string, hint = `see hekate status ${task.epicId}`): never {
  throw badInput(`${task.id} is ${statusOf(task).replace("_", " ")} and cannot be ${verb}; nothing was changed`, hint);
}

const workingStatus = (epic: Epic) =>
  epic.plannedAt === null ? "planning" : epic.needsApproval ? "proposed" : "active";

/** Opens an ended or paused epic again, for more work. */
export function reopen(db: Db, epic: Epic): void {
  moveEpic(db, epic.id, ["complete", "failed", "cancelled", "paused"], workingStatus(epic));
}

/** Whoever steers has probably mended something: a key, a balance, the list of providers, the machine. */
function freshStart(db: Db, config: Config, epic: Epic): void {
  const usable = providersFor(config, epic).filter((provider) => !missingKey(provider));
  const providers = [...new Set([...epic.providers, ...usable.map(({ name }) => name)])];
  updateEpic(db, epic.id, { providers, notBefore: null, stuck: false });
  for (const name of providers) {
    const state = healthOf(db, name)?.state ?? "ready";
    if (state === "unreachable" || (state !== "ready" && needsPerson(state))) markProviderUp(db, name);
  }
  for (const state of ["ready", "verifying"])
    update(db, "tasks", { epicId: epic.id, state }, { crashes: 0, notBefore: null });
}

export function approveEpic(db: Db, epic: Epic): void {
  transaction(db, () => {
    if (getEpic(db, epic.id).status === "planning") return updateEpic(db, epic.id, { needsApproval: false });
    if (!moveEpic(db, epic.id, ["proposed"], "active", { needsApproval: false })) refuse(epic, "approve");
  });
}

export function approveTask(db: Db, task: Task): void {
  if (!moveTask(db, task.id, ["held"], "verifying", { approvedTree: task.tree })) refuseTask(task, "approved");
  recordEvent(db, "task_approved", { epic: task.epicId, task: task.id });
}

export function pauseEpic(db: Db, epic: Epic): void {
  const paused = epic.status === "paused" || moveEpic(db, epic.id, ["planning", "proposed", "active"], "paused");
  if (!paused) refuse(epic, "pause");
}

export function resumeEpic(db: Db, config: Config, epic: Epic, budget = epic.budget): void {
  if (hasEnded(epic)) refuse(epic, "resume", epic.status === "complete" ? undefined : `hekate retry ${epic.id}`);
  const spent = overBudget(db, { id: epic.id, budget });
  if (spent) throw badInput(`${epic.id} cannot go on: ${spent}`, `hekate resume ${epic.id} --budget USD`);
  transaction(db, () => {
    updateEpic(db, epic.id, { budget });
    freshStart(db, config, epic);
    reopen(db, epic);
  });
}

export function cancelEpic(db: Db, epic: Epic): void {
  // A failed epic asks to be retried until it is cancelled.
  const from: EpicStatus[] = ["planning", "proposed", "active", "paused", "failed"];
  const reason = "cancelled; all work is kept";
  if (epic.status !== "cancelled" && !moveEpic(db, epic.id, from, "cancelled", { reason })) refuse(epic, "cancel");
}

/** For a task that a person has given another chance. */
export const CLEAN_SLATE = { faults: 0, conflicts: 0, crashes: 0 };

export function retryEpic(db: Db, config: Config, epic: Epic, { allowRed = false } = {}): void {
  if (epic.status === "complete") refuse(epic, "retry");
  transaction(db, () => {
    for (const { id } of tasksOf(db, epic.id)) moveTask(db, id, ["failed"], "ready", CLEAN_SLATE);
    if (allowRed) updateEpic(db, epic.id, { allowRed, baseline: "unknown" });
    freshStart(db, config, epic);
    reopen(db, epic);
  });
}

export function retryTask(db: Db, config: Config, task: Task, provider: string | undefined): void {
  transaction(db, () => {
    freshStart(db, config, getEpic(db, task.epicId));
    const epic = getEpic(db, task.epicId);
    const names = providersOf(config, epic).map(({ name }) => name);
    if (provider !== undefined && !names.includes(provider)) {
      const hint = didYouMean(provider, names) ?? `choose one of ${names.join(", ")}`;
      throw badInput(`${provider} is not a provider of this epic; nothing was changed`, hint);
    }
    // Only a move to another provider is a reason to interrupt an agent.
    const abandoned = !allWorkers(db).some(({ taskId }) => taskId === task.id) ? ["taken" as const] : [];
    const from = [
      "failed",
      "skipped",
      "ready",
      "asking",
      "held",
      ...abandoned,
      ...(provider ? ["working" as const] : []),
    ] as const;
    if (!moveTask(db, task.id, [...from], "ready", { ...CLEAN_SLATE, pin: provider ?? task.pin }))
      refuseTask(task, "retried");
    recordEvent(db, "task_retried", { epic: epic.id, task: task.id, provider });
    if (hasEnded(epic)) reopen(db, epic);
  });
}

export function skipTask(db: Db, task: Task, reason = "skipped"): void {
  transaction(db, () => {
    const skipped = task.state === "skipped" || moveTask(db, task.id, [...UNSETTLED, "failed"], "skipped", { reason });
    if (!skipped) refuseTask(getTask(db, task.id), "skipped", `hekate revert ${task.id} takes it out again`);
    // An attempt that is still running is concluded by the reaper.
    if (attemptsOf(db, task.id).at(-1)?.outcome === "finished") concludeAttempt(db, task, "stopped");
    recordEvent(db, "task_skipped", { epic: task.epicId, task: task.id, reason });
    const epic = getEpic(db, task.epicId);
    if (epic.status === "failed") reopen(db, epic);
  });
}

/** Returns when the agent will read it. */
export function tellTask(db: Db, id: string, text: string): string {
  return transaction(db, () => {
    const task = getTask(db, id);
    if (task.state === "landed" || task.state === "skipped")
      refuseTask(task, "told anything", `hekate add ${task.epicId} "…"`);
    leaveMessage(db, id, text);
    recordEvent(db, "task_told", { epic: task.epicId, task: id, text });
    if (task.state === "working") return "at its next tool call";
    if (task.state === "failed") return `after hekate retry ${id}`;
    // Work that was about to land goes back to its agent, or the message would never be read.
    if (!moveTask(db, id, ["asking", "held", "verifying", "queued"], "ready")) updateTask(db, id, { notBefore: null });
    return "in its next prompt";
  });
}
