// Which of an epic's tasks get a runner, and why the others wait. Pure.

import { featuresOf } from "../routing/history.ts";
import { type Option, place } from "../routing/placement.ts";
import { chooseProvider } from "../routing/router.ts";
import { SECOND } from "../system/clock.ts";
import { listSome } from "../system/text.ts";
import { inDependencyOrder, longestPaths } from "../tasks/graph.ts";
import { IN_PROGRESS, isDone, type Task } from "../tasks/tasks.ts";
import { resolvesAfter } from "../tasks/turns.ts";
import { overlaps } from "./file-overlap.ts";
import type { Action, EpicState, State } from "./types.ts";

/** What is left to hand out in this pass. */
export type Capacity = { agents: number; memory: number; options: Map<string, Option> };

export type Wait = {
  task: Task;
  reason: string;
  until?: number;
  /** For a slot, which another epic may hold. */
  queued?: boolean;
};

/** Splitting a task is suggested only for a longer wait, since the planner would take about this long. */
const WORTH_SPLITTING = 120 * SECOND;
const MEMORY_RETRY = 30 * SECOND;

/** The tasks that could have a runner now, most urgent first; those that are blocked; and those that cannot land. */
export function partitionTasks(tasks: Task[], workers: State["workers"]) {
  const byId = new Map(tasks.map((task) => [task.id, task]));
  const busy = new Set(workers.map(({ taskId }) => taskId));
  const lost = new Set<string>();
  const runnable: Task[] = [];
  const blocked: Wait[] = [];
  for (const task of inDependencyOrder(tasks)) {
    const before = task.state === "ready" ? task.dependsOn.flatMap((id) => byId.get(id) ?? []) : [];
    const blockers = before.filter((blocker) => !isDone(blocker));
    const hopeless = blockers.filter(({ id }) => lost.has(id));
    if (task.state === "failed" || hopeless.length > 0) lost.add(task.id);
    const keys = (some: Task[]) => listSome(some.map(({ key }) => key));
    if (hopeless.length > 0) blocked.push({ task, reason: `held back by ${keys(hopeless)}` });
    else if (blockers.length > 0) blocked.push({ task, reason: `waiting for ${keys(blockers)}` });
    else if ((task.state === "ready" || task.state === "verifying") && !busy.has(task.id)) runnable.push(task);
  }
  const path = longestPaths(tasks, (task) => (isDone(task) ? 0 : task.complexity));
  const length = (task: Task) => path.get(task.id) ?? 0;
  const begun = (task: Task) => Number(task.base !== null);
  // One that was interrupted in resolving a conflict keeps its turn.
  const resolving = (task: Task) => Number(task.clashedOn.length > 0 && !task.wantsTip);
  runnable.sort(
    (a, b) =>
      begun(b) - begun(a) ||
      resolving(b) - resolving(a) ||
      a.priority - b.priority ||
      length(b) - length(a) ||
      a.position - b.position,
  );
  return { runnable, blocked, lost };
}

/**
 * Each step of `runs` gives a runner to one more task, out of `capacity`. Call `waits` once no epic can start any more,
 * so that the reasons are those which a second pass would find.
 */
export function dispatch(state: State, { epic, tasks, options: own }: EpicState, runnable: Task[], capacity: Capacity) {
  const options = own.flatMap(({ provider }) => capacity.options.get(provider.name) ?? []);
  const providers = options.map(({ provider }) => provider);
  const inFlight = tasks.filter((task) => IN_PROGRESS.includes(task.state));
  const merging = tasks.find(({ origin, state }) => origin === "merge" && state === "queued");
  const underWay = new Set([...inFlight, ...runnable.filter((task) => task.base !== null)]);
  const starting: Task[] = [];

  /** Null for a task that needs a runner but no provider. */
  function placeTask(task: Task): Wait | Option | null {
    const noSlot = { task, reason: "waiting for a slot", queued: true };
    if (task.notBefore !== null && task.notBefore > state.now)
      return { task, reason: task.reason, until: task.notBefore };
    // The user's commits may mend a check that would pause the epic again before they had landed.
    if (task.state === "verifying" && merging) return { task, reason: `waiting for ${merging.key}` };
    if (task.state === "verifying") return capacity.agents > 0 ? null : noSlot;
    if (epic.replan && task.base === null) return { task, reason: "waiting for the planner" };
    const ahead = resolvesAfter(task, tasks, starting);
    if (ahead) return { task, reason: `waiting for ${ahead.key} to land, to resolve its own conflict after that` };

    const firstChoice = () => chooseProvider(featuresOf(task), providers, state.experience, task.id)?.provider.name;
    const placement = place(task, options, firstChoice, state.now);
    const weakerWorks = () => options.some(({ provider, error }) => !error && provider.maxComplexity < task.complexity);
    if (placement.kind === "sleep" && placement.until - state.now > WORTH_SPLITTING && !task.pin && weakerWorks()) {
      const reason = `${placement.reason}; hekate revise ${task.epicId} --split ${task.key} makes easier tasks of it`;
      return { task, ...placement, reason };
    }
    if (placement.kind !== "go") return { task, ...placement, queued: placement.kind === "queue" };
    if (capacity.agents <= 0) return noSlot;
    const isRival = (other: Task) => overlaps(task.files, [...other.files, ...other.clashedOn]);
    const rivals = task.base === null ? [...underWay].filter(isRival) : [];
    const [rival] = rivals.sort((a, b) => a.position - b.position);
    if (rival) return { task, reason: `waiting for ${rival.key}, which touches the same files` };
    const until = state.now - (state.now % MEMORY_RETRY) + MEMORY_RETRY;
    return capacity.memory > 0
      ? placement.option
      : { task, reason: "waiting for the machine to have memory for another agent", until };
  }

  const left: Task[] = [];
  function* runs(): Generator<Action, undefined> {
    for (const task of runnable) {
      const verdict = capacity.agents > 0 ? placeTask(task) : undefined;
      if (verdict === undefined || isWait(verdict)) {
        left.push(task);
        continue;
      }
      capacity.agents--;
      if (verdict) {
        capacity.memory--;
        verdict.free--;
      }
      underWay.add(task);
      starting.push(task);
      yield { kind: "run", task, provider: verdict?.provider.name ?? null };
    }
  }
  return { runs: runs(), waits: () => left.map(placeTask).filter(isWait) };
}

function isWait(verdict: Wait | Option | null): verdict is Wait {
  return verdict !== null && "reason" in verdict;
}
