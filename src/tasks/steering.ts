import type { Provider } from "../config/providers.ts";
import { redact } from "../system/redact.ts";
import { paragraphs } from "../system/text.ts";
// What a person can do to an epic or a task. Each only changes the record; reconcile then stops and starts processes.

import type { Config } from "../config/config.ts";
import { needsPerson } from "../providers/availability.ts";
import { healthOf, markProviderUp } from "../providers/health.ts";
import { missingKey } from "../providers/keys.ts";
import { clearModelOutages } from "../providers/model-outages.ts";
import { providersFor, providersOf } from "../providers/repo-access.ts";
import { spentBudget } from "../providers/usage.ts";
import { type Db, transaction } from "../store/database.ts";
import { recordEvent } from "../store/events.ts";
import { badInput } from "../system/errors.ts";
import { didYouMean } from "../system/suggest.ts";
import { attemptsOf, concludeAttempt } from "./attempts.ts";
import type { Budgets } from "./epics.ts";
import { type Epic, getEpic, hasEnded, updateEpic } from "./epics.ts";
import { isLanding } from "./landings.ts";
import { leaveMessage } from "./messages.ts";
import { reopenEpic } from "./reopen.ts";
import { getTask, isDone, statusOf, type Task, type TaskChanges, tasksIn, updateTask } from "./tasks.ts";
import { type TaskEvent, transitionEpic, transitionTask } from "./transitions.ts";
import { allWorkers } from "./workers.ts";

function refuse(epic: Epic, verb: string, hint = `see hekate status ${epic.id}`): never {
  throw badInput(`${epic.id} is ${epic.status}, so there is nothing to ${verb}; nothing was changed`, hint);
}

function refuseTask(db: Db, { id, epicId }: Task, verb: string, hint = `see hekate status ${epicId}`): never {
  const task = getTask(db, id);
  const status = isLanding(db, task) ? "landing at this moment" : statusOf(task).replace("_", " ");
  throw badInput(`${id} is ${status} and cannot be ${verb}; nothing was changed`, hint);
}

/** Clears errors and waits, since a person who resumes or retries has probably fixed a key, a balance or the machine. */
function clearErrors(db: Db, config: Config, epic: Epic): void {
  const usable = providersFor(config, epic).filter((provider) => !missingKey(provider));
  const providers = [...new Set([...epic.providers, ...usable.map(({ name }) => name)])];
  updateEpic(db, epic.id, { providers, notBefore: null, stuck: false });
  for (const name of providers) {
    clearModelOutages(db, name);
    const state = healthOf(db, name)?.state ?? "ready";
    if (state === "unreachable" || (state !== "ready" && needsPerson(state))) markProviderUp(db, name);
  }
  for (const { id } of tasksIn(db, epic.id, ["ready", "verifying"]))
    updateTask(db, id, { crashes: 0, notBefore: null });
}

export function approveEpic(db: Db, epic: Epic): void {
  transaction(db, () => {
    if (getEpic(db, epic.id).status === "planning") return updateEpic(db, epic.id, { needsApproval: false });
    if (!transitionEpic(db, epic.id, "approve", { needsApproval: false })) refuse(epic, "approve");
  });
}

export function approveTask(db: Db, task: Task): void {
  if (!transitionTask(db, task.id, "approve", { approvedTree: task.tree })) refuseTask(db, task, "approved");
  recordEvent(db, "task_approved", { epic: task.epicId, task: task.id });
}

export function pauseEpic(db: Db, epic: Epic): void {
  if (epic.status !== "paused" && !transitionEpic(db, epic.id, "pause")) refuse(epic, "pause");
}

export function resumeEpic(db: Db, config: Config, { id }: Epic, budgets: Budgets = {}): void {
  transaction(db, () => {
    const epic = getEpic(db, id);
    if (hasEnded(epic)) refuse(epic, "resume", epic.status === "complete" ? undefined : `hekate retry ${id}`);
    updateEpic(db, id, { budget: budgets.budget ?? epic.budget, flatRateBudget: budgets.flatRateBudget });
    const spent = spentBudget(db, id);
    if (spent) throw badInput(`${id} cannot go on: ${spent.reason}`, `hekate resume ${id} ${spent.flag} USD`);
    clearErrors(db, config, epic);
    transitionEpic(db, id, "resume");
  });
}

