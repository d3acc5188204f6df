import { ATTEMPT_TAG, type Environment, environment } from "./environment.ts";
import { digest } from "./ids.ts";

/** This binary's path. Linux appends " (deleted)" to it once an upgrade has replaced the file. */
export const SELF = process.execPath.replace(/ \(deleted\)$/, "");

/** The variable that marks every background process of one Hekate home. */
export function backgroundTag(): [name: string, value: string] {
  const { HEKATE_HOME, XDG_STATE_HOME, HOME } = environment().variables;
  return ["HEKATE_BACKGROUND", HEKATE_HOME || XDG_STATE_HOME || HOME || "/"];
}

/** The attempt tag's value for the children of this home's `hekate worker`, which has no row among the workers. */
export const remoteWorkerTag = () => `remote-${digest(environment().stateDir)}`;

/** Starts a program that outlives this process and holds none of its pipes. Returns its pid. */
export function spawnDetached(argv: string[], env: Environment = {}): number {
  const [tag, home] = backgroundTag();
  const child = Bun.spawn(argv, {
    // The caller's working directory may be deleted while it runs.
    cwd: "/",
    // It is no descendant of this process's attempt, and must survive that attempt's end.
    env: { ...environment().variables, [ATTEMPT_TAG]: undefined, [tag]: home, ...env },
    detached: true,
    stdio: ["ignore", "ignore", "ignore"],
  });
  child.unref();
  return child.pid;
}

/** Starts one of this binary's hidden subcommands, detached. */
export function startSelf(args: string[], env: Environment = {}): void {
  spawnDetached([SELF, ...args], env);
}

/** `sh` retries, since a reconcile that dies may leave a claim unstarted and no other process may run later. */
export const RECONCILE_SCRIPT = 'for try in 1 2 3; do "$0" _reconcile "$@" && break; done';

/** Starts a reconcile in the background. `ended` names a worker that is about to exit. */
export function requestReconcile(ended?: string): void {
  if (!environment().worker) spawnDetached(["/bin/sh", "-c", RECONCILE_SCRIPT, SELF, ...(ended ? [ended] : [])]);
}
