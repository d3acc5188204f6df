import { requestReconcile } from "../../system/self.ts";
import type { Step } from "../call.ts";

/** A false alarm costs one read of Beads, so this is not worth a parser. */
const RUNS_BD = /(?:^|[\s;&|(`/])bd\s/;

/** After a `bd` command the epics that live in Beads are read again. For an agent, its runner's heartbeat does that. */
export const syncAfterBeads: Step = async ({ payload, read, config }) => {
  const { command } = payload.tool_input;
  if (payload.tool_name !== "Bash" || typeof command !== "string" || !RUNS_BD.test(command)) return undefined;
  const db = config().beads.enabled ? read() : undefined;
  if (!db) return undefined;
  const { askForRead, watchedEpics } = await import("../../beads-sync/sync-state.ts");
  const epics = watchedEpics(db);
  for (const id of epics) askForRead(db, id);
  if (epics.length > 0) requestReconcile();
  return undefined;
};
