import { runtimeOf } from "../agents/runtime.ts";
import type { Config } from "../config/config.ts";
import { paths } from "../config/paths.ts";
import type { Provider } from "../config/providers.ts";
import { git } from "../git/git.ts";
import {
  currentBranch,
  type Repository,
  requireRecentGit,
  requireRepository,
  resolveCommit,
} from "../git/repository.ts";
import { missingKey } from "../providers/keys.ts";
import { providersFor } from "../providers/repo-access.ts";
import type { AgentRuntime } from "../runtime/types.ts";
import { badInput, explain } from "../system/errors.ts";

/** Where an epic would start. */
type Start = Repository & { base: string; baseBranch: string | null };

type Usable = {
  providers: Provider[];
  /** Providers that were left out, and why. */
  remarks: string[];
};

export type Preflight = Start & Usable;

/** Checks all that must hold before anything is started or paid for. */
export async function runPreflight(config: Config, cwd: string, baseRef: string | undefined): Promise<Preflight> {
  const start = await findStart(cwd, baseRef);
  return { ...start, ...(await usableProviders(config, start)) };
}

export async function findStart(cwd: string, baseRef: string | undefined): Promise<Start> {
  const [repository] = await Promise.all([requireRepository(cwd), requireRecentGit()]);
  const { repo } = repository;
  const base = await resolveCommit(repo, baseRef ?? "HEAD");
  if (!base && baseRef)
    throw badInput(`--base ${baseRef} is no commit of this repository`, "name a branch, a tag or a commit");
  if (!base) throw badInput(`${repo} has no commit to start from`, 'make one: git commit --allow-empty -m "Start"');

  const baseBranch = (baseRef ? await branchNamed(repo, baseRef) : await currentBranch(repo)) ?? null;
  return { ...repository, base, baseBranch };
}

/** Throws if this machine has none for the repository. */
export async function usableProviders(config: Config, repository: Parameters<typeof providersFor>[1]): Promise<Usable> {
  const allowed = providersFor(config, repository);
  const faults = await runtimeFaults(config, allowed);
  const obstacleTo = (provider: Provider) => {
    const runtime = runtimeOf(provider);
    const fault = faults.has(runtime) ? `${provider.name}: ${explain(faults.get(runtime))}` : undefined;
    return fault ?? missingKey(provider) ?? runtime.policyAgainst?.(provider);
  };
  const lacking = allowed.flatMap((provider) => obstacleTo(provider) ?? []);
  const providers = allowed.filter((provider) => !obstacleTo(provider));
  if (providers.length === 0) {
    const cause =
      lacking.join("; ") || `none is ${config.providers.length > 0 ? "allowed for this repository" : "listed"}`;
    throw badInput(
      `no provider can be used: ${cause}`,
      `set the key, or see [providers] and [repos] in ${paths.config()}`,
    );
  }
  return { providers, remarks: lacking.map((why) => `${why}, so it is left out.`) };
}

/** Why each runtime of these providers cannot be used. Throws if none can. */
async function runtimeFaults(config: Config, providers: Provider[]): Promise<Map<AgentRuntime, unknown>> {
  const runtimes = new Set(providers.map(runtimeOf));
  const faults = new Map<AgentRuntime, unknown>();
  for (const runtime of runtimes) await runtime.requireInstalled(config).catch((error) => faults.set(runtime, error));
  if (faults.size > 0 && faults.size === runtimes.size) throw faults.values().next().value;
  return faults;
}

async function branchNamed(repo: string, ref: string): Promise<string | undefined> {
  const full = await git(repo, ["rev-parse", "--verify", "--symbolic-full-name", "--end-of-options", ref]);
  return /^refs\/(?:heads|remotes)\/(.+)/.exec(full)?.[1];
}
