import type { Provider } from "../config/providers.ts";
import { capableOf } from "../routing/bands.ts";
import { type Db, transaction } from "../store/database.ts";
import { recordEvent } from "../store/events.ts";
import { insert, select } from "../store/rows.ts";
import { badInput } from "../system/errors.ts";
import { didYouMean } from "../system/suggest.ts";
import { type PlanTask, unusedKey } from "./plan.ts";
import { getTask, type Task, type TaskChanges, tasksOf } from "./tasks.ts";

/** Refuses a task that none of these providers may take. */
export function requireRoutable(
  tasks: Pick<PlanTask, "id" | "complexity" | "provider">[],
  providers: Provider[],
): void {
  const names = providers.map(({ name }) => name);
  for (const { id, complexity, provider } of tasks) {
    if (provider && !names.includes(provider)) {
      const hint = didYouMean(provider, names) ?? `pin it to one of ${names.join(", ")}, or to none`;
      throw badInput(`task ${id} is pinned to ${provider}, which is not available here`, hint);
    }
    if (!provider && capableOf(complexity, providers).length === 0) {
      const limits = providers.map(({ name, maxComplexity }) => `${name} takes up to ${maxComplexity}`).join(", ");
      throw badInput(
        `no provider may take task ${id} of complexity ${complexity} (${limits})`,
        "split the task, add a stronger provider, or raise a provider's max_complexity",
      );
    }
  }
}

/** A task starts as `ready`, unless its change is already made or Beads holds it. */
export type NewTaskColumns = Omit<TaskChanges, "state"> & { state?: "queued" | "asking" };

/** Appends validated tasks to an epic. `extra` gives the columns that a plan cannot set. */
export function addTasks(
  db: Db,
  epicId: string,
  tasks: PlanTask[],
  extra: (task: PlanTask) => NewTaskColumns = () => ({}),
) {
  transaction(db, () => {
    const sql = "SELECT max(position) + 1 AS next FROM tasks WHERE epicId = ?";
    const first = select<{ next: number | null }>(db, sql, epicId)[0]?.next ?? 0;
    for (const [index, task] of tasks.entries()) {
      const { id: key, depends_on, provider, ...described } = task;
      insert(db, "tasks", {
        ...described,
        id: `${epicId}.${key}`,
        epicId,
        key,
        position: first + index,
        origin: "plan",
        dependsOn: depends_on.map((other) => `${epicId}.${other}`),
        pin: provider ?? null,
        createdAt: Date.now(),
        ...extra(task),
      });
    }
    recordEvent(db, "tasks_added", { epic: epicId, count: tasks.length });
  });
}

type OwnTask = Pick<PlanTask, "id" | "title" | "description"> & Partial<PlanTask>;

/** Appends a task that Hekate itself found to be needed. Its id is numbered if it is taken. */
export function addOwnTask(db: Db, epicId: string, chore: OwnTask, extra: NewTaskColumns & Pick<Task, "origin">): Task {
  return transaction(db, () => {
    const id = unusedKey(chore.id, new Set(tasksOf(db, epicId).map(({ key }) => key)));
    const defaults = { complexity: 4, kind: "bugfix" as const, files: [], acceptance: [], depends_on: [] };
    addTasks(db, epicId, [{ ...defaults, ...chore, id }], () => extra);
    return getTask(db, `${epicId}.${id}`);
  });
}
