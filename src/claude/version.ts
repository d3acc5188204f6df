import { tmpdir } from "node:os";
import { SECOND } from "../system/clock.ts";
import { withoutCredentials } from "../system/credentials.ts";
import { environment } from "../system/environment.ts";
import { badInput, type HekateError } from "../system/errors.ts";
import { run } from "../system/run.ts";

/** Before 2.1.139 hooks take no arguments, so no agent is guarded. Before this one, today's models are refused. */
const OLDEST = "2.1.280";

export const versionIn = (output: string) => /\d+\.\d+\.\d+/.exec(output)?.[0];

export function tooOld(version: string): HekateError | undefined {
  if (Bun.semver.order(version, OLDEST) >= 0) return undefined;
  return badInput(`Claude Code ${version} is too old: Hekate needs ${OLDEST} or later`, "run claude update");
}

/** A program that tells no version is let through, since an agent whose hook does not report is ended anyway. */
export async function requireRecentClaude(path: string): Promise<void> {
  const env = withoutCredentials(environment().variables, [], []);
  const version = versionIn((await run([path, "--version"], { cwd: tmpdir(), env, timeoutMs: 5 * SECOND })).stdout);
  const fault = version && tooOld(version);
  if (fault) throw fault;
}
