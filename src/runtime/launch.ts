// What every run has, whichever program it is: an id, a folder for its files, and an environment without credentials.

import { existsSync, mkdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Config } from "../config/config.ts";
import { paths } from "../config/paths.ts";
import { keyVariables } from "../config/resolve.ts";
import { withoutCredentials } from "../system/credentials.ts";
import type { Environment } from "../system/environment.ts";
import { ATTEMPT_TAG, environment } from "../system/environment.ts";
import { randomHex } from "../system/ids.ts";
import type { Tag } from "../system/process-records.ts";
import { SELF } from "../system/self.ts";
import type { LaunchOptions } from "./types.ts";

/** Marks one run and its descendants, within an attempt that may have several. */
const RUN_TAG = "HEKATE_RUN";

export type Launch = ReturnType<typeof prepareLaunch>;

/** `given` is the user's environment. Dispose of the result when the program has ended. */
export function prepareLaunch(config: Config, options: LaunchOptions, given = environment().variables) {
  const runId = randomHex(12);
  // It is inside the worker's folder, so the reaper removes it if this process dies.
  const folder = paths.worker(join(environment().variables[ATTEMPT_TAG] ?? "", `run-${runId}`));
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const hookMark = join(folder, "hook-has-run");

  const PATH = options.searchPath ?? environment().searchPath;
  const permitted = { ...withoutCredentials(given, config.agents.env, keyVariables(config)), PATH };
  const inherited = options.redirect?.(permitted) ?? permitted;
  const env: Environment = {
    ...inherited,
    // Agents are told to run `hekate check`.
    PATH: `${inherited.PATH}:${dirname(SELF)}`,
    ...options.env,
    HEKATE_ROLE: options.role,
    HEKATE_REPO: options.checkout,
    HEKATE_HOOK_MARK: hookMark,
    [RUN_TAG]: runId,
  };
  return {
    folder,
    env,
    tag: [RUN_TAG, runId] satisfies Tag,
    hookHasReported: () => existsSync(hookMark),
    [Symbol.dispose]: () => rmSync(folder, { recursive: true, force: true }),
  };
}

export const effortFor = (complexity: number) => (complexity <= 3 ? "low" : complexity <= 7 ? "medium" : "high");
