// An agent's `hekate check` starts in the agent's shell, where the agent can set any variable. Landing reuses its
// result, so it runs with the environment of the agent's worker, which is kept in that worker's folder.

import { existsSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import type { Config } from "../config/config.ts";
import { paths } from "../config/paths.ts";
import { remoteAccess } from "../config/remote-access.ts";
import { keyVariables } from "../config/resolve.ts";
import { withoutCredentials } from "../system/credentials.ts";
import { ATTEMPT_TAG, environment, setEnvironment } from "../system/environment.ts";
import { parseJson, readIfPresent, writeAtomically } from "../system/files.ts";
import { rememberSecret } from "../system/redact.ts";
import { fetchSecret, offerSecret } from "../system/secret-socket.ts";

const fileOf = (worker: string) => join(paths.worker(worker), "environment.json");

export function saveWorkerEnvironment(config: Config, worker: string): void {
  const variables = withoutCredentials(environment().variables, config.agents.env, keyVariables(config));
  writeAtomically(fileOf(worker), JSON.stringify({ ...variables, [ATTEMPT_TAG]: worker }));
}

const ticketOf = (worker: string) => join(paths.worker(worker), "remote-ticket.json");

/** Lets the agent's `hekate check` reach remote workers, although no credential is in its environment or in that file. */
export function lendRemoteAccess(config: Config, worker: string): Disposable | undefined {
  const access = config.remote.checks === "off" ? undefined : remoteAccess(config);
  return access && offerSecret(JSON.stringify(access), ticketOf(worker));
}

/** The config with the Redis that the worker lends, if it does. Call it once its environment has been adopted. */
export async function borrowRemoteAccess(config: Config): Promise<Config> {
  const { worker = "", variables } = environment();
  // A sandbox may forbid the connection. The check then runs here.
  const lent = existsSync(ticketOf(worker)) ? await fetchSecret(ticketOf(worker)).catch(() => "") : "";
  const { success, output } = v.safeParse(v.object({ url: v.string(), secret: v.string() }), parseJson(lent));
  if (!success) return config;
  rememberSecret(output.secret);
  setEnvironment({ ...variables, HEKATE_REMOTE_SECRET: output.secret });
  return { ...config, redis: { url: output.url } };
}

/** Takes on the environment of the worker that this process descends from. Undefined if that has saved none. */
export function adoptWorkerEnvironment(): Disposable | undefined {
  const { worker } = environment();
  const saved = worker && readIfPresent(fileOf(worker));
  const parsed = v.safeParse(v.record(v.string(), v.string()), parseJson(saved ?? ""));
  return parsed.success ? setEnvironment(parsed.output) : undefined;
}
