// Node projects: the package manager follows from the lock file, and the steps from the scripts of package.json.
import * as v from "valibot";
import { parseJson } from "../../system/files.ts";
import type { Commands, Folder, Toolchain } from "./types.ts";
import { lints, tests } from "./types.ts";
import { isUnfitForCheck } from "./unsafe.ts";

/** Each package manager's lock files, and the flags with which `install` updates them. */
const MANAGERS = [
  { tool: "pnpm", locks: ["pnpm-lock.yaml"], relock: "--lockfile-only --no-frozen-lockfile" },
  { tool: "yarn", locks: ["yarn.lock"], relock: "--no-immutable" },
  { tool: "bun", locks: ["bun.lock", "bun.lockb"], relock: "--lockfile-only" },
  { tool: "npm", locks: ["package-lock.json", "npm-shrinkwrap.json"], relock: "--package-lock-only" },
];

/** For each purpose, the names that its script goes by, best first. */
const LINTS = [
  ["lint:check", "lint:ci", "lint"],
  ["format:check", "fmt:check", "format-check", "check-format", "prettier:check", "check:format"],
  ["typecheck", "type-check", "check-types", "check:types", "types:check", "lint:types", "test:types", "tsc", "check"],
];
const UNIT_TESTS = ["test:unit", "test-unit", "unit", "test:run", "test:ci"];

const LINT_NAME = /lint|format|fmt|prettier|type|tsc|check(?!.*coverage)|knip|flow|spell/i;
const TEST_NAME = /test|unit|spec|coverage|^ci$/i;
const NEEDS_MORE = /e2e|browser|integration|smoke|bench|perf|visual|size|release/i;

/** A workspace's script that runs its members' scripts of the same name. */
const HANDS_ON = /--filter|--workspaces?\b| -ws?\b| -r\b|--recursive|\b(?:turbo|lerna|nx|workspaces?) /;

const manifestSchema = v.fallback(
  v.object({
    scripts: v.fallback(v.record(v.string(), v.string()), {}),
    workspaces: v.optional(v.unknown()),
    main: v.optional(v.unknown()),
    exports: v.optional(v.unknown()),
    bin: v.optional(v.unknown()),
  }),
  { scripts: {} },
);

const readManifest = (text: string) => v.parse(manifestSchema, parseJson(text));
const manifestOf = (folder: Folder) => readManifest(folder.text("package.json"));
function isWorkspace(folder: Folder): boolean {
  const { workspaces, scripts } = manifestOf(folder);
  return Boolean(workspaces || folder.find("pnpm-workspace.yaml") || scripts.test?.includes(" run --filter "));
}
const hasOwnLock = (folder: Folder) => MANAGERS.some(({ locks }) => locks.some((lock) => folder.find(lock)));
const workspaceOf = (folder: Folder) =>
  folder.parent && isWorkspace(folder.parent) && !hasOwnLock(folder) ? folder.parent : undefined;

