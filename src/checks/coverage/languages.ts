// How to break a source file so that a test which loads it fails. Where the language allows, the broken file is still
// valid, so that a build or a linter inside a test step does not notice.

import { basename } from "node:path";
import { foldersOf } from "../../system/files.ts";

const WHY = "Hekate broke this file to see whether a test loads it";

/** After a `#!` line, and after any lines that `preamble` matches. */
const atStart =
  (line: string, preamble = /(?:)/) =>
  (text: string) =>
    text.replace(new RegExp(`^\uFEFF?(?:#!.*\\n)?${preamble.source}`), (head) => `${head}${line}\n`);
const atEnd = (line: string) => (text: string) => `${text}\n${line}\n`;

/** These run no code when a file is loaded, so all that can be shown is that the test step compiles it. */
const uncompilable = atEnd(`#error ${WHY}`);

export type Language = { name: string; files: RegExp; manifests: RegExp; broken(text: string): string };

const LANGUAGES: Language[] = [
  {
    name: "JavaScript and TypeScript",
    files: /(?<!\.d)\.[cm]?[jt]sx?$/,
    manifests: /^(?:package\.json|deno\.jsonc?)$/,
    broken: atStart(`if (Date.now() > 0) throw new Error("${WHY}");`),
  },
  {
    name: "Python",
    files: /\.py$/,
    manifests: /^(?:pyproject\.toml|setup\.py)$/,
    broken: atStart(`raise RuntimeError("${WHY}")`, /(?:[\s\S]*(?:^|\n)from __future__ .*\n)?/),
  },
  {
    name: "Go",
    files: /\.go$/,
    manifests: /^go\.mod$/,
    broken: atEnd(`func init() { panic("${WHY}") }`),
  },
  { name: "Ruby", files: /\.rb$/, manifests: /^Gemfile$/, broken: atStart(`raise "${WHY}"`) },
  { name: "shell", files: /\.(?:ba)?sh$/, manifests: /^$/, broken: atStart(`echo "${WHY}" >&2; exit 1`) },
  { name: "PHP", files: /\.php$/, manifests: /^composer\.json$/, broken: () => `<?php throw new Error("${WHY}");\n` },
  { name: "Elixir", files: /\.ex$/, manifests: /^mix\.exs$/, broken: atEnd(`raise "${WHY}"`) },
  { name: "Rust", files: /\.rs$/, manifests: /^Cargo\.toml$/, broken: uncompilable },
  {
    name: "JVM",
    files: /\.(?:java|kt|scala|groovy)$/,
    manifests: /^(?:pom\.xml|build\.gradle(?:\.kts)?|build\.sbt)$/,
    broken: uncompilable,
  },
  { name: ".NET", files: /\.(?:cs|fs)$/, manifests: /\.[cf]sproj$/, broken: uncompilable },
  { name: "C and C++", files: /\.(?:c|cc|cpp|cxx|h|hpp)$/, manifests: /^$/, broken: uncompilable },
  { name: "Swift", files: /\.swift$/, manifests: /^Package\.swift$/, broken: uncompilable },
  { name: "Dart", files: /\.dart$/, manifests: /^pubspec\.yaml$/, broken: uncompilable },
  {
    name: "Vue and Svelte",
    files: /\.(?:vue|svelte)$/,
    manifests: /^package\.json$/,
    broken: () => `<script>throw ${WHY}\n`,
  },
];

/** A test would notice its own file being broken, and a tool its own settings, which proves nothing about the product. */
const NOT_PRODUCT =
  /(?:^|\/)(?:tests?|specs?|__tests__|__mocks__|e2e|testdata|fixtures)\/|(?:^|\/)(?:test[_.-][^/]*|tests?\.\w+|check\.\w+|conftest\.py|setup\.py|build\.rs|\.[^/]+)$|[._-](?:tests?|spec|config|cy)\.\w+$|[a-z\d](?:Tests?|Spec|IT)\.\w+$/;

/** The changed source files of one language in one project. */
export type Group = { language: Language; project: string; files: string[] };

/** `all` lists every path of the tree. The largest group comes first. */
export function groupsOf(changed: string[], all: string[]): Group[] {
  const groups = LANGUAGES.flatMap((language) => {
    const files = changed.filter((path) => language.files.test(path) && !NOT_PRODUCT.test(path));
    if (files.length === 0) return [];
    const roots = new Set(
      all.filter((path) => language.manifests.test(basename(path))).map((path) => foldersOf(path).at(-1)),
    );
    const byProject = Map.groupBy(files, (path) => foldersOf(path).findLast((folder) => roots.has(folder)) ?? "");
    return [...byProject].map(([project, own]) => ({ language, project, files: own }));
  });
  return groups.sort((a, b) => b.files.length - a.files.length);
}
