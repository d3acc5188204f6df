import type { Landing } from "../../actions/wait.ts";
import { EXIT, type ExitCode } from "../../system/errors.ts";
import { report } from "../output.ts";

type Flags = { json: boolean | undefined; detach: boolean | undefined };

/** Prints what became of the tasks that `sync` or `revert` queued. */
export function reportLanding({ epic, tasks, failed, waiting }: Landing, { json, detach }: Flags): ExitCode {
  const lines = tasks.map(({ id, title, reason }) => `${title} (${id}): ${reason || "waiting to land"}`);
  report(json, epic, [...lines, `${epic.id} is ${epic.status}${epic.reason && `: ${epic.reason}`}.`].join("\n"));
  if (detach) return EXIT.done;
  if (failed) return EXIT.failed;
  return waiting ? EXIT.needsPerson : EXIT.done;
}
