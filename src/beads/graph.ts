// Reads a tree of issues as work: which are tasks, what each waits for, and which Hekate may not start.
import { formatTime } from "../system/clock.ts";
import { type Issue, isClosed } from "./issues.ts";
import { isHekate } from "./locate.ts";

export type Graph = { issues: Map<string, Issue>; children: Map<string, Issue[]> };

export function graphOf(issues: Issue[]): Graph {
  const sorted = issues.toSorted((a, b) => naturally(a.id).localeCompare(naturally(b.id)));
  return {
    issues: new Map(sorted.map((issue) => [issue.id, issue])),
    children: Map.groupBy(sorted, ({ parent }) => parent),
  };
}

/** So that child 2 comes before child 10. */
const naturally = (id: string) => id.replace(/(?<=\.)\d+/g, (number) => number.padStart(6, "0"));

/** The issue and all below it, each before its children. */
export function subtree({ children }: Graph, top: Issue): Issue[] {
  const found = new Set([top]);
  for (const { id } of found) for (const child of children.get(id) ?? []) found.add(child);
  return [...found];
}

/** The issue and all above it, nearest first. */
export function lineage({ issues }: Graph, issue: Issue): Issue[] {
  const found = new Set([issue]);
  for (const { parent } of found) found.add(issues.get(parent) ?? issue);
  return [...found];
}

/** It only holds other issues. */
export const isGroup = ({ issue_type }: Issue) => ["epic", "milestone", "molecule"].includes(issue_type);

const isWork = (issue: Issue) => !isGroup(issue) && issue.issue_type !== "gate";

/** Who else has claimed the issue. A Hekate epic that failed on it stays its assignee, which is no claim. */
export function otherClaimant({ assignee, status }: Issue, actor: string): string | undefined {
  if (assignee === actor || status === "closed") return undefined;
  if (status === "in_progress") return assignee || "someone";
  return assignee && !isHekate(assignee) ? assignee : undefined;
}

/** Why this issue itself may not be started, as the rest of a sentence that begins with its id. */
export function whyNotStartable(issue: Issue, actor: string): string | undefined {
  const { status, assignee, defer_until } = issue;
  const claimant = otherClaimant(issue, actor);
  if (claimant) return `is claimed by ${claimant}`;
  if (isClosed(issue)) return undefined;
  if (defer_until && defer_until > Date.now()) return `is deferred until ${formatTime(defer_until)}`;
  const free = status === "open" || status === "in_progress" || (status === "blocked" && isHekate(assignee));
  return free ? undefined : `is ${status}`;
}

export type Work = {
  issue: Issue;
  /** Other work of the same epic that comes first, closed or not. */
  after: Issue[];
  /** Why it cannot start, if the cause is outside this epic. */
  hold: string | undefined;
};

/** The issues at and below `root` that are for an agent, closed ones too. */
export function workUnder(graph: Graph, root: Issue, actor: string): Work[] {
  const within = new Set(subtree(graph, root));
  const isEmpty = (issue: Issue) => !isWork(issue) && !graph.children.has(issue.id);

  return [...within].filter(isWork).map((issue) => {
    const line = lineage(graph, issue);
    // As in `bd ready`, what blocks a parent blocks its children. To wait for a parent is to wait for all below it.
    const blockers = line
      .flatMap(({ blockedBy }) => blockedBy.flatMap((id) => graph.issues.get(id) ?? []))
      .filter((blocker) => !line.includes(blocker));
    const inner = blockers.filter((blocker) => within.has(blocker)).flatMap((blocker) => subtree(graph, blocker));
    const outer = [...blockers.filter((blocker) => !within.has(blocker)), ...inner.filter(isEmpty)];
    const obstacle = outer.find((blocker) => !isClosed(blocker));

    // The root's status is ignored, since the user asked to run it. A parent in progress blocks only if assigned.
    const parents = line.slice(1, line.indexOf(root)).filter((up) => up.assignee || up.status !== "in_progress");
    const [reason] = [issue, ...parents].flatMap((each) => {
      const why = whyNotStartable(each, actor);
      return why ? [`${each.id} ${why}`] : [];
    });
    return {
      issue,
      after: [...new Set([...inner, ...subtree(graph, issue)])].filter((other) => other !== issue && isWork(other)),
      hold: reason ?? (obstacle && `${issue.id} is blocked by ${obstacle.id}, which is no task of this epic`),
    };
  });
}
