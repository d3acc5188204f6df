import * as v from "valibot";
import { type Source, validate } from "../config/validate.ts";
import { complexity, filled, listOf, oneOf, providerName, table, text } from "../config/values.ts";
import { KINDS } from "../routing/success-model.ts";
import { badInput } from "../system/errors.ts";
import { didYouMean } from "../system/suggest.ts";
import { listSome, oneLine } from "../system/text.ts";
import { findCycle } from "./graph.ts";

const MAX_TASKS = 5000;

export const TASK_KINDS = KINDS;
export type TaskKind = (typeof TASK_KINDS)[number];

const name = v.pipe(v.union([v.string(), v.number()], "must be text"), v.transform(String), v.trim());

/** An id becomes part of a ref and of a file's name. */
const taskKey = v.pipe(
  name,
  v.check(
    (id) => /^[A-Za-z0-9_][\w.-]{0,79}$/.test(id) && !/\.\.|\.$|\.lock$/.test(id),
    'must be a safe ref name: up to 80 letters, digits, "-", "_" and single dots, starting with a letter or a digit',
  ),
);

export const planTaskSchema = table({
  id: v.nullish(taskKey),
  title: v.nullish(name),
  description: filled,
  complexity,
  kind: v.nullish(oneOf(TASK_KINDS), "feature"),
  files: v.optional(listOf(text), []),
  acceptance: v.optional(listOf(name), []),
  depends_on: v.optional(listOf(name), []),
  provider: v.nullish(providerName),
});

export const planSchema = table({
  $schema: v.optional(text),
  title: v.nullish(name),
  brief: v.nullish(text),
  assumptions: v.nullish(listOf(text)),
  tasks: v.pipe(
    v.array(v.unknown(), "must be a list of tasks"),
    v.minLength(1, "must hold at least 1 task"),
    v.maxLength(MAX_TASKS, `must hold at most ${MAX_TASKS} tasks`),
    v.array(planTaskSchema),
  ),
});

export type PlanTask = Omit<v.InferOutput<typeof planTaskSchema>, "id" | "title"> & { id: string; title: string };
export type Plan = { title: string; brief?: string | undefined; assumptions?: string[] | undefined; tasks: PlanTask[] };

export const titleFrom = (description: string) => oneLine(description.trim().split("\n")[0] ?? "", 72);

/** A validated graph with no cycle. Its tasks may also depend on those in `existing`, and may not reuse their ids. */
export function readPlan(value: unknown, source: Source, existing: string[] = []): Plan {
  const plan = validate(planSchema, value, source);
  const refuse = (index: number, field: string, cause: string, hint: string) => {
    const line = source.lineOf?.(["tasks", index, field]);
    return badInput(`${source.name}${line ? `:${line}` : ""}: ${cause}`, hint);
  };

  const taken = new Set([...existing, ...plan.tasks.flatMap(({ id }) => id ?? [])]);
  const tasks = plan.tasks.map((task, index) => ({
    ...task,
    id: task.id ?? unusedKey(`task-${index + 1}`, taken),
    title: oneLine(task.title ?? "", 120) || titleFrom(task.description),
    depends_on: [...new Set(task.depends_on)],
  }));

  // Refs that differ only in letter case are one file on macOS.
  const seen = new Set(existing.map((id) => id.toLowerCase()));
  for (const [index, { id, depends_on }] of tasks.entries()) {
    if (seen.has(id.toLowerCase()))
      throw refuse(index, "id", `the id ${id} is used twice`, "give each task its own id");
    seen.add(id.toLowerCase());
    const unknown = depends_on.find((other) => !taken.has(other));
    if (unknown !== undefined) {
      const hint = didYouMean(unknown, taken) ?? `the tasks are ${listSome([...taken], 12)}`;
      throw refuse(index, "depends_on", `${id} depends on ${oneLine(unknown, 80)}, which is not a task`, hint);
    }
  }
  const cycle = findCycle(tasks.map(({ id, depends_on }) => ({ id, dependsOn: depends_on })));
  if (cycle) {
    const index = tasks.findIndex(({ id }) => id === cycle[0]);
    const cause = `the dependencies form a cycle: ${oneLine(cycle.join(" → "), 300)}`;
    throw refuse(index, "depends_on", cause, "remove one of those from depends_on");
  }
  const title = oneLine(plan.title ?? "", 120) || (tasks[0]?.title ?? "");
  const assumptions = plan.assumptions?.filter((each) => each.trim());
  return { title, brief: plan.brief || undefined, assumptions: assumptions?.length ? assumptions : undefined, tasks };
}

/** The wanted key, numbered if it is taken. It is added to `taken`. */
export function unusedKey(wanted: string, taken: Set<string>): string {
  let key = wanted;
  for (let n = 2; taken.has(key); n++) key = `${wanted}-${n}`;
  taken.add(key);
  return key;
}
