import type { Change } from "../git/commits.ts";
import { type Db, transaction } from "../store/database.ts";
import { update } from "../store/rows.ts";
import { storedList } from "./epics.ts";
import type { TaskKind } from "./plan.ts";
import { withdrawWait } from "./session-notices.ts";

/**
 * ready → working → verifying → queued → landed, and back to ready with feedback from any of the middle three.
 * `asking`, `held` and `taken` wait for a person: an answer, an approval, the end of a takeover.
 */
export type TaskState =
  "ready" | "working" | "verifying" | "queued" | "asking" | "held" | "taken" | "landed" | "failed" | "skipped";

export const UNSETTLED: TaskState[] = ["ready", "working", "verifying", "queued", "asking", "held", "taken"];

export type Task = {
  /** `<epic>.<key>` */
  id: string;
  epicId: string;
  key: string;
  position: number;
  /** Who made it. A `merge` or a `revert` starts with its change made, and needs an agent only if that will not land. */
  origin: "plan" | "review" | "check" | "merge" | "revert";
  title: string;
  description: string;
  complexity: number;
  kind: TaskKind;
  files: string[];
  acceptance: string[];
  /** Full ids. */
  dependsOn: string[];
  /** Lower starts first. */
  priority: number;
  pin: string | null;
  beadsId: string | null;
  state: TaskState;
  reason: string;
  notBefore: number | null;
  /** Where its last attempt ran, and a provider on which it failed twice. */
  provider: string | null;
  outgrew: string | null;
  faults: number;
  conflicts: number;
  crashes: number;
  /** The conversation that its next attempt resumes, and what that attempt is told. */
  sessionId: string | null;
  feedback: string | null;
  /** Its next attempt first brings the work onto the epic's tip. */
  wantsTip: boolean;
  /** Its work as last saved: `tree` on top of `base`. A worktree can be made again from these. */
  base: string | null;
  tree: string | null;
  /** A second parent for its commit. */
  mergeParent: string | null;
  /** The folder reserved for it, and whether that holds its work or is yet to be filled. */
  worktree: string | null;
  worktreeReady: boolean;
  /** The agent's hand-off note, and its wording of the commit's subject. */
  summary: string;
  subject: string | null;
  /** The tree that a person let through although it was flagged. */
  approvedTree: string | null;
  queuedAt: number | null;
  landedAs: string | null;
  /** The tip that took it in passed the check. */
  checked: boolean;
  notes: string[];
  createdAt: number;
  endedAt: number | null;
};

type Row = Record<keyof Task, unknown>;

function fromRow(row: Row): Task {
  return {
    ...(row as Task),
    files: storedList(row.files),
    acceptance: storedList(row.acceptance),
    dependsOn: storedList(row.dependsOn),
    notes: storedList(row.notes),
    wantsTip: !!row.wantsTip,
    worktreeReady: !!row.worktreeReady,
    checked: !!row.checked,
  };
}

/** `clause` follows `SELECT * FROM tasks`. */
export function selectTasks(db: Db, clause: string, ...values: (string | number)[]): Task[] {
  return db
    .query<Row, (string | number)[]>(`SELECT * FROM tasks ${clause}`)
    .all(...values)
    .map(fromRow);
}

export function getTask(db: Db, id: string): Task {
  const [task] = selectTasks(db, "WHERE id = ?", id);
  if (!task) throw new Error(`the task ${id} is no longer recorded`);
  return task;
}

/** In the order of the plan. */
export function tasksOf(db: Db, epicId: string): Task[] {
  return selectTasks(db, "WHERE epicId = ? ORDER BY position", epicId);
}

export function updateTask(db: Db, id: string, changes: Partial<Task>): void {
  update(db, "tasks", { id }, changes);
}

/** One transition. False, with nothing changed, if the task is not in a state that it may leave from. */
export function moveTask(
  db: Db,
  id: string,
  from: TaskState[],
  state: TaskState,
  changes: Partial<Task> = {},
): boolean {
  const endedAt = UNSETTLED.includes(state) ? null : Date.now();
  const all = { reason: "", notBefore: null, endedAt, ...changes, state };
  return transaction(db, () => {
    const left = from.find((each) => update(db, "tasks", { id, state: each }, all));
    if (left === "asking" || left === "held") withdrawWait(db, id);
    return left !== undefined;
  });
}

export function addTaskNote(db: Db, id: string, note: string): void {
  transaction(db, () => updateTask(db, id, { notes: [...new Set([...getTask(db, id).notes, note])] }));
}

/** Its dependants may start. */
export function isDone({ state }: Pick<Task, "state">): boolean {
  return state === "landed" || state === "skipped";
}

export function changeOf({ id, base, tree }: Task): Change {
  if (!base || !tree) throw new Error(`${id} has no saved work`);
  return { base, tree };
}

export type TaskStatus = "pending" | "in_progress" | "complete" | "failed" | "skipped";

/** The coarser status that users and scripts see. */
export function statusOf({ state }: Pick<Task, "state">): TaskStatus {
  if (state === "ready" || state === "asking") return "pending";
  if (state === "landed") return "complete";
  return state === "failed" || state === "skipped" ? state : "in_progress";
}