function scriptsOf(folder: Folder) {
  const scripts = new Map(Object.entries(manifestOf(folder).scripts));
  /** The script, and all that it calls. */
  function reachedFrom(name: string): Set<string> {
    const reached = new Set([name]);
    for (const each of reached) {
      const calls =
        scripts.get(each)?.match(/(?<=\b(?:npm|pnpm|yarn|bun run|run-[sp]|npm-run-all2?|node --run)[ :])[^&|;]*/g) ??
        [];
      const words = calls.flatMap((call) => call.split(/[\s"']+/)).filter(Boolean);
      for (const other of scripts.keys())
        if ([`pre${each}`, `post${each}`].includes(other) || words.some((word) => new Bun.Glob(word).match(other)))
          reached.add(other);
    }
    return reached;
  }
  const members = isWorkspace(folder)
    ? folder.findAll("*/{,*/}package.json").filter((path) => !/example|playground|docs|e2e/.test(path))
    : [];
  function textOf(name: string): string {
    const own = [...reachedFrom(name)].map((each) => scripts.get(each)).join("\n");
    const ofMembers = HANDS_ON.test(own) ? members.map((path) => readManifest(folder.text(path)).scripts[name]) : [];
    return [own, ...ofMembers].join("\n");
  }
  const has = (name: string) => scripts.has(name) && !scripts.get(name)?.includes("no test specified");
  return {
    names: [...scripts.keys()],
    has,
    reachedFrom,
    textOf,
    isFit: (name: string) => has(name) && !isUnfitForCheck(textOf(name)),
  };
}
type Scripts = ReturnType<typeof scriptsOf>;

function testScript({ names, textOf, isFit }: Scripts): string | undefined {
  const unit = UNIT_TESTS.find(isFit);
  // Where one runner serves several projects, the bare `test` takes in those that need a browser.
  const takesInMore =
    unit &&
    /--project/.test(textOf(unit)) &&
    !/--project/.test(textOf("test")) &&
    names.some((name) => NEEDS_MORE.test(name));
  return isFit("test") && !takesInMore ? "test" : unit;
}

function managerOf(folder: Folder) {
  const root = workspaceOf(folder) ?? folder;
  for (const { tool, locks, relock } of MANAGERS) {
    const path = locks.find((lock) => root.find(lock));
    const setup = tool === "npm" ? "npm ci" : `${tool} install --frozen-lockfile`;
    if (path) return { tool, setup, lock: { path, run: `${tool} install ${relock}` } };
  }
  return { tool: "npm", setup: "npm install --no-package-lock", lock: undefined };
}

/** Whether the package's entry points are in a folder that git does not have, or CI builds before it tests. */
function testsNeedBuild(folder: Folder, inCi: string[]): boolean {
  const { main, exports, bin } = manifestOf(folder);
  const output = /"(?:\.\/)?(dist|build|lib|out)\//.exec(JSON.stringify([main, exports, bin]))?.[1];
  const builtFirst = inCi.includes("build") && inCi.slice(inCi.indexOf("build")).some((name) => TEST_NAME.test(name));
  return builtFirst || (output !== undefined && !folder.find(`${output}/**`));
}

function commands(folder: Folder): Commands {
  const { tool, setup, lock } = managerOf(folder);
  const scripts = scriptsOf(folder);
  // `bun test` would run Bun's own runner and not the script.
  const run = (name: string) => (name === "test" && tool !== "bun" ? `${tool} test` : `${tool} run ${name}`);
  const inCi = folder.ci.flatMap(
    (line) => /^(?:npm|pnpm|yarn|bun|nr|node --run) (?:run(?:-script)? )?([\w:.-]+)/.exec(line)?.[1] ?? [],
  );
  const fromCi = (kind: RegExp) =>
    inCi.filter((name) => kind.test(name) && !NEEDS_MORE.test(name) && scripts.isFit(name));

  const test = testScript(scripts) ?? fromCi(TEST_NAME).find((name) => !LINT_NAME.test(name));
  const inTest = test ? scripts.reachedFrom(test) : new Set();
  const wanted = [...new Set([...LINTS.flatMap((names) => names.find(scripts.isFit) ?? []), ...fromCi(LINT_NAME)])];
  const isRunByAnother = (name: string) =>
    inTest.has(name) || wanted.some((other) => other !== name && scripts.reachedFrom(other).has(name));
  const canBuild = scripts.isFit("build") && !isRunByAnother("build");
  const buildFirst = test && canBuild && testsNeedBuild(folder, inCi);
  const isMember = workspaceOf(folder) !== undefined;
  return {
    setup: isMember ? undefined : setup,
    steps: [
      ...lints(...wanted.filter((name) => !isRunByAnother(name)).map(run)),
      ...lints(canBuild && !buildFirst && (!test || inCi.includes("build")) && run("build")),
      ...tests(test && (buildFirst ? `${run("build")} && ${run(test)}` : run(test))),
    ],
    basic: { setup, test: scripts.has("test") ? run("test") : undefined },
    lock: isMember ? undefined : lock,
  };
}

export const NODE: Toolchain = {
  name: "Node",
  markers: "package.json",
  reads: ["package.json"],
  tools: /\b(?:npm|pnpm|yarn|bun|node|npx|jest|vitest)\b/,
  linters:
    /^(?:npx|pnpm(?: exec)?|yarn|bunx) (?:tsc|eslint|biome (?:ci|check|lint)|prettier (?:.* )?(?:--check|-c)|oxlint)\b/,
  isCoveredByParent: (folder, parent) => workspaceOf(folder) === parent && testScript(scriptsOf(parent)) !== undefined,
  commands,
};
