// Finds a repository's projects, and guesses how each is set up and checked. Pure.

import { basename } from "node:path";
import { foldersOf } from "../../system/files.ts";
import { once } from "../../system/once.ts";
import { shellQuote } from "../../system/text.ts";
import type { CiCommand } from "./ci.ts";
import { ciCommands, isCiFile } from "./ci.ts";
import { TOOLCHAINS } from "./languages.ts";
import { basicMakeTarget, ownTargets, TASK_FILES } from "./task-runners.ts";
import type { Commands, Folder, Step, Toolchain } from "./types.ts";
import { lints, tests } from "./types.ts";
import { isUnfitForCheck } from "./unsafe.ts";

/** All of a commit's paths, and the text of those that `isWorthReading` chose. */
export type Listing = { paths: string[]; texts: Map<string, string> };

const DEEPEST = 3;
const MOST_PROJECTS = 24;

/** Projects in these folders are not the repository's product. */
const ASIDE =
  /(?:^|\/)(?:\.[^/]+|_*(?:examples?|samples?|demos?|fixtures?|testdata|(?:\w+-)?test(?:s|ing)?|e2e|tutorials?|support|templates?|bench\w*|docs?|website|site|playgrounds?|fuzz|vendor|third[_-]?party|external|node_modules|scripts|tools|requirements)_*)\//i;

const PRE_COMMIT = ".pre-commit-config.yaml";
const READ = new Set([PRE_COMMIT, ...TOOLCHAINS.flatMap(({ reads = [] }) => reads), ...TASK_FILES]);

export const isWorthReading = (path: string) =>
  isCiFile(path) || (READ.has(basename(path)) && path.split("/").length <= DEEPEST + 1);

/** A step that is `optional` is dropped if it is red on the base, and then its `fallback` steps take its place. */
export type Guess = {
  run: string;
  kind: Step["kind"];
  paths: string[];
  optional: boolean;
  fallback: Guess[];
  /** The set-up command without which it cannot run. */
  needs?: string | undefined;
};

export type SetupGuess = { run: string; optional: boolean; fallback?: string | undefined };

export type Project = {
  folder: string;
  toolchain: Toolchain;
  setup: SetupGuess | undefined;
  steps: Guess[];
  lock: Commands["lock"];
};

function matcher(pattern: string): (path: string) => boolean {
  const glob = new Bun.Glob(pattern);
  return (path) => glob.match(path);
}

function folderAt({ paths, texts }: Listing, ci: CiCommand[], path: string): Folder {
  const inside = once(() => paths.filter((each) => each.startsWith(path)).map((each) => each.slice(path.length)));
  return {
    path,
    find: (pattern) => inside().find(matcher(pattern)),
    findAll: (pattern) => inside().filter(matcher(pattern)),
    text: (name) => texts.get(path + name) ?? "",
    ci: ci.filter(({ folder }) => folder === path).map(({ line }) => line),
    ciMentions: (words) =>
      [...texts].some(([file, text]) => (isCiFile(file) || file === PRE_COMMIT) && text.includes(words)),
  };
}

const within = (folder: string, command: string) =>
  folder ? `(cd ${shellQuote(folder.slice(0, -1))} && ${command})` : command;

function guessIn(folder: string, { run, kind }: Step, more: Partial<Guess> = {}): Guess {
  return {
    run: within(folder, run),
    kind,
    paths: folder ? [`${folder}**`] : [],
    optional: true,
    fallback: [],
    ...more,
  };
}

/** A linter that CI runs is taken with CI's flags, in place of the usual form. */
function withLintersOfCi({ linters }: Toolchain, { ci }: Folder, steps: Step[]): Step[] {
  const programOf = (line: string) => (/rubocop|standardrb|phpstan/.exec(line) ?? /^\S+ \S+/.exec(line))?.[0] ?? line;
  const fit = ci.filter((line) => linters?.test(line) && !isUnfitForCheck(line));
  const firsts = [...Map.groupBy(fit, programOf).values()].map(([first]) => first);
  const usual = steps.filter(
    ({ run, kind }) => kind === "test" || !fit.some((line) => programOf(line) === programOf(run)),
  );
  return [...lints(...firsts), ...usual];
}

