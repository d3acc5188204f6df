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

const entriesFor = (config: Config, repository: Repository) =>
  Object.entries(config.repos).flatMap(([path, entry]) => (covers(path, repository) ? entry : []));

/** An epic from another machine brings that machine's limit with it. */
type Limited = Repository & { providerLimit?: string[] | null | undefined };

/** The only providers that may see the repository: those that every `[repos]` entry at or above it lists. Null for any. */
export function providerLimitOf(config: Config, repository: Limited): string[] | null {
  const lists = [repository.providerLimit, ...entriesFor(config, repository).map(({ providers }) => providers)];
  const [first, ...others] = lists.filter((list) => list !== null && list !== undefined);
  return first?.filter((name) => others.every((list) => list.includes(name))) ?? null;
}

export function mayServe(config: Config, name: string, repository: Limited): boolean {
  return providerLimitOf(config, repository)?.includes(name) ?? true;
}

/** Whether the user lets the repository's code go to another machine. */
export function mayLeave(config: Config, repository: Repository): boolean {
  return entriesFor(config, repository).every(({ remote }) => remote);
}

export function providersFor(config: Config, repository: Limited): Provider[] {
  return config.providers.filter(({ name }) => mayServe(config, name, repository));
}

/**
 * The providers that an epic recorded, as far as the config still allows them. A preset that was found by its key
 * stays among them in a process that lacks the key, so that its tasks wait and are not sent elsewhere.
 */
export function providersOf(config: Config, epic: Limited & { providers: string[] }): Provider[] {
  const recorded = epic.providers.flatMap((name) => providerNamed(config, name) ?? []);
  return cheapestFirst(recorded.filter(({ name }) => mayServe(config, name, epic)));
}
