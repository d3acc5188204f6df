// What `init` and `doctor` detect on this machine. Nothing here writes a file, and only Redis is contacted.

import { runtimeOf } from "../agents/runtime.ts";
import { findBeads } from "../beads/locate.ts";
import { type ClaudeCode, inspectClaude } from "../claude/inspect.ts";
import type { Config } from "../config/config.ts";
import { PRESETS } from "../config/presets.ts";
import { readRecipeFile } from "../config/project.ts";
import { resolveProvider } from "../config/providers.ts";
import type { Recipe } from "../config/recipe.ts";
import { type Repository, repositoryAround, requireRecentGit, resolveCommit } from "../git/repository.ts";
import { resolveRecipe } from "../planning/project-config.ts";
import { probeRedis } from "../redis/sync.ts";
import { MINUTE } from "../system/clock.ts";
import { withoutKeys } from "../system/credentials.ts";
import { HekateError, messageOf } from "../system/errors.ts";
import { run } from "../system/run.ts";
import { oneLine } from "../system/text.ts";
import type { Scratch } from "./scratch.ts";

const LOCAL_REDIS = "redis://127.0.0.1:6379";

export type Survey = {
  claude: ClaudeCode | HekateError;
  /** The presets other than Claude whose subscriptions are logged in. */
  logins: string[];
  /** Its version. */
  git: string | HekateError;
  repository: Repository | undefined;
  /** Undefined outside a repository, and before its first commit. `chosen`: `.hekate.toml` says what the check is. */
  project: { recipe: Recipe; chosen: boolean } | HekateError | undefined;
  /** Undefined when there is no URL to try. */
  redis: { url: string; fault: string | undefined } | undefined;
  beads: { version: string | undefined; inRepository: boolean };
};

/** Returns an error as a value, so that a missing or broken part does not stop the survey. */
export function orFault<Found>(finding: Promise<Found>): Promise<Found | HekateError> {
  return finding.catch((error) => (error instanceof HekateError ? error : new HekateError(messageOf(error))));
}

export async function survey(config: Config, scratch: Scratch, options: { guessRedis: boolean }): Promise<Survey> {
  const [claude, git, redis, version] = await Promise.all([
    orFault(inspectClaude(config.agents.claude, scratch.folder)),
    orFault(gitVersion()),
    findRedis(config.redis.url ?? (options.guessRedis ? LOCAL_REDIS : undefined)),
    beadsVersion(scratch),
  ]);
  const repository = git instanceof HekateError ? undefined : await repositoryAround(process.cwd());
  const project = repository && (await orFault(findRecipe(repository)));
  const inRepository = repository !== undefined && findBeads(repository) !== undefined;
  const subscriptions = Object.keys(PRESETS).filter((name) => PRESETS[name]?.login);
  const loggedIn = await Promise.all(subscriptions.map((name) => runtimeOf(resolveProvider(name)).hasLogin?.(config)));
  const logins = subscriptions.filter((_, index) => loggedIn[index]);
  return { claude, logins, git, repository, project, redis, beads: { version, inRepository } };
}

async function gitVersion(): Promise<string> {
  if (!Bun.which("git")) throw new HekateError("git was not found", { hint: "install git 2.38 or later" });
  return requireRecentGit();
}

async function findRecipe({ repo }: Repository) {
  const { check, checks } = readRecipeFile(repo);
  const chosen = check !== undefined || checks.length > 0;
  if (!(await resolveCommit(repo, "HEAD"))) return undefined;
  return { recipe: (await resolveRecipe(repo, "HEAD")).recipe, chosen };
}

async function findRedis(url: string | undefined): Promise<Survey["redis"]> {
  if (!url) return undefined;
  const state = await probeRedis(url);
  return { url, fault: state.kind === "away" ? state.reason : undefined };
}

async function beadsVersion({ folder }: Scratch): Promise<string | undefined> {
  if (!Bun.which("bd")) return undefined;
  const env = { ...withoutKeys(), HOME: folder, BD_DISABLE_METRICS: "1" };
  const { code, stdout } = await run(["bd", "version"], { cwd: folder, env, timeoutMs: MINUTE });
  return code === 0 ? oneLine(stdout, 60) : undefined;
}
