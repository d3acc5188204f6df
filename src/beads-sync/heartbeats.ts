// From Beads 1.3, a claim lapses after five minutes without a heartbeat.

import { statSync } from "node:fs";
import { join } from "node:path";
import { BdError, bd } from "../beads/bd.ts";
import { paths } from "../config/paths.ts";
import { writeAtomically } from "../system/files.ts";
import { timing } from "../system/timing.ts";
import type { SyncContext } from "./push.ts";

/** Renews the epic's claims, at most once in a while. An older `bd` refuses the first, and is asked no further. */
export async function renewClaims({ beads, epic, graph }: SyncContext): Promise<void> {
  const claimed = [...graph.issues.values()].filter(
    ({ assignee, status }) => assignee === beads.actor && status === "in_progress",
  );
  const stamp = paths.lock(join(epic.id, "beads-heartbeat"));
  const last = statSync(stamp, { throwIfNoEntry: false })?.mtimeMs;
  if (claimed.length === 0 || (last !== undefined && Math.abs(Date.now() - last) < timing().beadsHeartbeat)) return;
  writeAtomically(stamp, "");
  // The first claims have only just been made.
  if (last === undefined) return;
  for (const { id } of claimed) {
    try {
      await bd(beads, ["heartbeat", id]);
    } catch (error) {
      if (!(error instanceof BdError) || error.kind !== "refused") throw error;
      if (/unknown command/i.test(error.message)) return;
    }
  }
}
