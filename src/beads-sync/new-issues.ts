// Issues that appear under an epic while it runs become tasks.

import type { Graph, Work } from "../beads/graph.ts";
import { type Issue, isClosed } from "../beads/issues.ts";
import type { Config } from "../config/config.ts";
import { rateTasks } from "../planning/complexity.ts";
import { runFor } from "../planning/planner.ts";
import { providersOf } from "../providers/repo-access.ts";
import type { Db } from "../store/database.ts";
import { SECOND } from "../system/clock.ts";
import { addTasks } from "../tasks/add.ts";
import { addEpicNote, type Epic } from "../tasks/epics.ts";
import { reopenEpic } from "../tasks/reopen.ts";
import { tasksOf } from "../tasks/tasks.ts";
import { isMadeFor } from "./create-issues.ts";
import { complexityOf, keyFor, wordingOf } from "./issue-to-task.ts";
import { linksOf } from "./sync-state.ts";

/** The open issues under the epic that have never been tasks of it. */
function newIssues(db: Db, epic: Epic, works: Work[]): Issue[] {
  if (epic.plannedAt === null || epic.status === "cancelled") return [];
  const known = new Set([...linksOf(db, epic.id).keys(), ...tasksOf(db, epic.id).map(({ beadsId }) => beadsId)]);
  // An epic that has ended takes only what came while it ran. Beads rounds its times to the second.
  const latest = (epic.endedAt ?? Number.POSITIVE_INFINITY) + SECOND;
  return works
    .map(({ issue }) => issue)
    .filter((issue) => !known.has(issue.id) && !isClosed(issue) && !isMadeFor(epic.id, issue))
    .filter(({ created_at = 0 }) => created_at <= latest);
}

/** Adds the new issues whose complexity is known as tasks, and returns the others. `pull` sets their dependencies. */
export function addNewIssues(db: Db, epic: Epic, graph: Graph, works: Work[], rated: Map<string, number>): Issue[] {
  const taken = new Set(tasksOf(db, epic.id).map(({ key }) => key.toLowerCase()));
  return newIssues(db, epic, works).filter((issue) => {
    const complexity = complexityOf(issue) ?? rated.get(issue.id);
    if (!complexity) return true;
    const task = { ...wordingOf(graph, issue, epic.beadsId ?? ""), complexity, files: [], depends_on: [] };
    reopenEpic(db, epic);
    addTasks(db, epic.id, [{ ...task, id: keyFor(issue, taken) }], () => ({ beadsId: issue.id }));
    return false;
  });
}

/** The planner's estimates for these issues, billed to the epic. */
export async function rateIssues(db: Db, config: Config, epic: Epic, graph: Graph, issues: Issue[]) {
  const subjects = issues.map((issue) => ({ id: issue.id, ...wordingOf(graph, issue, epic.beadsId ?? "") }));
  const request = { ...epic, providers: providersOf(config, epic), run: runFor(epic) };
  const { complexities, remark } = await rateTasks(db, config, request, subjects);
  if (remark) addEpicNote(db, epic.id, remark);
  return complexities;
}
