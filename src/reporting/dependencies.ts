// The names of the packages that a manifest asks for.

import { basename } from "node:path";
import { parse as parseToml } from "smol-toml";
import { MANIFESTS } from "../config/generated-paths.ts";

const isTable = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const requirementName = (line: string) => /^\s*([A-Za-z0-9][\w.-]*)/.exec(line)?.[1] ?? [];

const DEPENDENCY_KEY = /^(require(-dev)?|(dev-)?packages|dependency-groups|(\w+-?)?dependencies)$/i;

/** The value of a dependencies key is a table of packages, a list of requirements, or a table of such lists. */
function namesIn(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => (typeof item === "string" ? requirementName(item) : []));
  if (!isTable(value)) return [];
  return Object.entries(value).flatMap(([name, inner]) => (Array.isArray(inner) ? namesIn(inner) : [name]));
}

function namesUnder(document: unknown): string[] {
  if (!isTable(document)) return [];
  return Object.entries(document).flatMap(([key, value]) =>
    DEPENDENCY_KEY.test(key) ? namesIn(value) : namesUnder(value),
  );
}

const matches = (pattern: RegExp) => (text: string) => [...text.matchAll(pattern)].flatMap(([, name]) => name ?? []);

const READERS: [RegExp, (text: string) => string[]][] = [
  [/^(package|composer)\.json$/, (text) => namesUnder(JSON.parse(text))],
  [/^(Cargo\.toml|pyproject\.toml|Pipfile)$/, (text) => namesUnder(parseToml(text))],
  [/^requirements.*\.txt$/, (text) => text.split("\n").flatMap(requirementName)],
  [/^go\.mod$/, matches(/^(?:require)?[ \t]+(\S+\.\S+) v\S+[ \t]*$/gm)],
  [/^Gemfile$/, matches(/^\s*gem\s+["']([^"']+)/gm)],
];

/** Lock files do not count, since they only repeat their manifests. */
export function isManifest(path: string): boolean {
  const name = basename(path);
  return !/lock|shrinkwrap|\.sum$/.test(name) && MANIFESTS.some((pattern) => new Bun.Glob(pattern).match(name));
}

/** Undefined when the manifest cannot be read here, and a person has to look. */
export function addedDependencies(path: string, before: string | undefined, after: string): string[] | undefined {
  const read = READERS.find(([name]) => name.test(basename(path)))?.[1];
  if (!read) return undefined;
  try {
    const known = new Set(before === undefined ? [] : read(before));
    return [...new Set(read(after))].filter((name) => !known.has(name));
  } catch {
    return undefined;
  }
}
