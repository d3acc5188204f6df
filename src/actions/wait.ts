import { reconcile } from "../scheduler/reconcile.ts";
import { waitUntil } from "../system/clock.ts";
import { TIMING } from "../system/timing.ts";
import { getEpic, hasEnded } from "../tasks/epics.ts";
import type { Home } from "./context.ts";

/** Keeps the scheduler going until the condition holds, or the epic can go no further without a person. */
export async function awaitInEpic({ db, config }: Home, id: string, holds: () => boolean): Promise<void> {
  const isOver = () => {
    const epic = getEpic(db, id);
    return holds() || epic.stuck || epic.status === "paused" || hasEnded(epic);
  };
  do await reconcile(db, config);
  while (!(await waitUntil(isOver, TIMING.heartbeat, 100)));
}
