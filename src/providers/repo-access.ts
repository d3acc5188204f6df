import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import type { Config } from "../config/config.ts";
import { withHome } from "../config/paths.ts";
import { cheapestFirst, type Provider, providerNamed } from "../config/providers.ts";
import type { Repository } from "../git/repository.ts";
import { isWithin } from "../system/files.ts";

function covers(entry: string, { repo, gitDir }: Repository): boolean {
  const written = resolve(withHome(entry));
  const folder = existsSync(written) ? realpathSync(written) : written;
  // For an epic started in a linked worktree, only the git folder lies inside the main checkout.
  return [repo, gitDir].some((path) => isWithin(path, folder));
}

/** Whether the user lets this provider see the repository. Every `[repos]` entry at or above it must agree. */
export function mayServe(config: Config, name: string, repository: Repository): boolean {
  return Object.entries(config.repos).every(
    ([entry, { providers }]) => providers.includes(name) || !covers(entry, repository),
  );
}

export function providersFor(config: Config, repository: Repository): Provider[] {
  return config.providers.filter(({ name }) => mayServe(config, name, repository));
}

/**
 * The providers that an epic recorded, as far as the config still allows them. A preset that was found by its key
 * stays among them in a process that lacks the key, so that its tasks wait and are not sent elsewhere.
 */
export function providersOf(config: Config, epic: Repository & { providers: string[] }): Provider[] {
  const recorded = epic.providers.flatMap((name) => providerNamed(config, name) ?? []);
  return cheapestFirst(recorded.filter(({ name }) => mayServe(config, name, epic)));
}
