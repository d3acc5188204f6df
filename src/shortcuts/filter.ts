import type { Entity } from "./entity.ts";
import { MODES, type Mode } from "./modes.ts";

export function isExecutable(entity: Entity): boolean {
  return MODES.exec.includes(entity.type);
}

export function isScopedTo(entity: Entity, agent: Entity): boolean {
  return entity.scope.includes(agent.id) || entity.scope.includes(agent.stem);
}

export type Filter = {
  mode?: Mode | undefined;
  agent?: Entity | undefined;
  layer?: string | undefined;
  domain?: string | undefined;
  archived?: boolean | undefined;
};

/** Filters shape lists only: any entity can be loaded by name. With no mode and no agent, scopes hide nothing. */
export function select(entities: Entity[], { mode, agent, layer, domain, archived }: Filter): Entity[] {
  return entities.filter(
    (entity) =>
      (archived || !entity.archived) &&
      (!mode || MODES[mode].includes(entity.type)) &&
      (!layer || entity.layer === layer) &&
      (!domain || entity.domains.includes(domain)) &&
      (entity.scope.length === 0 || (agent ? isScopedTo(entity, agent) : !mode)),
  );
}
