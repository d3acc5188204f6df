import * as v from "valibot";
import { parseJson, readIfPresent } from "../../system/files.ts";
import { startSelf } from "../../system/self.ts";
import { inboxPath } from "./hook-inbox.ts";

const noteSchema = v.strictTuple([v.string(), v.string(), v.string(), v.string()]);

/** Starts the summaries that the agent's PreCompact hook asked for. */
export function summariseCompactions(worker: string, taskId: string): void {
  for (const line of readIfPresent(inboxPath(worker, "compactions"))?.split("\n") ?? []) {
    const note = v.safeParse(noteSchema, parseJson(line));
    if (note.success) startSelf(["_summarise", "--", ...note.output, taskId]);
  }
}
