// An epic that is meant for another machine, and that no worker has yet. It may still be steered and sent elsewhere.

import type { Db } from "../store/database.ts";
import { transaction } from "../store/database.ts";
import { badInput } from "../system/errors.ts";
import type { Epic } from "./epics.ts";
import { getEpic, updateEpic } from "./epics.ts";
import { transitionEpic } from "./transitions.ts";

export const isUngranted = ({ runsOn, owner }: Epic) => runsOn !== null && owner === null;

export const awaitingApproval = (id: string) => `waiting for hekate approve ${id}`;

/** Its reason, once it no longer waits for a worker. */
export const ownReason = ({ id, status }: Epic) => (status === "proposed" ? awaitingApproval(id) : "");

type Placement = Pick<Epic, "runsOn"> & Partial<Pick<Epic, "providers" | "providerLimit" | "searchPath">>;

/** Sends it to another worker, or with `runsOn` null lets it run here. Throws if it has been granted meanwhile. */
export function redirectEpic(db: Db, id: string, placement: Placement): void {
  transaction(db, () => {
    const { owner } = getEpic(db, id);
    if (owner) throw badInput(`${id} has been granted to ${owner}, and stays there`, `hekate cancel ${id} ends it`);
    updateEpic(db, id, placement);
    transitionEpic(db, id, "resume");
    updateEpic(db, id, { reason: ownReason(getEpic(db, id)) });
  });
}

/** For work that needs a planner, a provider or the epic's refs. */
export function refuseUngranted(epic: Epic): void {
  if (!isUngranted(epic)) return;
  throw badInput(
    `${epic.id} waits for a remote worker to take it; nothing was changed`,
    `try again then, or run it on this machine: hekate resume ${epic.id} --on here`,
  );
}
