// Runs `copy` and `setup` in a worktree, unless what they made there earlier is still what they would make now.

import { cpSync, existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { INSTALL_RECORD } from "../config/generated-paths.ts";
import { keepSetupSettings } from "../git/clone/config.ts";
import { recordPath } from "../git/clone/origin.ts";
import { git, gitList } from "../git/git.ts";
import { checkoutsOf } from "../system/checkouts.ts";
import { foldersOf, writeAtomically } from "../system/files.ts";
import { removeFolder } from "../system/remove-folder.ts";
import { ensureMetadata, updateMetadata } from "./metadata.ts";
import { mentionOf } from "./redirect.ts";
import type { Project, ScriptResult, WorktreeContext } from "./run-script.ts";
import { runScript } from "./run-script.ts";
import { setupFingerprint } from "./setup-fingerprint.ts";
import { installOnce } from "./shared-install.ts";
import { hasChangedSince, holdsDependencies, ignoredIn, isBuildCache, untrackedIn } from "./untracked.ts";
import { activeVenv, layerOver } from "./virtual-environment.ts";

type Options = { signal: AbortSignal | undefined; keepIgnored: boolean };

/** Its time is when the set-up last ended. */
const stampOf = (worktree: string) => recordPath(worktree, "set-up");

export async function setUp(context: WorktreeContext, tree: string, { signal, keepIgnored }: Options) {
  const { project, worktree } = context;
  const { setup, shareSetup } = project.recipe;
  const toCopy = await filesToCopy(project);
  const venv = activeVenv(project.searchPath);
  if (!setup && !venv && toCopy.length === 0) return undefined;

  const fingerprint = await setupFingerprint(project, worktree, toCopy);
  const stale = await staleOutputs(worktree, fingerprint, tree, keepIgnored);
  if (!stale) return undefined;
  updateMetadata(worktree, { fingerprint: undefined });
  for (const path of stale) await removeFolder(join(worktree, path));

  for (const path of toCopy.filter((each) => !existsSync(join(worktree, each))))
    cpSync(join(project.repo, path), join(worktree, path), { recursive: true, dereference: true });
  if (venv) layerOver(venv, worktree, (text) => text.replace(mentionOf(checkoutsOf(project)), () => worktree));

  const list = async () => ({ provided: await untrackedIn(worktree), ignored: await ignoredIn(worktree) });
  const given = new Set(toCopy.flatMap((path) => [path, ...foldersOf(path)]));
  const outputs = async () => {
    const made = Object.values(await list()).flat();
    return made.filter((path) => !given.has(path) && !isBuildCache(worktree, path));
  };
  const isBuilt = (path: string) => shareSetup !== "always" && mayComeFromSources(worktree, path);
  const install = async () => {
    const result = await runScript(context, setup ?? "", { signal });
    await keepSetupSettings(worktree);
    // Undo what `setup` did to tracked files: the check or the agent must see exactly `tree`.
    await git(worktree, ["read-tree", "--reset", "-u", tree]);
    const made = await outputs();
    const shareable = result.passed && !made.some(isBuilt) && (made.length > 0 || shareSetup === "always");
    return { result, share: shareable ? made : undefined };
  };
  let result: ScriptResult | undefined;
  if (setup && shareSetup && !keepIgnored) result = await installOnce(context, fingerprint, install, signal);
  else if (setup) result = (await install()).result;

  const { provided, ignored } = await list();
  const hasBuilt = [...provided, ...ignored].some(
    (path) => !given.has(path) && !isBuildCache(worktree, path) && isBuilt(path),
  );
  writeAtomically(stampOf(worktree), "");
  updateMetadata(worktree, {
    provided,
    ignored: [...new Set([...ignored, ...toCopy])],
    builtFrom: hasBuilt ? tree : undefined,
    fingerprint: result?.passed === false ? undefined : fingerprint,
  });
  return result;
}

/** Settings, a marker or a database, by its name. */
const NOT_BUILT = /(?:^|\/)(?:\.[^/]*|[^./]+|[^/]+\.(?:db|sqlite3?|log|txt|lock|stamp))$/;

function mayComeFromSources(worktree: string, path: string): boolean {
  if (holdsDependencies(path) || INSTALL_RECORD.test(path)) return false;
  const mode = statSync(join(worktree, path), { throwIfNoEntry: false })?.mode ?? 0;
  return !NOT_BUILT.test(path) || (mode & 0o100) !== 0;
}

/** What must go before the set-up runs again. Undefined if it need not run. */
async function staleOutputs(worktree: string, fingerprint: string, tree: string, keepIgnored: boolean) {
  const { provided, ignored, builtFrom = tree, ...metadata } = await ensureMetadata(worktree);
  const sameInstall = metadata.fingerprint === fingerprint;
  if (keepIgnored) return sameInstall && builtFrom === tree ? undefined : [];
  const made = [...provided, ...ignored].filter((path) => !isBuildCache(worktree, path));
  const { installed = [], others = [] } = Object.groupBy(made, (path) =>
    holdsDependencies(path) ? "installed" : "others",
  );
  const stamp = stampOf(worktree);
  // A cache that appears among the dependencies changes the time of its folder.
  if (!sameInstall || (await hasChangedSince(worktree, installed, stamp, { filesOnly: true }))) return made;
  const watched = others.filter((path) => !INSTALL_RECORD.test(path));
  return builtFrom !== tree || (await hasChangedSince(worktree, watched, stamp)) ? others : undefined;
}

/** The untracked files of the user's checkout that `copy` and `.worktreeinclude` name. */
export async function filesToCopy({ repo, recipe }: Pick<Project, "repo" | "recipe">): Promise<string[]> {
  const rules = [
    ...recipe.copy.map((path) => `--exclude=/${path.replace(/^\.\//, "")}`),
    ...(existsSync(join(repo, ".worktreeinclude")) ? ["--exclude-from=.worktreeinclude"] : []),
  ];
  if (rules.length === 0) return [];
  const wanted = await gitList(repo, ["ls-files", "-z", "--others", "--ignored", ...rules]);
  return wanted.filter((path) => existsSync(join(repo, path)));
}
