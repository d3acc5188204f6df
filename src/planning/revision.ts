// A change to a plan is drafted while the epic goes on, and adopted in one transaction.

import type { Config } from "../config/config.ts";
import { refs } from "../git/refs.ts";
import { resolveCommit } from "../git/repository.ts";
import { availabilityOf } from "../providers/availability.ts";
import { providersOf } from "../providers/repo-access.ts";
import { maxComplexityOf } from "../routing/complexity.ts";
import type { Db } from "../store/database.ts";
import { recordEvent } from "../store/events.ts";
import { badInput, HekateError } from "../system/errors.ts";
import { redact } from "../system/redact.ts";
import { listSome, paragraphs } from "../system/text.ts";
import { addTasks } from "../tasks/add.ts";
import type { Epic, Replan } from "../tasks/epics.ts";
import { updateEpic } from "../tasks/epics.ts";
import { findCycle } from "../tasks/graph.ts";
import type { PlanTask } from "../tasks/plan.ts";
import { hasWork } from "../tasks/result-commit.ts";
import { getTask, type Task, tasksOf, updateTask } from "../tasks/tasks.ts";
import { transitionTask } from "../tasks/transitions.ts";
import { briefFrom, requestContextOf } from "./context.ts";
import { asPlanned } from "./estimate.ts";
import { extendEpic, noteDecision, noteRequest } from "./extend-epic.ts";
import { draftPlan, type PlanRequest, plannerWorktree } from "./planner.ts";
import { revisionPrompt, splitPrompt } from "./prompt.ts";

export type Revision = {
  replan: Replan;
  /** As they were when the planner was asked. */
  replaced: Task[];
  tasks: PlanTask[];
  /** What the planner says that every agent and reviewer must know of it. */
  decision: string;
  assumptions: string[];
  remarks: string[];
};

export function requireSplittable({ id, state, origin }: Task): void {
  if (origin === "merge" || origin === "revert")
    throw badInput(`${id} is a ${origin}, which cannot be split`, `hekate retry ${id} --provider NAME`);
  if (state !== "ready" && state !== "failed")
    throw badInput(`${id} is ${state}; nothing was changed`, "only a task that waits or has failed can be split");
}

/** Asks the planner. Throws if there is no usable answer. */
export async function draftRevision(db: Db, config: Config, epic: Epic, replan: Replan, run: PlanRequest["run"]) {
  const all = tasksOf(db, epic.id);
  const whole = all.find(({ id }) => id === replan.task);
  const unstarted = async (task: Task) =>
    task.state === "ready" && task.origin === "plan" && !(await hasWork(epic, task));
  const open = await Promise.all(all.map((task) => (whole ? task === whole : unstarted(task))));
  const { replaced = [], staying = [] } = Object.groupBy(all, (_, i) => (open[i] ? "replaced" : "staying"));

  const providers = providersOf(config, epic);
  const hardestNow = maxComplexityOf(providers.filter((provider) => !availabilityOf(db, provider).error));
  const requestContext = await requestContextOf(config, { ...epic, request: replan.text, transcript: null });
  // With every provider out, an endpoint can still plan, and the parts then need only be easier than the whole.
  const hardest = whole && Math.max(1, Math.min(hardestNow || maxComplexityOf(providers), whole.complexity - 1));
  const base = (await resolveCommit(epic.repo, refs.tip(epic.id))) ?? epic.base;
  using lease = await plannerWorktree(config, epic, base);
  const answer = await draftPlan(db, config, {
    ...epic,
    providers,
    requestContext,
    run,
    hardest,
    base,
    cwd: lease?.worktree,
    existing: (whole ? all : staying).map(asPlanned),
    mayBeEmpty: !whole,
    revision: whole
      ? splitPrompt(epic, staying, asPlanned(whole), replan.text)
      : revisionPrompt(epic, staying, replaced.map(asPlanned), replan.text, hardestNow),
  });
  if (answer.kind !== "answered") throw new HekateError(`the planner gave no usable answer: ${answer.reason}`);

  if ("question" in answer.value)
    throw new HekateError(`the planner asks: ${answer.value.question} Revise it again, with the answer`);
  const tasks = whole ? await partsOf(epic, whole, answer.value.tasks) : answer.value.tasks;
  const decision = briefFrom(requestContext, answer.value.brief);
  return {
    replan,
    replaced,
    tasks,
    decision,
    assumptions: answer.value.assumptions ?? [],
    remarks: requestContext.remarks,
  } satisfies Revision;
}

