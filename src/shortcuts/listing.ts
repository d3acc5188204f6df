import { count } from "../system/text.ts";
import type { Names } from "./aliases.ts";
import { type Entity, readDocument } from "./entity.ts";

export function listLine(entity: Entity, names: Names): string {
  return `- ${names.aliasesOf(entity).short}: ${entity.summary}`;
}

export function byType(entities: Entity[]): [string, Entity[]][] {
  const before = (a: string, b: string) => Number(a > b) - Number(a < b);
  const sorted = entities.toSorted((a, b) => before(a.type, b.type) || before(a.id, b.id) || a.rank - b.rank);
  return [...Map.groupBy(sorted, ({ type }) => type)];
}

/** Such as "2 agents, 1 rule". */
export function countsByType(entities: Entity[]): string {
  return byType(entities)
    .map(([type, { length }]) => count(length, type, type === "documentation" ? type : undefined))
    .join(", ");
}

/** The full index: one line an entity, for a model to search or read. */
export function indexOf(entities: Entity[], names: Names): string {
  const groups = byType(entities).map(([type, group]) =>
    [`## ${type}`, ...group.map((entity) => listLine(entity, names))].join("\n"),
  );
  return `${["# Shortcuts", "Load one with `hekate shortcuts '~name'`.", ...groups].join("\n\n")}\n`;
}

/** An entity for scripts: what Hekate makes of it, and under `fields` its frontmatter as it was read. */
export function describeEntity(entity: Entity, names: Names) {
  const document = readDocument(entity.path);
  const { traits, fields } = "traits" in document ? document : { traits: undefined, fields: {} };
  return {
    id: entity.id,
    name: traits?.name || entity.id,
    description: traits?.description ?? entity.summary,
    when: traits?.when || null,
    type: entity.type,
    layer: entity.layer,
    domains: entity.domains,
    agent_scope: entity.scope,
    archived: entity.archived,
    dependencies: traits?.dependencies ?? [],
    aliases: names.aliasesOf(entity),
    origin: entity.origin,
    path: entity.path,
    fields,
  };
}
