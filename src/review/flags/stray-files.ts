// Finds new files that are a by-product of the work, and not part of it.

import { basename, dirname, extname } from "node:path";
import { matchesAny } from "../../checks/paths.ts";
import type { Recipe } from "../../config/recipe.ts";
import type { ChangedFile, FileEntry } from "../../git/changed-files.ts";
import { filesAt } from "../../git/repository.ts";
import { foldersOf } from "../../system/files.ts";
import { count } from "../../system/text.ts";
import { isNamedBy } from "./explanations.ts";
import type { Flag, Inspection } from "./types.ts";

const MEGABYTE = 1024 * 1024;
const LARGE = 5 * MEGABYTE;

export const hasBecomeLarge = ({ size, sizeBefore }: FileEntry) => size > LARGE && size > 2 * sizeBefore;

const DEPENDENCIES =
  /^(?:node_modules|bower_components|\.pnpm-store|\.?venv|site-packages|__pypackages__|Pods|\.bundle|\.terraform)$/;
/** These mark a folder of dependencies, whatever its name. */
const INSTALLED = /^(.+\/)pyvenv\.cfg$|^((?:.+\/)?vendor\/)(?:modules\.txt|autoload\.php|bundle\/.*)$/;
const OUTPUT =
  /^(?:__pycache__|htmlcov|test-results|playwright-report|CMakeFiles|.+\.egg-info|\.(?:next|nuxt|svelte-kit|turbo|gradle|tox|nyc_output|dart_tool|build|(?:\w+[_-])?cache))$/;
/** Deeper in a project, these are also ordinary names for source. */
const OUTPUT_AT_TOP = /^(?:dist|_?build|out|target|obj|coverage)$/;
const BUILT = /\.(?:[cm]?js|css|map|html|d\.ts|json|txt|info|xml|py|class|jar|whl|gz|tgz|zip|o|a|so|dll|exe|bin|wasm)$/;
const MANIFEST = /^(?:package\.json|Cargo\.toml|go\.mod|pyproject\.toml|pom\.xml|build\.gradle.*|mix\.exs|.+\.csproj)$/;
const FIXTURES =
  /(?:^|\/)(?:_*(?:test[_-]?)?fixtures?_*|test[_-]?data|_*snapshots_*|golden|tests?\/(?:data|resources))\//;

const BY_EXTENSION: [what: string, name: RegExp][] = [
  ["a log", /\.log(?:\.\d+|\.txt)?$|^nohup\.out$|\.(?:pid|cpuprofile|heapsnapshot|stackdump)$/],
  ["a backup", /\.(?:bak\d*|backup|bkp|orig|rej|old|save|sw[op])$|\.\w+(?:~|-e)$/],
  ["a scratch file", /\.te?mp$|^(?:\.DS_Store|Thumbs\.db)$/],
  [
    "build output",
    /\.(?:py[co]|o|class|tsbuildinfo|profraw|[cm]?js\.map)$|^(?:\.coverage|\.eslintcache|lcov\.info|cover(?:age)?\.(?:out|xml))$/,
  ],
];

const COPY = /(?:[._ -](?:bak|backup|old|orig|original|copy|new|fixed)(?: ?\d+)?)(?=\.\w+$)/i;
const SCRATCH =
  /^[._]*(?:debug|dbg|scratch|te?mp|repro|reproduce|untitled)\d*(?:[._-]|$)|[_-](?:debug|scratch|te?mp)\.\w+$/i;
const SCRATCH_AT_TOP =
  /^(?:try|quick|manual|poc|playground|experiment|(?:test|verify|check)[_-](?:fix|it|manual|quick|changes?))\w*(?:-\w+)*\.(?:[cm]?[jt]s|py|sh|rb)$/;
const CAPTURED = /^(?:[\w-]+[_-])?(?:out|output|results?|stdout|stderr|errors?)\.txt$|\.(?:out|patch|diff)$/;
const WORK_NOTES =
  /^(?:[A-Z\d]+[_-])*(?:SUMMARY|NOTES|PLAN|REPORT|PROGRESS|IMPLEMENTATION|FINDINGS|ANALYSIS|HANDOFF|COMPLETED?|MADE|FIX(?:ES)?)(?:[_-][A-Z\d]+)*\.(?:md|txt)$/;

const LOCK_FILES = [
  ["package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock", "bun.lockb"],
  ["uv.lock", "poetry.lock", "Pipfile.lock", "pdm.lock"],
];

/** `entries` lists the whole change, also where the inspection's `files` leave something out. */
export async function flagStrayFiles({ generated }: Recipe, inspection: Inspection, entries: FileEntry[]) {
  const { repository, change, wish } = inspection;
  const isGenerated = (path: string) => generated.some(({ paths }) => matchesAny(paths, path));
  const flag = (kind: Flag["kind"], path: string, reason: string): Flag => {
    const isNamed = wish.files.includes(path) || isNamedBy(wish, basename(path));
    return { kind, path, reason, evidence: path, explanation: isNamed ? "the task names it" : undefined };
  };
  const large = entries
    .filter((entry) => hasBecomeLarge(entry) && !isGenerated(entry.path))
    .map(({ path, size }) => flag("bulk", path, `adds a very large file, ${path} (${Math.round(size / MEGABYTE)} MB)`));

  const added = entries
    .filter(({ path, status }) => status === "added" && !isGenerated(path) && !FIXTURES.test(path))
    .map(({ path }) => path);
  if (added.length === 0) return large;
  const tree = await filesAt(repository.repo, change.tree);
  const old = new Set(tree).difference(new Set(added));
  const folders = strayFolders(added, tree, old);
  const isLoose = (path: string) => !folders.some(({ folder }) => path.startsWith(folder));
  const surroundings = { tree: new Set(tree), old, files: inspection.files };
  return [
    ...folders.map(({ folder, what }) => {
      const files = count(added.filter((path) => path.startsWith(folder)).length, "file");
      // A task that mentions "the build" or "node_modules" is seldom asking for them to be committed.
      const explanation = wish.files.some((path) => path.startsWith(folder)) ? "the task lists it" : undefined;
      return { ...flag("bulk", folder, `adds ${what}, ${folder} (${files})`), explanation };
    }),
    ...large.filter(({ path }) => isLoose(path)),
    ...added.filter(isLoose).flatMap((path) => {
      const what = wish.files.includes(path) ? undefined : strayKindOf(path, surroundings);
      return what ? flag("stray", path, `adds ${what}, ${path}`) : [];
    }),
  ];
}

