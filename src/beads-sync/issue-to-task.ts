// A Beads issue as a task.

import * as v from "valibot";
import { type Graph, lineage } from "../beads/graph.ts";
import type { Issue } from "../beads/issues.ts";
import { complexity } from "../config/values.ts";
import { clip, listSome, oneLine, paragraphs } from "../system/text.ts";
import { TASK_KINDS, type TaskKind, unusedKey } from "../tasks/plan.ts";

/** The columns of a task that waits, or is skipped, because of its issue. */
export const becauseOfBeads = (why: string) => ({ byBeads: true, reason: oneLine(`Beads: ${why}`) });

/** Undefined if its metadata has none that makes sense. */
export function complexityOf({ metadata }: Issue): number | undefined {
  const stated = v.safeParse(complexity, metadata.complexity);
  return stated.success ? stated.output : undefined;
}

/** The issue's id, as far as a ref's name can hold it. It is added to `taken`. */
export function keyFor({ id }: Issue, taken: Set<string>): string {
  const safe = id
    .toLowerCase()
    .slice(-70)
    .replace(/[^\w.-]|\.(?=\.|$|lock$)/g, "-");
  return unusedKey(safe.replace(/^[.-]/, "_"), taken);
}

const KIND_OF_TYPE: Record<string, TaskKind> = { bug: "bugfix", spike: "research", decision: "research" };

/** What its agent reads. The root's text is left out, since it is the epic's. */
export function wordingOf(graph: Graph, issue: Issue, rootId: string) {
  const labelled = (label: string, text: string) => text.trim() && `${label}:\n${text}`;
  const line = lineage(graph, issue);
  const parents = line.slice(1, Math.max(1, line.map(({ id }) => id).indexOf(rootId)));
  const children = (graph.children.get(issue.id) ?? []).map(({ title }) => `"${oneLine(title, 80)}"`);
  const title = oneLine(issue.title, 120) || issue.id;
  const stated = TASK_KINDS.find((kind) => kind === issue.metadata.kind) ?? KIND_OF_TYPE[issue.issue_type];
  return {
    title,
    description: paragraphs(
      issue.description.trim() || title,
      labelled("Design", issue.design),
      labelled("Notes", issue.notes),
      ...parents.map((parent) => labelled(`It is part of "${parent.title}"`, clip(parent.description, 2000))),
      children.length > 0 &&
        `Its sub-issues came first (${listSome(children, 20)}). Do what they left undone, which may be nothing.`,
    ),
    // Only research may end with no change.
    kind: children.length > 0 ? "research" : (stated ?? "feature"),
    acceptance: issue.acceptance_criteria
      .split("\n")
      .map((item) => item.replace(/^\s*(?:[-*]\s+)?(?:\[[ x]\]\s+)?/, "").trim())
      .filter(Boolean),
  };
}
