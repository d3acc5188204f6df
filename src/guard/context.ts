import { dirname, join, resolve } from "node:path";
import { paths, userHome } from "../config/paths.ts";
import { environment } from "../system/environment.ts";
import { isWithin } from "../system/files.ts";
import { once } from "../system/once.ts";
import { entryAt, physical } from "./disk.ts";

/** Who makes a tool call, and where. All folders but `cwd` are physical paths. */
export type GuardContext = {
  cwd: string;
  home: string;
  /** Whether Hekate started this run, in which case the agent rules apply too. */
  agent: boolean;
  /** The folder of Hekate's key files. */
  keys: string;
  /** Environment variables that have the same value in the tool's shell as in this process. */
  variables: Record<string, string>;
  /** Looked up on first use, since most calls change nothing. */
  bounds(): Bounds;
};

/** The folders that decide whether a change is allowed. */
type Bounds = {
  /** The folder that may be changed: the user's project, or an agent's worktree. Unset for planners and reviewers. */
  project: string | undefined;
  /** The user's checkout, in a run that must leave it alone. */
  checkout: string | undefined;
  temporary: string[];
  /** Hekate's config and state. */
  hekate: string[];
};

const INHERITED = [
  "USER",
  "LOGNAME",
  "XDG_CONFIG_HOME",
  "XDG_STATE_HOME",
  "XDG_CACHE_HOME",
  "XDG_DATA_HOME",
  "CLAUDE_CONFIG_DIR",
  "HEKATE_HOME",
  "HEKATE_WORKTREE",
  "HEKATE_REPO",
  "HEKATE_PORT",
  "PORT",
  "VIRTUAL_ENV",
];

const real = (path: string) => physical(resolve(path));

/** The context of this process. `run` is set in a run that Hekate started. */
export function guardContextAt(folder: string, run?: { role: string; worktree: string | undefined }): GuardContext {
  const { variables: inherited, checkout: runCheckout } = environment();
  const { CLAUDE_PROJECT_DIR, TMPDIR } = inherited;
  const cwd = resolve(folder);
  const home = real(userHome());
  const own = [paths.configDir(), paths.stateDir()];
  const temp = TMPDIR?.startsWith("/") && TMPDIR !== "/" ? TMPDIR : "/tmp";
  const variables: Record<string, string> = { HOME: userHome(), TMPDIR: temp };
  for (const name of INHERITED) if (inherited[name] !== undefined) variables[name] = inherited[name];
  if (run?.worktree) variables.HEKATE_WORKTREE = run.worktree;

  function findBounds(): Bounds {
    const root = real(run?.worktree || CLAUDE_PROJECT_DIR || repositoryAround(cwd) || cwd);
    const readOnly = run?.role === "planner" || run?.role === "reviewer";
    const checkout = run && (runCheckout || (readOnly ? root : undefined));
    return {
      // A session started in or above the home folder must not treat all of it as its project.
      project: readOnly || isWithin(home, root) ? undefined : root,
      checkout: checkout && real(checkout),
      temporary: [...new Set([temp, "/tmp", "/var/tmp", "/dev/shm"])].map(real),
      hekate: [...new Set(own)].map(real),
    };
  }
  const keys = real(paths.keys());
  return { cwd, home, agent: run !== undefined, keys, variables, bounds: once(findBounds) };
}

export function repositoryAround(folder: string): string | undefined {
  if (entryAt(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? undefined : repositoryAround(dirname(folder));
}

export type Zone = "project" | "temporary" | "checkout" | "hekate" | "home" | "system";

/** The innermost known folder wins: a home under /tmp is "home", and a worktree in Hekate's state is "project". */
export function zoneOf(path: string, context: GuardContext): Zone {
  const { checkout, project, hekate, temporary } = context.bounds();
  const folders: [Zone, (string | undefined)[]][] = [
    ["checkout", [checkout]],
    ["project", [project]],
    ["home", [context.home]],
    ["hekate", hekate],
    ["temporary", temporary],
  ];
  let innermost: { zone: Zone; root: string } = { zone: "system", root: "/" };
  for (const [zone, roots] of folders) {
    for (const root of roots) {
      if (root && root.length > innermost.root.length && isWithin(path, root)) innermost = { zone, root };
    }
  }
  return innermost.zone;
}
