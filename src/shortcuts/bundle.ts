import { basename } from "node:path";
import { didYouMean } from "../system/suggest.ts";
import { listSome, oneLine } from "../system/text.ts";
import type { Unresolved } from "./aliases.ts";
import { dependencyOf } from "./dependencies.ts";
import { type Document, type Entity, idOf, lastPart, namingPath, readDocument, typeNamed } from "./entity.ts";
import { isScopedTo, select } from "./filter.ts";
import { type Audience, instructionsFor, isOutlined } from "./instructions.ts";
import { listLine } from "./listing.ts";
import type { Mention } from "./mentions.ts";
import type { Mode } from "./modes.ts";
import type { Registry } from "./registry.ts";
import { MARKDOWN } from "./scan.ts";
import { outlineOf, sectionId, sectionsOf } from "./sections.ts";
import type { Skipped } from "./sources.ts";

export type Reader = { audience: Audience; mode: Mode };

/** A name that could not be loaded. It is `doubtful` when it may never have been meant as a shortcut. */
export type Miss = { message: string; hint: string; doubtful: boolean };

export type Bundle = {
  /** The entities that were named, without their dependencies. */
  loaded: Entity[];
  /** Self-contained texts, the most important first. */
  parts: string[];
  misses: Miss[];
};

type Item = { entity: Entity; section?: string | undefined; neededBy?: Entity };

/** One bundle for all the mentions, which holds each entity once however many others need it. */
export function bundleOf(mentions: Mention[], registry: Registry, reader: Reader): Bundle {
  const bundle: Bundle = { loaded: [], parts: [], misses: [] };
  const queue = new Map<string, Item>();
  for (const { name, section } of mentions) {
    const resolution = registry.resolve(name);
    if (resolution.kind !== "found") bundle.misses.push(missOf(name, resolution, registry));
    else queue.set(resolution.entity.path + (section ? `#${section}` : ""), { entity: resolution.entity, section });
  }

  const active = [...queue.values()].findLast(({ entity }) => entity.type === "agent")?.entity;

  // The iterator also visits dependencies that the loop adds. Each is added once, so a cycle ends.
  for (const item of queue.values()) {
    const { entity, section, neededBy } = item;
    const alias = registry.aliasesOf(entity).short;
    const document = readDocument(entity.path);
    if ("reason" in document) {
      bundle.misses.push(notLoaded(alias, document));
      continue;
    }
    const content = section ? sectionOf(alias, document, section) : contentOf(document, reader.audience);
    if (typeof content !== "string") {
      bundle.misses.push(content);
      continue;
    }
    if (!neededBy && !bundle.loaded.includes(entity)) bundle.loaded.push(entity);
    const page = inShortcutTag(item, content, registry);
    if (section) {
      bundle.parts.push(page);
      continue;
    }

    const missing: string[] = [];
    for (const written of document.traits.dependencies) {
      const dependency = dependencyOf(entity, written, registry);
      if (!dependency) missing.push(oneLine(written, 80));
      else if (!queue.has(dependency.path)) queue.set(dependency.path, { entity: dependency, neededBy: entity });
    }
    const parts = [
      instructionsFor(alias, document, reader.audience),
      page,
      missing.length > 0 &&
        `Dependencies of ${alias} that are missing or ambiguous, and so not here: ${listSome(missing, 10)}.`,
      entity === active && agentNote(entity, registry, reader),
    ];
    bundle.parts.push(...parts.filter((part) => typeof part === "string"));
  }
  return bundle;
}

function missOf(name: string, { kind, suggestions }: Unresolved, registry: Registry): Miss {
  const skipped = kind === "unknown" && registry.skipped().find(({ path }) => isPageOf(lastPart(name), path));
  if (skipped) return notLoaded(`~${name}`, skipped);
  const qualified = typeNamed(name.split(":").at(-2) ?? "") !== undefined;
  return {
    message: kind === "ambiguous" ? `~${name} is ambiguous` : `there is no shortcut ~${name}`,
    hint: suggestions.length > 0 ? `did you mean ${listSome(suggestions, 8)}?` : "hekate shortcuts lists them",
    doubtful: suggestions.length === 0 && !qualified,
  };
}

const isPageOf = (name: string, path: string) => MARKDOWN.test(path) && idOf(basename(namingPath(path))) === name;

function notLoaded(alias: string, { path, reason }: Skipped): Miss {
  return { message: `${alias} was not loaded: ${reason}`, hint: `see ${path}`, doubtful: false };
}

function contentOf(document: Document, audience: Audience): string {
  const { description, when } = document.traits;
  const about = [description, when && `Use it when: ${when}`];
  const outlined = isOutlined(document, audience) && sectionsOf(document);
  const text = outlined ? [outlined.lead, `Outline:\n${outlineOf(outlined.sections)}`] : [document.body.trim()];
  return [...about, ...text].filter(Boolean).join("\n\n");
}

function sectionOf(alias: string, document: Document, wanted: string): string | Miss {
  const { sections } = sectionsOf(document);
  const ids = sections.map(({ id }) => id);
  const known = ids.length > 0 ? `its sections are ${listSome(ids, 20)}` : "it has no headings";
  return (
    sections.find(({ id }) => id === sectionId(wanted))?.text ?? {
      message: `${alias} has no section ${wanted}`,
      hint: didYouMean(wanted, ids) ?? known,
      doubtful: false,
    }
  );
}

function inShortcutTag({ entity, section, neededBy }: Item, content: string, registry: Registry): string {
  const attributes = Object.entries({
    name: registry.aliasesOf(entity).short,
    type: entity.type,
    path: entity.path,
    section,
    "needed-by": neededBy && registry.aliasesOf(neededBy).short,
    archived: entity.archived && "true",
  }).flatMap(([name, value]) => (value ? `${name}=${JSON.stringify(value)}` : []));
  return `<shortcut ${attributes.join(" ")}>\n${content}\n</shortcut>`;
}

const MAX_SCOPED = 20;

/** Says that an agent is the active one, and shows the entities that are scoped to it. */
export function agentNote(agent: Entity, registry: Registry, { audience, mode }: Reader): string {
  const alias = registry.aliasesOf(agent).short;
  const candidates = new Set([agent.id, agent.stem].flatMap(registry.endingIn));
  const scoped = select([...candidates], { mode, agent }).filter((entity) => isScopedTo(entity, agent));
  const more = scoped.length - MAX_SCOPED;
  return [
    audience === "planner"
      ? `${alias} is an agent that can do tasks; you remain the planner.`
      : `${alias} is now the active agent: work as its definition says.`,
    scoped.length > 0 && "These are scoped to it; load one with `hekate shortcuts '~name'`:",
    ...scoped.slice(0, MAX_SCOPED).map((entity) => listLine(entity, registry)),
    more > 0 && `- and ${more} more: hekate shortcuts --mode ${mode} --agent ${alias.slice(1)}`,
  ]
    .filter(Boolean)
    .join("\n");
}
