// From Beads to the epic: what people and agents have done there to the issues that are tasks.

import { type Graph, otherClaimant, type Work } from "../beads/graph.ts";
import { type Issue, isClosed } from "../beads/issues.ts";
import { actorOf } from "../beads/locate.ts";
import type { Db } from "../store/database.ts";
import { digest } from "../system/ids.ts";
import { listSome } from "../system/text.ts";
import { type Epic, hasEnded } from "../tasks/epics.ts";
import { findCycle } from "../tasks/graph.ts";
import { isLanding } from "../tasks/landings.ts";
import { skipTask } from "../tasks/steering.ts";
import { isDone, type Task, tasksOf, updateTask } from "../tasks/tasks.ts";
import { transitionTask } from "../tasks/transitions.ts";
import { stopWorkers } from "../tasks/workers.ts";
import { becauseOfBeads, complexityOf, wordingOf } from "./issue-to-task.ts";
import { type Link, linksOf, newLink, saveLink } from "./sync-state.ts";

type Pair = { task: Task; link: Link; work: Work | undefined };

export const wordingDigest = (issue: Issue) =>
  digest(
    JSON.stringify([issue.title, issue.description, issue.design, issue.acceptance_criteria, complexityOf(issue)]),
  );

export const taskDigest = ({ title, description, acceptance, complexity }: Task) =>
  digest(JSON.stringify([title, description, acceptance, complexity]));

/** Call it in a transaction. `awaited` are the issues that are yet to become tasks. */
export function pull(db: Db, epic: Epic, graph: Graph, works: Work[], awaited: Set<string>): void {
  const tasks = tasksOf(db, epic.id);
  const links = linksOf(db, epic.id);
  const workOf = new Map(works.map((work) => [work.issue.id, work]));
  const pairs = tasks.flatMap((task): Pair[] =>
    task.beadsId
      ? [{ task, link: links.get(task.beadsId) ?? newLink(task.beadsId), work: workOf.get(task.beadsId) }]
      : [],
  );
  const order = mergeOrder(tasks, pairs);
  const undone = new Set(tasks.filter((task) => !isDone(task)).map(({ id }) => id));

  for (const pair of pairs) {
    const { task, link, work } = pair;
    const { dependsOn, blockers, cycle } = order.get(task.id) ?? { ...task, ...link, cycle: undefined };
    const closed = !work || isClosed(work.issue);
    const wording = work ? wordingDigest(work.issue) : link.wording;
    const agreed = { closed, wording, blockers, changedBlockers: [] };
    if (!Bun.deepEquals({ ...link, ...agreed }, link)) saveLink(db, epic.id, link.issueId, agreed);

    if (work) {
      const changes = { dependsOn, priority: work.issue.priority };
      if (!Bun.deepEquals({ ...task, ...changes }, task)) updateTask(db, task.id, changes);
      if (task.base === null && link.wording !== "" && link.wording !== wording)
        reword(db, epic, graph, task, work.issue);
    }
    if (closed && !link.closed) dropTask(db, pair);
    else if (work && !closed && !hasEnded(epic)) {
      const missing = work.after.find(({ id }) => awaited.has(id));
      const hold = work.hold ?? cycle ?? (missing && `${link.issueId} comes after ${missing.id}, which is being added`);
      const isEarly = task.base === null && dependsOn.some((id) => undone.has(id));
      // Once an agent has begun, only a person's claim takes the task from it.
      const mustWait = task.base === null || otherClaimant(work.issue, actorOf(epic.id));
      holdOrRelease(db, task, mustWait ? hold : undefined, isEarly);
    }
  }
}

function reword(db: Db, epic: Epic, graph: Graph, task: Task, issue: Issue): void {
  const text = { ...wordingOf(graph, issue, epic.beadsId ?? ""), complexity: complexityOf(issue) ?? task.complexity };
  updateTask(db, task.id, text);
  saveLink(db, epic.id, issue.id, { taskWording: taskDigest({ ...task, ...text }) });
}

function dropTask(db: Db, { task, link, work }: Pair): void {
  if (isDone(task) || isLanding(db, task)) return;
  // Beads' own instructions tell agents to close their issues. That says that the agent is done, not that it must stop.
  if (task.base !== null && (!work || link.closedByAgent)) return;
  const why = work
    ? `was closed (${work.issue.close_reason || "no reason given"})`
    : "is no task of this epic any more";
  skipTask(db, task, becauseOfBeads(`${task.beadsId} ${why}`));
}

function holdOrRelease(db: Db, task: Task, hold: string | undefined, isEarly: boolean): void {
  if (!hold) {
    if (task.byBeads) transitionTask(db, task.id, "beadsRelease");
    else if (isEarly) transitionTask(db, task.id, "interrupt");
  } else if (task.byBeads && task.state === "asking") updateTask(db, task.id, becauseOfBeads(hold));
  else if (task.byBeads || task.state === "ready" || task.state === "working") {
    transitionTask(db, task.id, "beadsHold", becauseOfBeads(hold));
    if (task.state === "working") stopWorkers(db, { taskId: task.id });
  }
}

type TaskDependencies = Pick<Task, "id" | "dependsOn"> & Pick<Link, "blockers"> & { cycle?: string | undefined };

/** Each task's dependencies, with those that Beads has gained or lost since the two last agreed. */
function mergeOrder(tasks: Task[], pairs: Pair[]): Map<string, TaskDependencies> {
  const taskOf = new Map(pairs.map(({ task, link }) => [link.issueId, task.id]));
  const issueOf = new Map(pairs.map(({ task, link }) => [task.id, link.issueId]));
  const asTasks = (issueIds: Iterable<string>) => [...issueIds].flatMap((id) => taskOf.get(id) ?? []);
  const order = new Map<string, TaskDependencies>(
    tasks.map(({ id, dependsOn }) => [id, { id, dependsOn, blockers: [] }]),
  );

  for (const { task, link, work } of pairs) {
    const { id } = task;
    const is = new Set(work?.after.map((issue) => issue.id).filter((issueId) => taskOf.has(issueId)) ?? link.blockers);
    // Hekate's own changes count as agreed, however they came out. The plan may have been revised again since.
    const ours = new Set(link.changedBlockers);
    const was = new Set(link.blockers).difference(ours).union(is.intersection(ours));
    if (task.base === null && !isDone(task)) {
      const merged = new Set([...task.dependsOn, ...asTasks(is.difference(was))]);
      const dependsOn = [...merged.difference(new Set(asTasks(was.difference(is))))];
      order.set(id, { id, dependsOn, blockers: [...is] });
    } else {
      // It is too late for a change to matter, so neither side is made to follow the other.
      const own = task.dependsOn.flatMap((other) => issueOf.get(other) ?? []);
      order.set(id, { id, dependsOn: task.dependsOn, blockers: own.filter((on) => was.has(on) || is.has(on)) });
    }
  }

  // Beads refuses a plain cycle, but not one that runs through parents.
  for (let ring = findCycle([...order.values()]); ring; ring = findCycle([...order.values()])) {
    const members = [...new Set(ring)];
    const cycle = `${listSome(members.map((id) => issueOf.get(id) ?? id))} wait for one another`;
    for (const id of members) order.set(id, { id, dependsOn: [], blockers: [], cycle });
  }
  return order;
}