/** The parts wait for what the whole waited for, and for nothing else outside them, so no cycle can come of it. */
async function partsOf(epic: Epic, whole: Task, parts: PlanTask[]): Promise<PlanTask[]> {
  const begun = `An earlier agent left unfinished work on this. See it with \`git diff ${whole.base} ${refs.work(epic.id, whole.key)}\`, and take what is of use.`;
  const note = (await hasWork(epic, whole)) && begun;
  return parts.map((part) => ({
    ...part,
    description: paragraphs(part.description, note),
    depends_on: [...asPlanned(whole).depends_on, ...part.depends_on.filter((id) => parts.some((p) => p.id === id))],
  }));
}

/** A revised task starts again, since its conversation was about the old wording. */
const AFRESH = { sessionId: null, feedback: null, base: null, tree: null, provider: null, worktreeReady: false };

/** A task that keeps its id is changed in place, and one that is left out is skipped. Throws if one changed meanwhile. */
export function adoptRevision(db: Db, epic: Epic, { replan, replaced, tasks, decision, assumptions }: Revision): void {
  const epicId = epic.id;
  extendEpic(db, epic, () => {
    const idOf = (key: string) => `${epicId}.${key}`;
    const old = new Map(replaced.map((task) => [task.key, task]));
    const overtaken = tasksOf(db, epicId).filter(({ key, state, tree }) =>
      old.has(key) ? state !== old.get(key)?.state || tree !== old.get(key)?.tree : tasks.some(({ id }) => id === key),
    );
    if (overtaken.length > 0)
      throw new HekateError(`${listSome(overtaken.map(({ key }) => key))} changed while the planner was at work`);

    for (const { id, depends_on, provider, ...described } of tasks.filter(({ id }) => old.has(id))) {
      const pin = provider ?? getTask(db, idOf(id)).pin;
      updateTask(db, idOf(id), { ...described, ...AFRESH, pin, dependsOn: depends_on.map(idOf) });
    }
    const added = tasks.filter(({ id }) => !old.has(id));
    if (added.length > 0) addTasks(db, epicId, added);
    const dropped = replaced.filter(({ key }) => !tasks.some(({ id }) => id === key));
    const reason = replan.task ? `split into ${listSome(tasks.map(({ id }) => id))}` : "dropped from the plan";
    for (const { id } of dropped) transitionTask(db, id, "skip", { reason });

    for (const { id, dependsOn } of tasksOf(db, epicId)) {
      const rewired = dependsOn.flatMap((on) => (on === replan.task ? tasks.map((part) => idOf(part.id)) : on));
      if (replan.task && dependsOn.includes(replan.task)) updateTask(db, id, { dependsOn: rewired });
    }
    // The planner's answer has none by itself, but a task that stays may depend on one that was replaced.
    const cycle = findCycle(tasksOf(db, epicId))?.map((id) => getTask(db, id).key);
    if (cycle) throw new HekateError(`the revised tasks would wait for one another: ${cycle.join(" → ")}`);

    // Words that led to new tasks ask for work, and are for those who do it. Any others are a decision for all.
    const asksForWork = added.length > 0 && replan.text !== "";
    const owners = tasks.filter(({ id, description }) => description !== old.get(id)?.description).map(({ id }) => id);
    if (asksForWork) noteRequest(db, epicId, replan.text, owners);
    const forAll = paragraphs(!asksForWork && replan.text, decision);
    if (forAll) noteDecision(db, epicId, forAll);
    updateEpic(db, epicId, { assumptions: [...new Set([...epic.assumptions, ...assumptions.map(redact)])] });
    recordEvent(db, "epic_revised", { epic: epicId, task: replan.task, added: added.length, dropped: dropped.length });
  });
}