/** A folder in which the repository already tracks files is its own choice. */
function strayFolders(added: string[], tree: string[], old: Set<string>) {
  const tracked = new Set([...old].flatMap(foldersOf));
  const tops = new Set([
    "",
    ...tree.filter((path) => MANIFEST.test(basename(path))).map((path) => foldersOf(path).at(-1)),
  ]);
  const installed = new Set(added.flatMap((path) => INSTALLED.exec(path)?.slice(1) ?? []));
  const byFolder = Map.groupBy(added, (path) => foldersOf(path).find((folder) => OUTPUT_AT_TOP.test(basename(folder))));
  // `build/` may also hold a few files that a build reads, such as a Dockerfile or an icon.
  const looksBuilt = (folder: string) => byFolder.get(folder)?.some((path, index) => index >= 5 || BUILT.test(path));
  const kindOf = (folder: string) => {
    const name = basename(folder);
    if (tracked.has(folder)) return undefined;
    if (DEPENDENCIES.test(name) || installed.has(folder)) return "a folder of dependencies";
    const isAtTop = tops.has(foldersOf(folder).at(-2));
    if (OUTPUT.test(name) || (isAtTop && OUTPUT_AT_TOP.test(name) && looksBuilt(folder))) return "build output";
    return isAtTop && /^\.?(?:te?mp|scratch|logs)$/.test(name) ? "a scratch folder" : undefined;
  };
  const outermost = new Set(added.flatMap((path) => foldersOf(path).find(kindOf) ?? []));
  return [...outermost].map((folder) => ({ folder, what: kindOf(folder) }));
}

type Surroundings = { tree: Set<string>; old: Set<string>; files: ChangedFile[] };

function strayKindOf(path: string, { tree, old, files }: Surroundings): string | undefined {
  const name = basename(path);
  const rivals = LOCK_FILES.find((group) => group.includes(name))?.filter((other) => other !== name) ?? [];
  const rival = foldersOf(path)
    .flatMap((folder) => rivals.map((other) => folder + other))
    .find((other) => old.has(other));
  if (rival) return `a second lock file beside ${rival}`;

  const [what] = BY_EXTENSION.find(([, pattern]) => pattern.test(name)) ?? [];
  const isLike = (other: string) => dirname(other) === dirname(path) && extname(other) === extname(path);
  if (what) return extname(path) && [...old].some(isLike) ? undefined : what;

  const own = files.find((file) => file.path === path);
  if (/^new file mode 100755$[\s\S]*^Binary files /m.test(own?.patch ?? "")) return "a compiled program";
  if (/\.js$/.test(name) && old.has(path.replace(/js$/, "ts"))) return "build output";

  // A name alone proves little: src/debug.ts is part of the work when the rest of the work uses it.
  const guess = guessFromName(path, tree, files.length > 1);
  const stem = RegExp.escape(name.replace(/\.\w+$/, ""));
  const mention = new RegExp(
    `^\\+.*(?:/${stem}["']|${RegExp.escape(name)}|\\b(?:import|from|mod) [\\w., ]*\\b${stem}\\b)`,
    "m",
  );
  const isUsed = (file: ChangedFile) =>
    file !== own && !guessFromName(file.path, tree, true) && mention.test(file.patch);
  return guess && !files.some(isUsed) ? guess : undefined;
}

/** In these languages a folder's files are compiled together, so that nothing names a file that is in use. */
const USED_WITHOUT_IMPORT = /\.(?:go|java|kt|cs|swift|scala|c|cc|cpp)$|\.(?:test|spec)\.|_(?:test|spec)\./;

function guessFromName(path: string, tree: Set<string>, hasOtherFiles: boolean): string | undefined {
  const name = basename(path);
  const isAtTop = name === path;
  if (COPY.test(name) && tree.has(path.replace(COPY, "")) && !USED_WITHOUT_IMPORT.test(name)) return "a backup";
  if (/(?:^|\/)(?:docs?|book|guide|examples?|\.github)\//.test(path)) return undefined;
  if (WORK_NOTES.test(name) && !name.startsWith("RELEASE")) return "notes on the work";
  const isTestOfIt = /^test_/.test(name) && !isAtTop;
  if (SCRATCH.test(name) && !isTestOfIt && (isAtTop || !USED_WITHOUT_IMPORT.test(name))) return "a scratch file";
  if (isAtTop && (SCRATCH_AT_TOP.test(name) || (hasOtherFiles && CAPTURED.test(name)))) return "a scratch file";
  return undefined;
}
