import { basename, dirname, relative } from "node:path";
import * as v from "valibot";
import { readText } from "../config/read-text.ts";
import { messageOf } from "../system/errors.ts";
import { digest } from "../system/ids.ts";
import { oneLine } from "../system/text.ts";
import { type Page, readFrontmatter } from "./frontmatter/read.ts";
import { LAYERS, MODES } from "./modes.ts";
import type { Skipped, Source } from "./sources.ts";

/** What the registry keeps of a file: enough to name, filter and list it. The rest is read when it is loaded. */
export type Entity = {
  path: string;
  /** Its name, as it is typed. */
  id: string;
  /** Its file's name (a skill's folder's), as it is typed. */
  stem: string;
  /** The folders between its source and it, as in Claude Code's `/git:commit`. */
  group: string;
  type: string;
  layer: string;
  domains: string[];
  /** The agents that it is for; none means all. */
  scope: string[];
  archived: boolean;
  origin: Source["origin"];
  rank: number;
  summary: string;
  /** No other entity's name ends as this one's does. The catalog notes it, to spare a search for each alias. */
  unique?: boolean;
};

/** `commit` of `git:commit`. */
export const lastPart = (name: string) => name.slice(name.lastIndexOf(":") + 1);

const text = v.fallback(v.string(), "");
const flag = v.fallback(v.optional(v.boolean()), undefined);
const names = v.pipe(v.optional(v.unknown(), []), v.transform(namesIn));

/** A field of an unexpected shape counts as absent, so that the file still loads. */
const traitsSchema = v.object({
  name: text,
  description: text,
  when: text,
  when_to_use: text,
  type: text,
  layer: text,
  domain: names,
  agent_scope: names,
  archived: flag,
  dependencies: names,
  interactive: flag,
  reasoning: text,
  cognitive_mode: names,
  progressive: flag,
});
export type Document = Page & { traits: v.InferOutput<typeof traitsSchema> };

/** The texts in a value, be it one text, a list, or a table of lists such as `tasks: [a, b]`. */
function namesIn(value: unknown): string[] {
  if (typeof value === "object" && value !== null) return Object.values(value).flatMap(namesIn);
  return typeof value === "string" && !/^(none|)$/i.test(value) ? [value] : [];
}

export function readDocument(path: string): Document | Skipped {
  try {
    const page = readFrontmatter(readText(path));
    if ("fault" in page) return { path, reason: page.fault };
    const traits = v.parse(traitsSchema, page.fields);
    if (!traits.description) return { path, reason: "its frontmatter has no description" };
    return { ...page, traits: { ...traits, when: traits.when || traits.when_to_use } };
  } catch (error) {
    return { path, reason: messageOf(error) };
  }
}

const MAX_NAME = 200;

/** A name as it is typed after the tilde: `Code Reviewer` is `code-reviewer`. */
export function idOf(name: string): string {
  const words = name.slice(0, MAX_NAME).normalize().toLowerCase().replaceAll("+", "p");
  return words.replace(/[^\p{L}\p{M}\p{N}_.:]+/gu, "-").replace(/^[-_.:]+|[-_.:]+$/g, "");
}

const SYNONYMS = new Map([
  ["command", "task"],
  ["subagent", "agent"],
  ["doc", "documentation"],
]);

/** The type that a word such as `Rules`, `commands` or `mental_models` stands for. */
export function typeNamed(word: string): string | undefined {
  const singular = word.toLowerCase().replace(/[_ ]/g, "-").replace(/s$/, "");
  return MODES.plan.includes(singular) ? singular : SYNONYMS.get(singular);
}

const isSkill = (path: string) => basename(path).toLowerCase() === "skill.md";

/** The path that a file is named after: a skill's folder, or else its own without the ending. */
export const namingPath = (path: string) => (isSkill(path) ? dirname(path) : path.replace(/\.\w+$/, ""));

export function readEntity(path: string, source: Source): Entity | Skipped {
  const document = readDocument(path);
  if ("reason" in document) return document;
  const { traits } = document;
  const place = namingPath(path);
  const folders = relative(source.folder, place).split("/").slice(0, -1).map(idOf).filter(Boolean);
  const nearestFirst = [idOf(basename(source.folder)), ...folders].reverse();
  const stem = idOf(basename(place)) || digest(path).slice(-6);
  const domains = traits.domain.flatMap((list) => list.split(",")).map(idOf);
  const scope = traits.agent_scope.map((agent) => idOf(agent).replace(/^agent:/, ""));
  const layer = [idOf(traits.layer).replace("_", "-"), ...nearestFirst].find((word) => LAYERS.includes(word));
  return {
    path,
    id: idOf(traits.name) || stem,
    stem,
    group: folders.join(":"),
    // In Claude Code's folders, other tools use `type` for words of their own, such as `coordinator`.
    type:
      typeNamed(traits.type) ??
      source.type ??
      (idOf(traits.type) || (isSkill(path) ? "skill" : (nearestFirst.map(typeNamed).find(Boolean) ?? "documentation"))),
    layer: layer ?? (source.origin === "user" && domains.length === 0 ? "system" : "domain"),
    domains,
    scope: scope.some((agent) => ["", "all", "any"].includes(agent)) ? [] : scope,
    archived: traits.archived ?? folders.some((folder) => /^archived?$/.test(folder)),
    origin: source.origin,
    rank: source.rank,
    summary: oneLine(traits.description, 160) + (traits.when && ` When: ${oneLine(traits.when, 120)}`),
  };
}
