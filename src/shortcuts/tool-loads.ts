// Entities that the model loads itself, through Read, Bash or the Skill tool.
import { join, relative } from "node:path";
import { isWithin } from "../system/files.ts";
import { agentNote } from "./bundle.ts";
import { type Entity, idOf, lastPart, readDocument } from "./entity.ts";
import { isExecutable } from "./filter.ts";
import { instructionsFor } from "./instructions.ts";
import type { Mention } from "./mentions.ts";
import { fitToLimit } from "./overflow.ts";
import { takeMode } from "./prompt.ts";
import { loadRegistry, type Registry } from "./registry.ts";
import { type Detection, type Session, saveLoads, saveMode, viewOf } from "./session.ts";
import { type Place, realPath } from "./sources.ts";

export type ToolLoad = { detection: Detection; files?: string[]; mentions?: Mention[]; skill?: string };

/** The same tool call may also carry a lesson and the user's messages. */
const CONTEXT_LIMIT = 4000;

/** Records what the call loads, and gives the instructions of each entity that is new to the session. */
export function noteToolLoad(load: ToolLoad, place: Place, session: Session, worktree?: string): string | undefined {
  const { mode, others } = takeMode(load.mentions ?? []);
  if (mode) saveMode(session, mode);
  const files = (load.files ?? []).flatMap((file) => registryPathsOf(file, place, worktree));
  if (files.length === 0 && others.length === 0 && !load.skill) return undefined;

  const registry = loadRegistry(place);
  const entities = new Set([
    ...files.flatMap((file) => registry.at(file) ?? []).filter(isExecutable),
    ...others.flatMap(({ name }) => registry.find(name) ?? []),
    ...(load.skill ? skillNamed(load.skill, registry) : []),
  ]);
  const fresh = saveLoads(session, [...entities], load.detection);
  if (fresh.length === 0) return undefined;
  const view = viewOf(session, registry);
  const reader = { audience: session.audience, mode: view.mode };
  const parts = fresh.flatMap((entity) => {
    const document = readDocument(entity.path);
    return [
      "traits" in document && instructionsFor(registry.aliasesOf(entity).short, document, session.audience),
      entity === view.agent && agentNote(entity, registry, reader),
    ].filter((part) => typeof part === "string");
  });
  return fitToLimit(parts, CONTEXT_LIMIT) || undefined;
}

/** The paths by which the registry could know a file; none for most files, and then the registry is not loaded. */
function registryPathsOf(file: string, { root, sources }: Place, worktree: string | undefined): string[] {
  // An agent reads its worktree's copy of what the registry knows from the user's checkout.
  const inCheckout = worktree && isWithin(file, worktree) ? [join(root, relative(worktree, file))] : [];
  const spellings = [file, realPath(file), ...inCheckout];
  return sources.flatMap(({ folder }) =>
    [folder, realPath(folder)].flatMap((base) =>
      spellings.filter((path) => isWithin(path, base)).map((path) => join(folder, relative(base, path))),
    ),
  );
}

/** The Skill tool runs skills and commands. It matches the file's name first, and then the name in the header. */
function skillNamed(typed: string, registry: Registry): Entity[] {
  const name = idOf(typed);
  const runnable = registry
    .endingIn(lastPart(name))
    .filter(({ path }) => /\/(skills|commands)\//.test(path))
    .filter(isExecutable)
    .toSorted((a, b) => a.rank - b.rank);
  const entity =
    runnable.find(({ group, stem }) => (group ? `${group}:${stem}` : stem) === name) ??
    runnable.find(({ id, stem }) => id === name || stem === name);
  return entity ? [entity] : [];
}
