import { requestReconcile } from "../../system/self.ts";
import type { Step } from "../call.ts";

/** A false match costs one read of Beads, so this is not worth a parser. */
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

const CLOSES_ISSUE = /\bbd\s.*\b(?:close|closed|done)\b/s;

/** Recorded before the command runs, so that no sync takes the agent's own closing for a person's order to stop. */
export const noteIssueClosing: Step = async ({ payload, inside, write }) => {
  const { command } = payload.tool_input;
  if (!inside?.task || typeof command !== "string" || !CLOSES_ISSUE.test(command)) return undefined;
  const { noteClosedByAgent } = await import("../../beads-sync/sync-state.ts");
  noteClosedByAgent(write(), inside.task);
  return undefined;
};
