// An agent's hooks have no keys and cannot start a model, so they pass requests to its runner in files in its folder.
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { paths } from "../../config/paths.ts";
import { codeOf } from "../../system/errors.ts";

/** `edits` grows by a byte for each tool call that may have changed a file. `compactions` has a line for each. */
type Kind = "edits" | "compactions";

export const inboxPath = (worker: string, kind: Kind) => join(paths.worker(worker), kind);

export function appendToInbox(worker: string, kind: Kind, text = ""): void {
  try {
    appendFileSync(inboxPath(worker, kind), `${text}\n`);
  } catch (error) {
    // The runner has gone, and its folder with it.
    if (codeOf(error) !== "ENOENT") throw error;
  }
}
