import * as v from "valibot";
import { parseJson, readIfPresent } from "../../system/files.ts";
import { startSelf } from "../../system/self.ts";
import { inboxPath } from "./hook-inbox.ts";

const requestSchema = v.strictTuple([v.string(), v.string(), v.string(), v.string()]);

/** Starts the summaries that the agent's PreCompact hook asked for. */
export function summariseCompactions(worker: string, taskId: string): void {
  for (const line of readIfPresent(inboxPath(worker, "compactions"))?.split("\n") ?? []) {
    const request = v.safeParse(requestSchema, parseJson(line));
    if (request.success) startSelf(["_summarise", "--", ...request.output, taskId]);
  }
}
