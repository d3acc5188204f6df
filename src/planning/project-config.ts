import { matchesAny } from "../checks/paths.ts";
import { readRecipeFile } from "../config/project.ts";
import type { Check, Recipe } from "../config/recipe.ts";
import { joinSetup } from "../config/recipe.ts";
import type { Guess, Listing, Project, SetupGuess } from "../config/toolchains/detect.ts";
import { detectProjects, isWorthReading } from "../config/toolchains/detect.ts";
import { NODE } from "../config/toolchains/node.ts";
import { PYTHON } from "../config/toolchains/python.ts";
import { TASK_FILES } from "../config/toolchains/task-runners.ts";
import { fileAt, filesAt } from "../git/repository.ts";
import { environment } from "../system/environment.ts";
import { foldersOf } from "../system/files.ts";
import { listSome } from "../system/text.ts";
import { activeVenv } from "../worktrees/virtual-environment.ts";

const MOST_READ = 200;

export async function listingOf(repo: string, commit: string): Promise<Listing> {
  const paths = await filesAt(repo, commit);
  const wanted = paths.filter(isWorthReading).sort((a, b) => foldersOf(a).length - foldersOf(b).length);
  const texts = new Map<string, string>();
  for (const path of wanted.slice(0, MOST_READ))
    texts.set(path, (await fileAt(repo, commit, path))?.replaceAll("\r\n", "\n") ?? "");
  return { paths, texts };
}

/**
 * How to set up and check this repository: `--check`, then its `.hekate.toml`, then what Hekate guesses from its
 * files. An empty command means none. `remarks` say what was assumed, and `uncovered` lists the projects left unchecked.
 * A `portable` recipe is for another machine, and so does not count on a virtual environment that is active here.
 */
export async function resolveRecipe(repo: string, base: string, checkFlag?: string, { portable = false } = {}) {
  const file = readRecipeFile(repo);
  const { final_check: finalCheck, fix, teardown, timeout, exclusive, copy, env } = file;
  const listing = await listingOf(repo, base);
  const { all, projects, steps } = detectProjects(listing);

  const byPath = checkFlag === undefined ? file.checks : [];
  const given = (checkFlag ?? file.check ?? (byPath.length > 0 ? "" : undefined))?.trim();
  const hasVenv = !portable && activeVenv(environment().searchPath) !== undefined;
  const setupSteps = file.setup === undefined ? guessSetup(projects, given !== undefined, hasVenv) : undefined;
  const checks: Check[] =
    given === undefined
      ? guessChecks(steps, setupSteps, timeout)
      : [
          ...(given ? [{ run: given, paths: [], timeout }] : []),
          ...byPath.map((each) => ({ ...each, timeout: each.timeout ?? timeout })),
        ];

  const recipe: Recipe = {
    setup: setupSteps ? joinSetup(setupSteps) : file.setup?.trim() || undefined,
    setupSteps,
    // A user's own command may also do something for its slot, such as making a database.
    shareSetup: file.share_setup ? "always" : setupSteps && file.share_setup === undefined ? "installs" : undefined,
    checks,
    finalCheck,
    fix,
    teardown,
    timeout,
    exclusive,
    copy,
    env,
    generated: [
      ...file.generated,
      ...projects.flatMap(({ lock }) => (lock ? { paths: [lock.path], run: lock.run } : [])),
    ],
  };
  const uncovered = uncoveredProjects(all, checks, listing);
  return { recipe, uncovered, remarks: remarksOn(recipe, given === undefined, uncovered) };
}

const makesVenv = (command: string | undefined) => command?.includes("-m venv") === true;

/** A check that the user wrote is taken to bring what it needs, as is a virtual environment that they have activated. */
function guessSetup(projects: Project[], hasOwnCheck: boolean, hasVenv: boolean): SetupGuess[] {
  return projects.flatMap(({ folder, toolchain, setup, steps }) => {
    if (!setup?.optional) return setup ?? [];
    const isUnwanted = hasOwnCheck ? folder !== "" || toolchain === PYTHON : steps.length === 0 && !setup.fallback;
    if (!isUnwanted && !(hasVenv && folder === "" && makesVenv(setup.run))) return setup;
    return setup.fallback ? { run: setup.fallback, optional: false } : [];
  });
}

function guessChecks(steps: Guess[], setupSteps: SetupGuess[] | undefined, timeout: number): Check[] {
  const toCheck = ({ fallback, ...step }: Guess): Check => ({ ...step, timeout, fallback: fallback.map(toCheck) });
  // Without a virtual environment of Hekate's making, Python's steps use the one that is active.
  const hasNoVenv = ({ needs }: Guess) => makesVenv(needs) && !setupSteps?.some(({ run }) => run === needs);
  return steps.map((step) => {
    if (!hasNoVenv(step)) return toCheck(step);
    const run = step.run.replace(".venv/bin/python", "python3").replace(".venv/bin/", "");
    return toCheck(step.fallback.find((basic) => basic.run === run) ?? { ...step, run, needs: undefined });
  });
}

/** The folders of the projects that no check names, by its paths, in its command or in a script that it may call. */
function uncoveredProjects(projects: Project[], checks: Check[], { texts }: Listing): string[] {
  const commands = checks.map(({ run }) => run).join("\n");
  const scripts = [...texts].filter(
    ([path]) =>
      (TASK_FILES.includes(path) && /\b(?:make|just|mise|task) /.test(commands)) ||
      (path === "package.json" && NODE.tools.test(commands)),
  );
  const reached = [commands, ...scripts.map(([, text]) => text)].join("\n");
  const isCovered = ({ folder }: Project) =>
    folder === ""
      ? checks.length > 0
      : checks.some(({ paths }) =>
          paths.some((pattern) => pattern.startsWith(folder) || matchesAny([pattern], `${folder}file`)),
        ) || new RegExp(`(?<![\\w-])${RegExp.escape(folder.slice(0, -1))}(?![\\w-])`).test(reached);
  return [...new Set(projects.filter((project) => !isCovered(project)).map(({ folder }) => folder || "./"))];
}

function remarksOn({ setup, setupSteps, checks }: Recipe, isGuessed: boolean, uncovered: string[]): string[] {
  const commands = checks.map(({ run }) => `\`${run}\``);
  const assumed = [
    setupSteps && setup && `\`${setup}\` as the set-up`,
    isGuessed && checks.length > 0 && `${listSome(commands, 6)} as the check`,
  ].filter(Boolean);
  const remarks = assumed.length > 0 ? [`Using ${assumed.join(" and ")}; .hekate.toml can say otherwise.`] : [];
  if (checks.length === 0)
    return [
      ...remarks,
      'No check was found, so the work is unchecked. Give one with --check, or check = "…" in .hekate.toml.',
    ];
  return uncovered.length > 0
    ? [...remarks, `No check covers ${listSome(uncovered)}; see hekate check --suggest.`]
    : remarks;
}
