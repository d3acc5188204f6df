// Every change of a task's state or an epic's status. No other code can write either.
// docs/architecture.md draws both tables, and a test keeps the drawings true.

import { type Db, transaction } from "../store/database.ts";
import { recordEvent } from "../store/events.ts";
import { update } from "../store/rows.ts";
import { type Epic, type EpicChanges, type EpicStatus, getEpic, hasEnded } from "./epics.ts";
import { isLanding } from "./landings.ts";
import { announce, statusNotice, withdrawTaskNotice } from "./session-notices.ts";
import { getTask, IN_PROGRESS, type TaskChanges, type TaskState, UNSETTLED } from "./tasks.ts";

/** `sets` are columns that the event always writes. */
type TaskTransition = { from: readonly TaskState[]; to: TaskState; sets?: TaskChanges };

/** A person has given the task another chance. */
const RESET_COUNTS = { faults: 0, conflicts: 0, crashes: 0 };

export const TASK_TRANSITIONS = {
  start: { from: ["ready"], to: "working" },
  submit: { from: ["working"], to: "verifying", sets: { crashes: 0 } },
  pass: { from: ["verifying"], to: "queued", sets: { crashes: 0 } },
  // Git decides whether a task has landed. An earlier release let a task leave the queue while it was landing.
  land: {
    from: [...UNSETTLED, "failed", "skipped"],
    to: "landed",
    sets: { feedback: null, worktree: null, worktreeReady: false },
  },

  interrupt: { from: ["working"], to: "ready" },
  sendBack: { from: IN_PROGRESS, to: "ready", sets: { crashes: 0 } },
  fail: { from: IN_PROGRESS, to: "failed" },
  ask: { from: IN_PROGRESS, to: "asking", sets: { crashes: 0 } },
  hold: { from: IN_PROGRESS, to: "held", sets: { crashes: 0 } },

  approve: { from: ["held"], to: "verifying" },
  tell: { from: ["asking", "held", "verifying", "queued"], to: "ready" },
  retry: { from: ["failed", "skipped", "ready", "asking", "held"], to: "ready", sets: RESET_COUNTS },
  changeProvider: { from: ["working"], to: "ready", sets: RESET_COUNTS },
  skip: { from: [...UNSETTLED, "failed"], to: "skipped" },
  takeOver: { from: [...UNSETTLED, "failed"], to: "taken" },
  finishByHand: { from: ["taken"], to: "working", sets: { ...RESET_COUNTS, feedback: null, edited: true } },
  handBack: { from: ["taken"], to: "ready", sets: { ...RESET_COUNTS, edited: true } },

  beadsHold: { from: ["ready", "working", "skipped"], to: "asking", sets: { byBeads: true } },
  beadsRelease: { from: ["asking", "skipped"], to: "ready" },
} as const satisfies Record<string, TaskTransition>;

export type TaskEvent = keyof typeof TASK_TRANSITIONS;

/** Applies an event to a task. False, with nothing changed, if the event cannot happen to it now. */
export function transitionTask(db: Db, id: string, event: TaskEvent, changes: TaskChanges = {}): boolean {
  const { from, to, sets }: TaskTransition = TASK_TRANSITIONS[event];
  return transaction(db, () => {
    const task = getTask(db, id);
    // Once its landing is recorded, the tip may move at any moment, so nothing else can take the task out of the queue.
    if (!from.includes(task.state) || (event !== "land" && isLanding(db, task))) return false;
    const endedAt = UNSETTLED.includes(to) ? null : Date.now();
    const cleared = { reason: "", notBefore: null, byBeads: false };
    update(db, "tasks", { id }, { ...cleared, ...sets, ...changes, state: to, endedAt });
    withdrawTaskNotice(db, id);
    return true;
  });
}

/** Where `to` has several statuses, `runningStatus` picks one. */
type EpicTransition = { from: readonly EpicStatus[]; to: readonly [EpicStatus, ...EpicStatus[]] };

const RUNNING = ["planning", "proposed", "active"] as const;

export const EPIC_TRANSITIONS = {
  plan: { from: ["planning"], to: ["proposed", "active"] },
  approve: { from: ["proposed"], to: ["active"] },
  complete: { from: ["active"], to: ["complete"] },

  failPlanning: { from: ["planning"], to: ["failed"] },
  failBase: { from: RUNNING, to: ["failed"] },
  failWork: { from: ["active"], to: ["failed"] },
  abort: { from: [...RUNNING, "paused"], to: ["failed"] },

  pause: { from: RUNNING, to: ["paused"] },
  resume: { from: ["paused"], to: RUNNING },
  // A failed epic asks to be retried until it is cancelled.
  cancel: { from: [...RUNNING, "paused", "failed"], to: ["cancelled"] },
  // Only `reopenEpic` decides on these two.
  reopen: { from: ["complete", "failed", "cancelled"], to: RUNNING },
  reopenPaused: { from: ["cancelled"], to: ["paused"] },
} as const satisfies Record<string, EpicTransition>;

export type EpicEvent = keyof typeof EPIC_TRANSITIONS;

function runningStatus({ plannedAt, needsApproval }: Pick<Epic, "plannedAt" | "needsApproval">): EpicStatus {
  if (plannedAt === null) return "planning";
  return needsApproval ? "proposed" : "active";
}

/** Applies an event to an epic, records it and leaves the user's session a notice. False if it cannot happen now. */
export function transitionEpic(db: Db, id: string, event: EpicEvent, changes: EpicChanges = {}): boolean {
  const { from, to }: EpicTransition = EPIC_TRANSITIONS[event];
  return transaction(db, () => {
    const before = getEpic(db, id);
    if (!from.includes(before.status)) return false;
    const status = to.length === 1 ? to[0] : runningStatus({ ...before, ...changes });
    const endedAt = hasEnded({ status }) ? Date.now() : null;
    const cleared = { reason: "", crashes: 0, notBefore: null, wakeAt: null, stuck: false, tidy: false };
    update(db, "epics", { id }, { ...cleared, ...changes, status, endedAt });
    const epic = getEpic(db, id);
    recordEvent(db, `epic_${status}`, { epic: id, reason: epic.reason, branch: epic.branch });
    announce(db, id, statusNotice(epic));
    return true;
  });
}
