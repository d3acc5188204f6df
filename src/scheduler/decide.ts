// The scheduler's decisions, as a pure function from state to actions.
import { hasEnded } from "../tasks/epics.ts";
import { isDone } from "../tasks/tasks.ts";
import { landsAfter } from "../tasks/turns.ts";
import type { Role } from "../tasks/workers.ts";
import { type Capacity, dispatch, partitionTasks, type Wait } from "./dispatch.ts";
import type { Action, EpicState, State } from "./types.ts";

/** What one epic does now, and what it waits for. */
type Agenda = { steps: Action[]; runs?: Iterator<Action, undefined>; times: number[]; waits(): Wait[] };

const idle = (): Agenda => ({ steps: [], times: [], waits: () => [] });

export function decide(state: State): Action[] {
  const options = state.epics.flatMap((each) => each.options);
  const capacity: Capacity = {
    agents: state.maxAgents - state.workers.filter(({ role }) => role === "runner").length,
    memory: state.memoryFor,
    options: new Map(options.map((option) => [option.provider.name, { ...option }])),
  };
  const agendas = state.epics
    .filter(({ leftToOthers }) => !leftToOthers)
    .map((each) => {
      const workers = state.workers.filter(({ epicId }) => epicId === each.epic.id);
      const share = { runners: workers.filter(({ role }) => role === "runner").length, lastStart: each.lastStart };
      return { epic: each.epic, busy: workers.length > 0, ...share, ...agendaFor(state, each, workers, capacity) };
    });
  shareSlots(agendas, state.now);

  const actions: Action[] = [];
  let someoneWaits = false;
  for (const { epic, busy, steps, ...agenda } of agendas) {
    const waits = agenda.waits();
    const first = Math.min(...agenda.times, ...waits.flatMap(({ until }) => until ?? []));
    const wakeAt = first === Infinity ? null : first;
    const moving = busy || waits.some(({ queued }) => queued) || steps.some(({ kind }) => kind !== "pause");
    const stuck = !moving && wakeAt === null;
    actions.push(...steps);
    for (const { task, reason } of waits)
      if (task.reason !== reason) actions.push({ kind: "explain", taskId: task.id, reason });
    if (wakeAt !== epic.wakeAt || stuck !== epic.stuck)
      actions.push({ kind: "setWakeTime", epicId: epic.id, wakeAt, stuck });
    someoneWaits ||= wakeAt !== null;
  }
  const asleep = state.workers.some(({ role }) => role === "sleeper");
  return someoneWaits && !asleep ? [...actions, { kind: "start", role: "sleeper", epicId: null }] : actions;
}

/** Each free slot goes to the epic with the fewest runners, and among equals to the one that has waited longest. */
function shareSlots(agendas: (Agenda & { runners: number; lastStart: number })[], now: number): void {
  const wanting = [...agendas];
  for (;;) {
    const [next] = wanting.sort((a, b) => a.runners - b.runners || a.lastStart - b.lastStart);
    if (!next) return;
    const run = next.runs?.next().value;
    if (run) {
      next.steps.push(run);
      next.runners++;
      next.lastStart = now;
    } else wanting.shift();
  }
}

function agendaFor(state: State, each: EpicState, workers: State["workers"], capacity: Capacity): Agenda {
  const { epic, tasks } = each;
  const agenda = idle();
  const has = (role: Role) => workers.some((worker) => worker.role === role);
  const start = (role: "opener" | "planner" | "lander" | "closer") => {
    if (has(role)) return;
    if (epic.notBefore !== null && epic.notBefore > state.now) agenda.times.push(epic.notBefore);
    else agenda.steps.push({ kind: "start", role, epicId: epic.id });
  };
  const pause = (reason: string): Agenda => ({ ...idle(), steps: [{ kind: "pause", epicId: epic.id, reason }] });

  if (hasEnded(epic) && workers.length === 0) start("closer");
  // The closer is removing the worktrees that any other worker would use.
  if (hasEnded(epic) || epic.status === "paused" || has("closer")) return agenda;
  if (each.diskFull) return pause(each.diskFull);
  // A review that the budget did not allow has left `notBefore` on its task, or on the epic for the final review.
  const waitsToSpend =
    epic.notBefore !== null || tasks.some(({ state, notBefore }) => state === "verifying" && notBefore !== null);
  const toPlan = ((epic.status === "planning" && !epic.question) || epic.replan) && !has("planner");
  if (each.overBudget && (toPlan || waitsToSpend)) return pause(each.overBudget);
  if (epic.baseline === "unknown") start("opener");
  if (toPlan) start("planner");
  if (epic.status !== "active") return agenda;
  if (epic.baseline === "unknown") {
    const reason = "waiting for the set-up and the check of the base";
    return { ...agenda, waits: () => tasks.filter(({ state }) => state === "ready").map((task) => ({ task, reason })) };
  }

  if (tasks.some((task) => task.state === "queued" && !landsAfter(task, tasks))) start("lander");
  const { runnable, blocked, lost } = partitionTasks(tasks, workers);
  if (each.overBudget && runnable.some((task) => task.state === "ready")) return pause(each.overBudget);
  const over = tasks.every((task) => isDone(task) || lost.has(task.id));
  if (over && workers.length === 0 && !epic.replan) start("closer");

  const { runs, waits } = dispatch(state, each, runnable, capacity);
  return { ...agenda, runs, waits: () => [...blocked, ...waits()] };
}
