// The entry point hands over the process's variables once. All other code asks here, and none writes them.
import { join, resolve } from "node:path";

export type Environment = Record<string, string | undefined>;

/** Carried by every descendant of a worker, so that the reaper finds those that left their process group. */
export const ATTEMPT_TAG = "HEKATE_ATTEMPT";

/** Carried by an epic's workers and their `sh` parents, so that a waiting command can tell when the last has ended. */
export const EPIC_TAG = "HEKATE_EPIC";

function parse(given: Environment) {
  const userHome = given.HOME ?? "/";
  // Workers and agents run in other folders, so they must inherit it as an absolute path.
  const hekateHome = given.HEKATE_HOME && resolve(given.HEKATE_HOME);
  const folder = (xdg: string | undefined, fallback: string) =>
    hekateHome || join(xdg?.startsWith("/") ? xdg : join(userHome, fallback), "hekate");
  const stopHook = given.HEKATE_LLM_STOP_HOOK?.trim();
  return {
    /** What child processes inherit. Other programs' variables, and those that the config names, are read here. */
    variables: { ...given, ...(hekateHome && { HEKATE_HOME: hekateHome }) } as Readonly<Environment>,
    searchPath: given.PATH ?? "",
    userHome,
    configDir: folder(given.XDG_CONFIG_HOME, ".config"),
    stateDir: folder(given.XDG_STATE_HOME, ".local/state"),

    /** The worker whose agent or check this process descends from. It then lacks the keys, and must start no work. */
    worker: given[ATTEMPT_TAG] || undefined,
    epic: given[EPIC_TAG],
    /** In a worker, the pid of the `sh` that reconciles after it. */
    parentPid: Number(given.HEKATE_PARENT),
    /** Set in a Claude Code run that Hekate started, as is the user's `checkout`. */
    role: given.HEKATE_ROLE || undefined,
    checkout: given.HEKATE_REPO || undefined,
    task: given.HEKATE_TASK || undefined,
    worktree: given.HEKATE_WORKTREE || undefined,

    /** A file that the hook creates, to show the runner that it is in force. */
    hookMark: given.HEKATE_HOOK_MARK || undefined,
    permitsTools: given.HEKATE_PERMITS_TOOLS === "1",
    remoteSecret: given.HEKATE_REMOTE_SECRET?.trim() || undefined,
    // These three override the config file.
    redisUrl: given.HEKATE_REDIS_URL || undefined,
    eventsUrl: given.OBSERVABILITY_SERVER_URL || undefined,
    completionCheck: stopHook ? /^(?:1|true|yes|on)$/i.test(stopHook) : undefined,

    timeScale: Number(given.HEKATE_TIME_SCALE) > 0 ? Number(given.HEKATE_TIME_SCALE) : 1,
    portable: given.HEKATE_PORTABLE === "1",
    debug: given.HEKATE_DEBUG === "1",
  };
}

type Parsed = Readonly<ReturnType<typeof parse>>;

let current: Parsed | undefined;

export function environment(): Parsed {
  if (!current) throw new Error("the entry point has not called setEnvironment");
  return current;
}

/** Takes a snapshot of these variables. Disposing of the result brings the previous one back. */
export function setEnvironment(variables: Environment): Disposable {
  return replaceWith(parse(variables));
}

/** Sets a variable for the children started until the result is disposed of. This process's own identity stays. */
export function tagChildren(name: string, value: string | undefined): Disposable {
  return replaceWith({ ...environment(), variables: { ...environment().variables, [name]: value } });
}

function replaceWith(next: Parsed): Disposable {
  const previous = current;
  current = next;
  return {
    [Symbol.dispose]() {
      current = previous;
    },
  };
}
