// An agent's `hekate check` starts in the agent's shell, where the agent can set any variable. Landing reuses its
// result, so it runs with the environment of the agent's worker, which is kept in that worker's folder.
import { join } from "node:path";
import * as v from "valibot";
import type { Config } from "../config/config.ts";
import { paths } from "../config/paths.ts";
import { keyVariables } from "../config/resolve.ts";
import { withoutCredentials } from "../system/credentials.ts";
import { ATTEMPT_TAG, environment, setEnvironment } from "../system/environment.ts";
import { parseJson, readIfPresent, writeAtomically } from "../system/files.ts";

const fileOf = (worker: string) => join(paths.worker(worker), "environment.json");

export function saveWorkerEnvironment(config: Config, worker: string): void {
  const variables = withoutCredentials(environment().variables, config.agents.env, keyVariables(config));
  writeAtomically(fileOf(worker), JSON.stringify({ ...variables, [ATTEMPT_TAG]: worker }));
}

/** Takes on the environment of the worker that this process descends from. Undefined if that has saved none. */
export function adoptWorkerEnvironment(): Disposable | undefined {
  const { worker } = environment();
  const saved = worker && readIfPresent(fileOf(worker));
  const parsed = v.safeParse(v.record(v.string(), v.string()), parseJson(saved ?? ""));
  return parsed.success ? setEnvironment(parsed.output) : undefined;
}