function projectIn(folder: Folder, toolchain: Toolchain): Project {
  const { path } = folder;
  const { setup, steps, lock, basic: usual = {} } = toolchain.commands(folder);
  const basic = path === "" ? usual : {};
  const needs = setup && within(path, setup);
  const fallback = tests(basic.test).map((step) => guessIn("", step, { optional: false }));
  const guesses = withLintersOfCi(toolchain, folder, steps).map((step) => {
    const optional = step.run !== basic.test;
    return guessIn(path, step, { optional, needs, fallback: optional && step.kind === "test" ? fallback : [] });
  });
  return {
    folder: path,
    toolchain,
    setup: needs ? { run: needs, optional: setup !== basic.setup, fallback: basic.setup } : undefined,
    steps: guesses,
    lock: lock && { path: path + lock.path, run: within(path, lock.run) },
  };
}

/** Outermost first. A folder that its parent's commands take in is no project of its own. */
function findProjects(listing: Listing, ci: CiCommand[]): Project[] {
  const shallow = listing.paths.filter((path) => path.split("/").length <= DEEPEST + 1 && !ASIDE.test(path));
  const projects = TOOLCHAINS.flatMap((toolchain) => {
    const marker = new Bun.Glob(toolchain.markers);
    const places = shallow.filter((path) => marker.match(basename(path))).map((path) => foldersOf(path).at(-1) ?? "");
    const found: Folder[] = [];
    for (const path of [...new Set(places)].sort()) {
      const folder = { ...folderAt(listing, ci, path), parent: found.findLast((other) => path.startsWith(other.path)) };
      if (!folder.parent || !toolchain.isCoveredByParent?.(folder, folder.parent)) found.push(folder);
    }
    return found.map((folder) => projectIn(folder, toolchain));
  });
  return projects.sort((a, b) => foldersOf(a.folder).length - foldersOf(b.folder).length);
}

/** The project's own targets take the place of the usual steps of each toolchain that they drive. */
function withOwnTargets(top: Folder, projects: Project[], usual: Guess[]): Guess[] {
  let steps = usual;
  const hasBasicTest = usual.some((step) => [step, ...step.fallback].some(({ optional }) => !optional));
  const make = hasBasicTest ? undefined : basicMakeTarget(top);
  for (const { text, ...target } of ownTargets(top)) {
    const isDriven = ({ folder, toolchain }: Project) =>
      folder === "" && (toolchain.tools.test(text) || projects.length === 1);
    const replaced = projects
      .filter(isDriven)
      .flatMap((project) => project.steps.filter((step) => step.kind === target.kind && steps.includes(step)));
    const optional = target.run !== make;
    // A lint target may cover only some of the linters, so it replaces only those that it names.
    const gone = replaced.filter(
      ({ run, kind }) => kind === "test" || text.includes(/\S+(?= check| run|$| \.| -)/.exec(run)?.[0] ?? run),
    );
    steps = [
      ...steps.filter((step) => !gone.includes(step)),
      guessIn("", target, { optional, fallback: optional ? gone : [] }),
    ];
  }
  if (
    make &&
    !steps.some(({ run, kind }) => kind === "test" && run === make) &&
    !usual.some(({ kind }) => kind === "test")
  )
    steps = [...steps, guessIn("", { run: make, kind: "test" }, { optional: false })];
  return steps;
}

export function detectProjects(listing: Listing) {
  const ci = ciCommands([...listing.texts].filter(([path]) => isCiFile(path)));
  const all = findProjects(listing, ci);
  const projects = all.slice(0, MOST_PROJECTS);
  const steps = withOwnTargets(
    folderAt(listing, ci, ""),
    projects,
    projects.flatMap((project) => project.steps),
  );
  // The quick steps come first, since a check ends at its first red one.
  return { all, projects, steps: steps.toSorted((a, b) => Number(a.kind === "test") - Number(b.kind === "test")) };
}
