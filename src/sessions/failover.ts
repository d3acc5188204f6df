// The user's own Claude Code session: which provider it is on, and where it can go when that one is out.
import { isForClaudeCode } from "../claude/connection.ts";
import type { Config } from "../config/config.ts";
import type { Provider } from "../config/providers.ts";
import type { Repository } from "../git/repository.ts";
import { availabilityOf, describeProviderError } from "../providers/availability.ts";
import { missingKey } from "../providers/keys.ts";
import { mayServe } from "../providers/repo-access.ts";
import type { Db } from "../store/database.ts";

/** The provider with the base URL that a session's hooks inherit, or the login if a subscription limit was hit. */
export function providerAt({ providers }: Config, baseUrl: string | undefined, subscription: boolean) {
  const bare = (url = "") => url.replace(/\/+$/, "");
  return providers
    .filter(isForClaudeCode)
    .find((provider) =>
      subscription ? provider.auth === "login" : provider.auth !== "login" && bare(provider.baseUrl) === bare(baseUrl),
    );
}

/** Why the session cannot go on with this provider now. */
export function obstacleTo(db: Db, config: Config, provider: Provider, places: Repository[]): string | undefined {
  const { name } = provider;
  if (!isForClaudeCode(provider)) return `Claude Code cannot reach ${name}`;
  if (!places.every((place) => mayServe(config, name, place))) return `[repos] does not allow ${name} here`;
  const { error } = availabilityOf(db, provider);
  return missingKey(provider) ?? (error && describeProviderError(name, error));
}

/** Strongest first, since the user is waiting. Claude's API is the most expensive, and comes last. */
export function successors({ providers }: Config): Provider[] {
  const others = providers.filter((provider) => isForClaudeCode(provider) && provider.auth !== "login").reverse();
  return others.sort((a, b) => Number(a.name === "claude") - Number(b.name === "claude"));
}
