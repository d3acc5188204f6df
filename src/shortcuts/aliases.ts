import { digest } from "../system/ids.ts";
import { nearMisses } from "../system/suggest.ts";
import type { Catalog } from "./catalog.ts";
import { type Entity, lastPart, typeNamed } from "./entity.ts";
import { canBeTyped } from "./mentions.ts";

export type Unresolved = { kind: "ambiguous" | "unknown"; suggestions: string[] };
type Resolution = { kind: "found"; entity: Entity } | Unresolved;

type Aliases = { short: string; medium: string; full: string };

export type Names = {
  /** The entity that a name, without its tilde, stands for. */
  find(name: string): Entity | undefined;
  /** The same, with suggestions where there is none. Making those reads every name, which is slow. */
  resolve(name: string): Resolution;
  /** Each of these leads to this entity and no other. */
  aliasesOf(entity: Entity): Aliases;
};

/** The names that an entity answers to, in order of preference. The last is always unique. */
function possibleNames({ id, type, layer, origin, group, path }: Entity): string[] {
  const qualifiers = [type, `${layer}:${type}`, `${origin}:${type}`, group, `${digest(path).slice(-6)}:${type}`];
  return [id, ...qualifiers.filter(Boolean).map((qualifier) => `${qualifier}:${id}`)];
}

/** The entities with the lowest rank. Archived ones rank after all others. */
function bestRanked(entities: Entity[]): Entity[] {
  const rankOf = (entity: Entity) => entity.rank + (entity.archived ? 1000 : 0);
  const best = Math.min(...entities.map(rankOf));
  return entities.filter((entity) => rankOf(entity) === best);
}

/** After this many searches of the catalog, it is cheaper to group all of it by name. */
const MAX_SEARCHES = 50;

export function namesOf(catalog: Pick<Catalog, "entities" | "endingIn">): Names {
  let searches = 0;
  let groups: Map<string, Entity[]> | undefined;
  const grouped = () => (groups ??= Map.groupBy(catalog.entities(), ({ id }) => lastPart(id)));

  function namesakes(name: string): Entity[] {
    const last = lastPart(name);
    if (groups || ++searches > MAX_SEARCHES) return grouped().get(last) ?? [];
    return catalog.endingIn(last).filter(({ id }) => lastPart(id) === last);
  }

  const owners = (name: string) => bestRanked(namesakes(name).filter((entity) => possibleNames(entity).includes(name)));
  const byFileName = (name: string) =>
    bestRanked(
      catalog
        .endingIn(lastPart(name))
        .filter(({ stem, type, group }) => [stem, `${type}:${stem}`, `${group}:${stem}`].includes(name)),
    );

  function aliasesOf(entity: Entity): Aliases {
    const names = possibleNames(entity);
    const alone = entity.unique ?? namesakes(entity.id).length === 1;
    const isOwn = (name: string) =>
      canBeTyped(name) && !name.startsWith("mode:") && (alone || owners(name).every((owner) => owner === entity));
    const from = (start: number) => `~${names.slice(start).find(isOwn)}`;
    return { short: from(0), medium: from(1), full: from(2) };
  }

  function nearTo(name: string): Entity[] {
    const id = lastPart(name);
    const longer = id.length < 4 ? [] : [...grouped().keys()].filter((known) => known.startsWith(`${id}-`));
    // Almost any name is within two edits of `~5min` or `~ok`, so those get no suggestion.
    const close = id.length < 3 || /^\d/.test(id) ? [] : nearMisses(id, grouped().keys());
    return [...new Set([id, ...close, ...longer])].flatMap(namesakes).slice(0, 5);
  }

  function matchesOf(typed: string): Entity[] {
    const respelt = typed.replace(/[^:]+(?=:[^:]+$)/, (word) => typeNamed(word) ?? word);
    return [owners(typed), owners(respelt)].find(({ length }) => length > 0) ?? byFileName(respelt);
  }

  function find(typed: string): Entity | undefined {
    const [entity, rival] = matchesOf(typed);
    return rival ? undefined : entity;
  }

  function resolve(typed: string): Resolution {
    const matches = matchesOf(typed);
    const [entity, rival] = matches;
    if (entity && !rival) return { kind: "found", entity };
    const suggestions = (entity ? matches : nearTo(typed)).map((candidate) => aliasesOf(candidate).short);
    return { kind: entity ? "ambiguous" : "unknown", suggestions };
  }

  return { find, resolve, aliasesOf };
}
