import { ATTEMPT_TAG, type Environment, environment } from "./environment.ts";

/** Noted at start-up: after an upgrade replaces the binary, this is still where the new one is. */
export const SELF = process.execPath.replace(/ \(deleted\)$/, "");

/** Carried by all that one Hekate home runs in the background. */
export function backgroundTag(): [name: string, value: string] {
  const { HEKATE_HOME, XDG_STATE_HOME, HOME } = environment().variables;
  return ["HEKATE_BACKGROUND", HEKATE_HOME || XDG_STATE_HOME || HOME || "/"];
}

/** Starts a program that outlives this process and holds none of its pipes. Returns its pid. */
export function spawnDetached(argv: string[], env: Environment = {}): number {
  const [tag, home] = backgroundTag();
  const child = Bun.spawn(argv, {
    // A working directory that is later deleted must not matter to it.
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

/** A reconcile that dies may leave a claim that it never started, and nobody else need come by. So `sh` tries again. */
export const RECONCILE_SCRIPT = 'for try in 1 2 3; do "$0" _reconcile "$@" && break; done';

/** Has the scheduler look at the state soon, without waiting for it. `ended` is a worker that is as good as gone. */
export function requestReconcile(ended?: string): void {
  if (!environment().worker) spawnDetached(["/bin/sh", "-c", RECONCILE_SCRIPT, SELF, ...(ended ? [ended] : [])]);
}
