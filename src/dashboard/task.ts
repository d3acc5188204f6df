import * as v from "valibot";
import type { Db } from "../store/database.ts";
import { selectEvents } from "../store/events.ts";
import type { Task } from "../tasks/tasks.ts";

const verdictSchema = v.variant("kind", [
  v.object({
    kind: v.literal("check_ran"),
    at: v.number(),
    command: v.string(),
    passed: v.boolean(),
    duration_ms: v.number(),
  }),
  v.object({
    kind: v.literal("review_done"),
    at: v.number(),
    provider: v.string(),
    verdict: v.string(),
    confidence: v.number(),
    findings: v.array(v.string()),
  }),
  v.object({ kind: v.literal("task_flagged"), at: v.number(), reasons: v.array(v.string()) }),
]);
export type Verdict = v.InferOutput<typeof verdictSchema>;

/** A check is of a tree and names no task, so only those of its latest work are found. Its attempts tell of the rest. */
function verdictsOf(db: Db, { id, epicId, tree }: Task): Verdict[] {
  const clause = `WHERE epicId = ? AND kind IN ('check_ran', 'review_done', 'task_flagged')
    AND (taskId = ? OR (kind = 'check_ran' AND json_extract(data, '$.tree') = ?)) ORDER BY id`;
  return selectEvents(db, clause, epicId, id, tree ?? "").flatMap(({ type, at, data }) => {
    const verdict = v.safeParse(verdictSchema, { ...data, kind: type, at: Date.parse(at) });
    return verdict.success ? [verdict.output] : [];
  });
}

/** What the page shows of a task beyond its status. */
export function taskDetail(db: Db, task: Task) {
  const { description, acceptance, files, summary } = task;
  return { description, acceptance, files, summary, verdicts: verdictsOf(db, task) };
}
export type TaskDetail = ReturnType<typeof taskDetail>;
