import * as v from "valibot";
import type { Db } from "../store/database.ts";
import { eventsOfEpic } from "../store/events.ts";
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

/** A check's event names a tree and no task, so only the checks of the task's latest tree are found. */
function verdictsOf(db: Db, { id, epicId, tree }: Task): Verdict[] {
  return eventsOfEpic(db, epicId, "check_ran", "review_done", "task_flagged").flatMap(({ type, task, at, data }) => {
    if (task !== id && !(type === "check_ran" && data.tree === tree)) return [];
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
