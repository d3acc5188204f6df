// One pass over one epic: read Beads, take in what changed there, and write what it lacks.

import { BdError, type Beads } from "../beads/bd.ts";
import { type Graph, workUnder } from "../beads/graph.ts";
import type { Issue } from "../beads/issues.ts";
import { type Db, transaction } from "../store/database.ts";
import { getEpic } from "../tasks/epics.ts";
import { inDependencyOrder } from "../tasks/graph.ts";
import { type Task, tasksOf } from "../tasks/tasks.ts";
import { alignBlockers, alignWording, closeDuplicates, createChild, createRoot } from "./create-issues.ts";
import { renewClaims } from "./heartbeats.ts";
import { addNewIssues } from "./new-issues.ts";
import { pull } from "./pull.ts";
import { pushGroupStatuses, pushTaskStatus, type SyncContext } from "./push.ts";
import { linksOf } from "./sync-state.ts";

function rootOf(graph: Graph, beadsId: string): Issue {
  const root = graph.issues.get(beadsId);
  // This may be another database, or a new one. Skipping every task for that would be far worse than going on.
  if (!root) throw new BdError(`it no longer has the issue ${beadsId}`, "silent");
  return root;
}

/** Changes the epic as Beads has changed. Returns the new issues that need an estimate first. */
export function pullFromBeads(db: Db, beads: Beads, epicId: string, graph: Graph, rated: Map<string, number>): Issue[] {
  const { beadsId } = getEpic(db, epicId);
  if (!beadsId) return [];
  const works = workUnder(graph, rootOf(graph, beadsId), beads.actor);
  return transaction(db, () => {
    const unrated = addNewIssues(db, getEpic(db, epicId), graph, works, rated);
    pull(db, getEpic(db, epicId), graph, works, new Set(unrated.map(({ id }) => id)));
    return unrated;
  });
}

export type Write = () => Promise<void>;

/** The writes to Beads, in order. Runners wait for the `urgent` ones. Most writes find that nothing has changed. */
export async function writesFor(db: Db, beads: Beads, epicId: string, graph: Graph) {
  const epic = getEpic(db, epicId);
  const context: SyncContext = { db, beads, epic, graph, links: linksOf(db, epicId) };
  // A plan that may yet be turned down is not put into a shared tracker.
  if (epic.plannedAt === null || epic.needsApproval) return { urgent: [], rest: [] };
  const root = epic.beadsId ? rootOf(graph, epic.beadsId) : await createRoot(context);
  epic.beadsId = root.id;

  const tasks = inDependencyOrder(tasksOf(db, epicId));
  const byId = new Map(tasks.map((task) => [task.id, task]));
  const writeOf = (task: Task) => async () => {
    const blockers = task.dependsOn.flatMap((id) => byId.get(id)?.beadsId ?? []);
    task.beadsId ??= (await createChild(context, root, task, blockers)).id;
    const issue = graph.issues.get(task.beadsId);
    if (!issue) return;
    await pushTaskStatus(context, task, issue);
    if (context.links.get(issue.id)?.closed && task.state !== "landed") return;
    await alignBlockers(context, issue, blockers);
    await alignWording(context, issue, task);
  };
  // A blocker's landing is written before its dependant's claim.
  const awaited = new Set(tasks.flatMap(({ id, state, dependsOn }) => (state === "working" ? [id, ...dependsOn] : [])));
  const { urgent = [], rest = [] } = Object.groupBy(tasks, ({ id }) => (awaited.has(id) ? "urgent" : "rest"));
  const last: Write[] = [
    () => renewClaims(context),
    () => closeDuplicates(context, tasks),
    () => pushGroupStatuses(context, root),
  ];
  return { urgent: urgent.map(writeOf), rest: [...rest.map(writeOf), ...last] };
}
