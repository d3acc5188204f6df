import type { RuntimeName } from "../config/presets.ts";
import type { Provider } from "../config/providers.ts";
import type { Change } from "../git/commits.ts";
import { type Db, transaction } from "../store/database.ts";
import { select, update } from "../store/rows.ts";
import { storedList } from "./epics.ts";
import type { TaskKind } from "./plan.ts";

/** `asking`, `held` and `taken` wait for a person: an answer, an approval, the end of a takeover. */
export type TaskState =
  "ready" | "working" | "verifying" | "queued" | "asking" | "held" | "taken" | "landed" | "failed" | "skipped";

/** A worker has the task, or is about to. */
export const IN_PROGRESS: readonly TaskState[] = ["working", "verifying", "queued"];
export const UNSETTLED: readonly TaskState[] = ["ready", ...IN_PROGRESS, "asking", "held", "taken"];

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
  /** For people only: no decision reads it. */
  reason: string;
  /** It is `asking` or `skipped` because of its issue in Beads, so a change there can release it. */
  byBeads: boolean;
  notBefore: number | null;
  /** Where its last attempt ran, and a provider on which it failed twice. */
  provider: string | null;
  outgrew: string | null;
  /** It needs a model that takes at least this complexity, since a weaker one has failed it. */
  leastLevel: number;
  /** The runtime that has its conversation. */
  sessionRuntime: RuntimeName;
  /** The landed task whose conversation it goes on with. */
  follows: string | null;
  faults: number;
  /** How many times in a row its agent has left a conflict unresolved. */
  conflicts: number;
  /** The files in which its work has conflicted with the tip, and those that it changed when last in the landing queue. */
  clashedOn: string[];
  changedFiles: string[];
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
  /** The agent's hand-off note, and its wording of the commit's subject and body. */
  summary: string;
  subject: string | null;
  commitBody: string | null;
  /** The trailers that its agent has given, and the whole message as the repository's hooks last left it. */
  trailers: string[];
  commitMessage: string | null;
  /** Its agent has made a call that can write. Until then, any change is the doing of the project's own hooks. */
  edited: boolean;
  /** Its agent changed nothing and says that the work is there, which a reviewer or the user must confirm. */
  alreadyDone: boolean;
  /** The tree that a person let through although it was flagged. */
  approvedTree: string | null;
  queuedAt: number | null;
  landedAs: string | null;
  /** The tip that took it in passed the check. */
  checked: boolean;
  /** Whether the check's tests see its source files, and those that they do not. Null while that is unproven. */
  covered: boolean | null;
  unseenFiles: string[];
  notes: string[];
  createdAt: number;
  endedAt: number | null;
};

/** Any columns but those that only a transition writes. */
export type TaskChanges = Partial<Omit<Task, "state" | "endedAt">> & { state?: never; endedAt?: never };

type Row = Record<keyof Task, unknown>;

function fromRow(row: Row): Task {
  return {
    ...(row as Task),
    files: storedList(row.files),
    acceptance: storedList(row.acceptance),
    dependsOn: storedList(row.dependsOn),
    clashedOn: storedList(row.clashedOn),
    changedFiles: storedList(row.changedFiles),
    notes: storedList(row.notes),
    trailers: storedList(row.trailers),
    edited: !!row.edited,
    byBeads: !!row.byBeads,
    wantsTip: !!row.wantsTip,
    worktreeReady: !!row.worktreeReady,
    checked: !!row.checked,
    covered: row.covered === null ? null : !!row.covered,
    unseenFiles: storedList(row.unseenFiles),
    alreadyDone: !!row.alreadyDone,
  };
}

function selectTasks(db: Db, clause: string, ...values: (string | number)[]): Task[] {
  return select<Row>(db, `SELECT * FROM tasks ${clause}`, ...values).map(fromRow);
}

export function taskWithId(db: Db, id: string): Task | undefined {
  return selectTasks(db, "WHERE id = ?", id)[0];
}

export function getTask(db: Db, id: string): Task {
  const task = taskWithId(db, id);
  if (!task) throw new Error(`the task ${id} is no longer recorded`);
  return task;
}

/** In the order of the plan. */
export function tasksOf(db: Db, epicId: string): Task[] {
  return selectTasks(db, "WHERE epicId = ? ORDER BY position", epicId);
}

/** In the order of the plan. */
export function tasksIn(db: Db, epicId: string, states: readonly TaskState[]): Task[] {
  const clause = "WHERE epicId = ? AND state IN (SELECT value FROM json_each(?)) ORDER BY position";
  return selectTasks(db, clause, epicId, JSON.stringify(states));
}

export function tasksWithIdPrefix(db: Db, prefix: string): Task[] {
  return selectTasks(db, "WHERE instr(id, ?) = 1", prefix);
}

export function tasksWithKeyPrefix(db: Db, prefix: string): Task[] {
  return selectTasks(db, "WHERE instr(key, ?) = 1", prefix);
}

/** The most recent ones, for suggesting what a mistyped id meant. */
export function recentTaskIds(db: Db): string[] {
  return db.query("SELECT id FROM tasks ORDER BY rowid DESC LIMIT 5000").values().flat().map(String);
}

/** A text that changes when a task is added, reworded, reordered, started or ended. Cheaper than reading the tasks. */
export function outlineOfTasks(db: Db, epicId: string): string {
  const columns = "key, beadsId, dependsOn, complexity, title, length(description), endedAt, state = 'ready'";
  return String(db.query(`SELECT group_concat(json_array(${columns})) FROM tasks WHERE epicId = ?`).values(epicId)[0]);
}

/** Whether a task landed without a check, or changed files that no test of the check sees. */
export function hasUnseenWork(db: Db, epicId: string): boolean {
  const unseen = "covered = 0 OR (landedAs IS NOT NULL AND NOT checked)";
  return db.query(`SELECT 1 FROM tasks WHERE epicId = ? AND (${unseen})`).get(epicId) !== null;
}

export function countEnded(db: Db, state: TaskState, since: number): number {
  return Number(db.query("SELECT count(*) FROM tasks WHERE state = ? AND endedAt >= ?").values(state, since)[0]?.[0]);
}

export function updateTask(db: Db, id: string, changes: TaskChanges): void {
  update(db, "tasks", { id }, changes);
}

/** Changes the task only while it is in this state, so that a worker's progress never hides what a person did. */
export function updateTaskIn(db: Db, id: string, state: TaskState, changes: TaskChanges): void {
  update(db, "tasks", { id, state }, { notBefore: null, ...changes });
}

export function addTaskNote(db: Db, id: string, note: string): void {
  transaction(db, () => updateTask(db, id, { notes: [...new Set([...getTask(db, id).notes, note])] }));
}

/** Its dependants may start. */
/** The conversation that this provider can go on with, or else a new one. */
export function sessionFor({ sessionId, sessionRuntime }: Task, { runtime }: Provider) {
  return sessionId && sessionRuntime === runtime
    ? { id: sessionId, resume: true }
    : { id: crypto.randomUUID(), resume: false };
}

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
