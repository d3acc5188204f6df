import type { EpicView } from "../reporting/status.ts";
import { narrate } from "./output.ts";

/** For an epic that has just been offered to remote workers: says whether this machine is still needed. True if they refused it. */
export function sayWhoHasIt({ id, remote, status, reason, notes }: EpicView): boolean {
  const isRefused = remote?.taken === false && status === "paused";
  if (!remote) narrate.warn(notes.at(-1));
  else if (remote.taken) narrate.log(`${remote.worker} has taken it, so this machine may be switched off.`);
  else if (isRefused) narrate.warn(`${id} is paused: ${reason}. Go on with hekate resume ${id}.`);
  else if (remote.problem)
    narrate.warn(`${id} is granted to ${remote.worker}, which has yet to confirm: ${remote.problem}.`);
  else narrate.warn(`${id} is ${reason}. To run it on this machine: hekate resume ${id} --on here`);
  return isRefused;
}
