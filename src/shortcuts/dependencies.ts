import { dirname, resolve } from "node:path";
import { withHome } from "../config/paths.ts";
import { type Entity, idOf } from "./entity.ts";
import type { Registry } from "./registry.ts";
import { MARKDOWN } from "./scan.ts";

/**
 * The entity that another depends on, by its alias or its file's path. A path is only ever compared with those of the
 * registry, so that no dependency can bring any other file into a prompt.
 */
export function dependencyOf(owner: Entity, written: string, registry: Registry): Entity | undefined {
  const path = withHome(written.replace(/^@/, ""));
  const places = [dirname(owner.path), registry.root].map((folder) => resolve(folder, path));
  if (path.includes("/") || MARKDOWN.test(path)) {
    const tail = `/${path.replace(MARKDOWN, "")}`;
    const entity =
      places.map(registry.at).find(Boolean) ??
      registry.entities().find((known) => known.path.replace(MARKDOWN, "").endsWith(tail));
    if (entity || path.includes("/")) return entity;
  }
  return registry.find(idOf(path.replace(MARKDOWN, "")));
}
