import { count } from "../system/text.ts";
import type { Names } from "./aliases.ts";
import type { Entity } from "./entity.ts";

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
