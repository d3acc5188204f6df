// The user's shell may be set up for their checkout. What runs in a worktree must find the worktree's files instead.

import { existsSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, join, relative } from "node:path";
import { VENV_LAYER } from "../config/generated-paths.ts";
import { paths, userHome } from "../config/paths.ts";
import type { Repository } from "../git/repository.ts";
import { checkoutsOf } from "../system/checkouts.ts";
import type { Environment } from "../system/environment.ts";
import { orUndefined } from "../system/errors.ts";
import { isWithin } from "../system/files.ts";
import { installRecords, isVenv } from "./virtual-environment.ts";

/** These say where Hekate and other programs keep their own files, which may happen to be inside the checkout. */
const UNCHANGED = /^(HEKATE_|CLAUDE_|XDG_|HOME$|TMPDIR$)/;

/** These describe the command that started Hekate, such as `npm run`, and the folder in which it ran. */
const OF_THE_CALLER = /^(npm_(package_|lifecycle_|command$|config_local_prefix$)|INIT_CWD$|OLDPWD$|PWD$|DIRENV_)/;

/** These name the folder into which a toolchain installs or builds. An absolute one would serve every worktree. */
const OUTPUT_FOLDER = /^(CARGO_(BUILD_)?TARGET_DIR|UV_PROJECT_ENVIRONMENT|MIX_(BUILD|DEPS)_(PATH|ROOT))$/;

/** Matches these folders wherever a text names one of them, or a path below it. */
export function mentionOf(folders: string[]): RegExp {
  const longestFirst = folders.toSorted((a, b) => b.length - a.length);
  return new RegExp(`(?:${longestFirst.map(RegExp.escape).join("|")})(?![\\w.@+~-])`, "g");
}

/** A repository that is the home folder also holds the user's programs, so its paths are left as they are. */
function checkouts(repository: Repository): string[] {
  return checkoutsOf(repository).filter((checkout) => !isWithin(userHome(), checkout));
}

/** Whether the Python installation at this prefix has a package that came from the checkout or from a worktree. */
function hasProjectInstalled(prefix: string, repository: Repository): boolean {
  const folders = [...checkouts(repository), paths.worktrees()];
  const mention = mentionOf([...folders, ...folders.map(encodeURI)]);
  const records = orUndefined(() => installRecords(prefix)) ?? [];
  return records.some((record) => record.search(mention) >= 0);
}

/**
 * The same environment for use in a worktree. A path into the checkout becomes that path in the worktree, a Python
 * environment that leads there is left out, and the worktree's own virtual environment is the active one.
 */
export function redirectInto(worktree: string, repository: Repository, env: Environment): Environment {
  const roots = checkouts(repository);
  const mention = mentionOf([worktree, ...roots]);

  /** One entry of a list such as PATH, or none. */
  function redirectEntry(entry: string): string[] {
    if (!isAbsolute(entry) || isWithin(entry, worktree)) return [entry];
    const real = orUndefined(() => realpathSync(entry)) ?? entry;
    const root = roots.findLast((checkout) => isWithin(real, checkout));
    if (root) return [join(worktree, relative(root, real))];
    const prefix = [entry, dirname(entry), dirname(dirname(entry))].find(isPythonEnvironment);
    return prefix && hasProjectInstalled(prefix, repository) ? [] : [entry];
  }

  // By default Poetry keeps an environment for each folder elsewhere, where it would outlive the worktree.
  const redirected: Environment = { POETRY_VIRTUALENVS_IN_PROJECT: "true" };
  for (const [name, value] of Object.entries(env)) {
    if (value === undefined || OF_THE_CALLER.test(name)) continue;
    const entries = UNCHANGED.test(name)
      ? [value]
      : value
          .replace(mention, () => worktree)
          .split(":")
          .flatMap(redirectEntry);
    const shared = OUTPUT_FOLDER.test(name) && isAbsolute(value) && !isWithin(entries.join(":"), worktree);
    if (entries.length > 0 && !shared) redirected[name] = entries.join(":");
  }
  if (hasProjectInstalled(env.PYTHONUSERBASE ?? join(userHome(), ".local"), repository))
    redirected.PYTHONNOUSERSITE = "1";
  return activateOwnVenv(worktree, redirected);
}

const isPythonEnvironment = (prefix: string) => isVenv(prefix) || existsSync(join(prefix, "conda-meta"));

function activateOwnVenv(worktree: string, { VIRTUAL_ENV: inherited, ...env }: Environment): Environment {
  const usual = [".venv", "venv", VENV_LAYER].map((name) => join(worktree, name));
  const own = [...(inherited && isWithin(inherited, worktree) ? [inherited] : []), ...usual].find(isVenv);
  if (!own) return env;
  return { ...env, VIRTUAL_ENV: own, PATH: `${join(own, "bin")}:${env.PATH}` };
}
