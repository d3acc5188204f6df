import { accessSync, constants, existsSync } from "node:fs";
import { dirname } from "node:path";
import { managedFiles } from "../../claude/policy.ts";
import { type Config, configFrom, loadConfig } from "../../config/config.ts";
import { paths } from "../../config/paths.ts";
import { configWarnings } from "../../config/warnings.ts";
import { addressOf } from "../../redis/connection.ts";
import { environment } from "../../system/environment.ts";
import { HekateError } from "../../system/errors.ts";
import { count } from "../../system/text.ts";
import { epicsNotCleanedUp, hasEnded } from "../../tasks/epics.ts";
import { pluginFault } from "../plugin/install.ts";
import type { Scratch } from "../scratch.ts";
import { settingsPaths } from "../settings-file.ts";
import { copyOfState } from "../state-copy.ts";
import { type Survey, survey } from "../survey.ts";
import { broken, brokenBy, type Finding, note, ok } from "./finding.ts";
import { checkProject } from "./project.ts";
import { checkClaude, checkPlanner, checkProviders } from "./providers.ts";
import { checkRemote } from "./remote.ts";
import { checkHooks, checkOverrides } from "./settings.ts";

/** Yields each part's findings, the slow parts last. `quick` leaves out what costs tokens or minutes. */
export async function* examine(scratch: Scratch, quick: boolean): AsyncGenerator<Finding> {
  let config: Config | undefined;
  try {
    config = loadConfig();
    yield existsSync(paths.config())
      ? ok("config", paths.config())
      : note("config", "there is none, so the defaults apply", "run hekate init");
    for (const { detail, remedy } of configWarnings(config)) yield broken("config", detail, remedy);
  } catch (error) {
    yield brokenBy("config", error);
  }
  // A broken config does not say which providers the user wants, so none gets a request.
  const known = config ?? configFrom({ providers: {} });
  const found = await survey(known, scratch, { guessRedis: false });
  const checkout = found.repository?.repo ?? process.cwd();
  const { user, shared, project } = settingsPaths;
  const files = { own: [user(), shared(checkout), project(checkout)], managed: managedFiles() };

  const parts: Record<string, () => Finding[] | Promise<Finding[]>> = {
    git: () => [found.git instanceof HekateError ? brokenBy("git", found.git) : ok("git", found.git)],
    "claude code": () => checkClaude(config, found),
    hooks: () => checkHooks(files, scratch),
    plugin() {
      const fault = pluginFault(files.own);
      return [fault ? note("plugin", fault, "run hekate init") : ok("plugin", "it is installed")];
    },
    overrides: () => checkOverrides(files, environment().variables),
    database: () => [checkDatabase(scratch)],
    redis: () => [checkRedis(config, found)],
    remote: () => (config && !found.redis?.fault ? checkRemote(config, found.repository, quick) : []),
    beads: () => [checkBeads(known, found)],
    providers: () => (config ? checkProviders(config, found, scratch, quick) : []),
    planner: () => checkPlanner(known, quick),
    check: () => checkProject(known, found, scratch, quick),
  };
  for (const [part, check] of Object.entries(parts)) {
    const findings = await Promise.try(check).catch((error) => [brokenBy(part, error)]);
    if (scratch.interrupted) return;
    yield* findings;
  }
}

function checkDatabase(scratch: Scratch): Finding {
  let nearest = paths.database();
  while (!existsSync(nearest)) nearest = dirname(nearest);
  try {
    accessSync(nearest === paths.database() ? nearest : `${nearest}/`, constants.W_OK);
  } catch {
    return broken("database", `${paths.database()} cannot be written`, `make ${nearest} writable, or set HEKATE_HOME`);
  }
  using db = copyOfState(scratch);
  if (!db) return ok("database", `${paths.database()} will be made on first use`);
  const open = epicsNotCleanedUp(db).filter((epic) => !hasEnded(epic));
  return ok("database", `${paths.database()} is sound, with ${count(open.length, "open epic")}`);
}

function checkRedis(config: Config | undefined, { redis }: Survey): Finding {
  if (!redis && !config) return note("redis", "not tested, since the config cannot be read");
  if (!redis) return note("redis", "not used, so quotas and lessons are this machine's alone");
  if (!redis.fault) return ok("redis", `${addressOf(redis.url)} answers, and takes writes`);
  const source = environment().redisUrl ? "HEKATE_REDIS_URL" : "[redis] url";
  return broken("redis", redis.fault, `start it, or correct or remove ${source}; epics run without it meanwhile`);
}

function checkBeads(config: Config, { beads: { version, inRepository } }: Survey): Finding {
  if (!config.beads.enabled) return note("beads", "switched off");
  if (version) return inRepository ? ok("beads", version) : note("beads", `${version}; not used here`);
  return inRepository
    ? note("beads", "this repository has .beads, but bd does not run", "install Beads to keep its issues in step")
    : note("beads", "not used");
}