export function cancelEpic(db: Db, { id }: Epic): void {
  transaction(db, () => {
    const epic = getEpic(db, id);
    // The new time tells a request that began after the first cancel that there has been another.
    if (epic.status === "cancelled") return updateEpic(db, id, { endedAt: Date.now() });
    if (!transitionEpic(db, id, "cancel", { reason: "cancelled; all work is kept", question: null }))
      refuse(epic, "cancel");
    // No closer runs here for an epic that is meant for another machine, and it has nothing here to remove.
    if (epic.runsOn) updateEpic(db, id, { tidy: true });
  });
}

export function retryEpic(db: Db, config: Config, epic: Epic, { allowRed = false } = {}): void {
  if (epic.status === "complete") refuse(epic, "retry");
  transaction(db, () => {
    reopenEpic(db, epic, { tasks: "all" });
    transitionEpic(db, epic.id, "resume");
    for (const { id } of tasksIn(db, epic.id, ["failed"])) transitionTask(db, id, "retry");
    if (allowRed) updateEpic(db, epic.id, { allowRed, baseline: "unknown" });
    clearErrors(db, config, epic);
  });
}

export function requireProvider(wanted: string, providers: Provider[]): void {
  const names = providers.map(({ name }) => name);
  if (names.includes(wanted)) return;
  const hint = didYouMean(wanted, names) ?? `choose one of ${names.join(", ")}`;
  throw badInput(`${wanted} is not a provider of this epic; nothing was changed`, hint);
}

export function retryTask(db: Db, config: Config, task: Task, provider: string | undefined): void {
  transaction(db, () => {
    clearErrors(db, config, getEpic(db, task.epicId));
    const epic = getEpic(db, task.epicId);
    if (provider !== undefined) requireProvider(provider, providersOf(config, epic));
    const apply = (event: TaskEvent) => transitionTask(db, task.id, event, { pin: provider ?? task.pin });
    const abandoned = !allWorkers(db).some(({ taskId }) => taskId === task.id);
    // Only a move to another provider is a reason to interrupt an agent.
    const retried = apply("retry") || (abandoned && apply("handBack")) || (provider && apply("changeProvider"));
    if (!retried) refuseTask(db, task, "retried");
    recordEvent(db, "task_retried", { epic: epic.id, task: task.id, provider });
    reopenEpic(db, epic, { tasks: [task.id] });
  });
}

export function skipTask(db: Db, task: Task, why: Pick<TaskChanges, "reason" | "byBeads"> = { reason: "skipped" }) {
  transaction(db, () => {
    if (getTask(db, task.id).state !== "skipped" && !transitionTask(db, task.id, "skip", why))
      refuseTask(db, task, "skipped", `hekate revert ${task.id} takes it out again`);
    // An attempt that is still running is concluded by the reaper.
    if (attemptsOf(db, task.id).at(-1)?.outcome === "finished") concludeAttempt(db, task, "stopped");
    recordEvent(db, "task_skipped", { epic: task.epicId, task: task.id, reason: why.reason });
    // The task may be what failed its epic, which can now go on.
    const epic = getEpic(db, task.epicId);
    if (epic.status === "failed") reopenEpic(db, epic);
  });
}

/** Answers the planner's question. It then plans again, with the answer. */
export function tellPlanner(db: Db, id: string, text: string): void {
  transaction(db, () => {
    const { question, answers } = getEpic(db, id);
    if (!question) {
      const hint = `hekate tell ${id}.TASK "…" reaches an agent, and hekate revise ${id} "…" changes the plan`;
      throw badInput(`the planner of ${id} has asked nothing; nothing was changed`, hint);
    }
    const answered = paragraphs(answers, `The planner asked: ${question}\nThe user's answer: ${redact(text)}`);
    updateEpic(db, id, { question: null, answers: answered, reason: "", stuck: false, notBefore: null });
    recordEvent(db, "planner_told", { epic: id, text });
  });
}

/** Returns when the agent will read it. */
export function tellTask(db: Db, id: string, text: string): string {
  return transaction(db, () => {
    const task = getTask(db, id);
    if (isDone(task) || isLanding(db, task)) refuseTask(db, task, "told anything", `hekate add ${task.epicId} "…"`);
    const asked = task.state === "asking" && !task.byBeads ? attemptsOf(db, id).at(-1)?.detail : undefined;
    leaveMessage(db, id, text, asked);
    recordEvent(db, "task_told", { epic: task.epicId, task: id, text });
    if (task.state === "working") return "at its next tool call";
    if (task.state === "failed") return `after hekate retry ${id}`;
    // Work that was about to land goes back to its agent, or the message would never be read.
    if (!transitionTask(db, id, "tell")) updateTask(db, id, { notBefore: null });
    return "in its next prompt";
  });
}
