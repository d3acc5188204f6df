// The one rule for when an epic that has ended runs again.
//
// A complete or failed epic reopens for any new work. So does a cancelled one, with two limits that keep the user's
// cancel in force: it never reopens for a request that began before the cancel, and it never restarts tasks that the
// request did not name.

import { type Db, transaction } from "../store/database.ts";
import { badInput } from "../system/errors.ts";
import { listSome } from "../system/text.ts";
import { type Epic, getEpic, hasEnded } from "./epics.ts";
import { tasksIn, UNSETTLED } from "./tasks.ts";
import { transitionEpic } from "./transitions.ts";

type Request = {
  /** The ids of the existing tasks that it asks to run. */
  tasks?: string[] | "all";
  /** A person does the work, so the epic can stay paused meanwhile. */
  byHand?: boolean;
};

/** Which event would reopen the epic; none if it is open. Throws if it must stay ended. `seen` is as the request found it. */
export function requireReopenable(db: Db, seen: Epic, { tasks = [], byHand = false }: Request = {}) {
  const epic = getEpic(db, seen.id);
  const { id } = epic;
  if (epic.status !== "cancelled") return hasEnded(epic) ? "reopen" : undefined;
  if (seen.status !== "cancelled" || seen.endedAt !== epic.endedAt)
    throw badInput(`${id} was cancelled meanwhile; nothing was changed`, `hekate retry ${id} takes it up again`);

  const unnamed = tasks === "all" ? [] : tasksIn(db, id, UNSETTLED).filter((task) => !tasks.includes(task.id));
  if (unnamed.length === 0) return "reopen";
  if (byHand) return "reopenPaused";
  throw badInput(
    `${id} was cancelled, and opening it again would start ${listSome(unnamed.map(({ key }) => key))}; nothing was changed`,
    `hekate skip those first, or take them up with hekate retry ${id}`,
  );
}

/** Reopens the epic if it has ended. Call it in the transaction that adds the work, and before adding it. */
export function reopenEpic(db: Db, seen: Epic, request: Request = {}): void {
  transaction(db, () => {
    const event = requireReopenable(db, seen, request);
    const reason = event === "reopenPaused" ? "it was cancelled, and then a task was taken over" : "";
    if (event) transitionEpic(db, seen.id, event, { reason });
  });
}
