import { cpSync, existsSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { BUILD_CACHES, DEPENDENCY_FOLDERS, MANIFESTS } from "../config/toolchains.ts";
import { keepSetupSettings } from "../git/clone/config.ts";
import { git, gitList } from "../git/git.ts";
import { exactPattern } from "../git/ignore-pattern.ts";
import { checkOut, isReusable } from "../git/worktrees.ts";
import { digest } from "../system/ids.ts";
import { ensureMetadata, updateMetadata, type WorktreeMetadata } from "./metadata.ts";
import { type Project, runScript, type ScriptResult, type WorktreeContext } from "./run-script.ts";

type Content = { commit: string; tree?: string; signal?: AbortSignal | undefined };

/**
 * Makes a worktree hold exactly this content, plus what `copy` and `setup` provide. One that exists is reused, and
 * `setup` runs again only if a manifest has changed. Returns the result of `setup` if it ran.
 */
export async function prepareWorktree(
  context: WorktreeContext,
  { commit, tree = commit, signal }: Content,
): Promise<ScriptResult | undefined> {
  const { project, worktree } = context;
  const warm = isReusable(worktree);
  await ensureMetadata(worktree);
  updateMetadata(worktree, { used: false, ...(!warm && { fingerprint: undefined, provided: [], ignored: [] }) });
  await checkOut(project, worktree, commit, tree);
  if (warm) await removeLeftovers(worktree, await ensureMetadata(worktree));

  const copied = await copyFiles(project, worktree);
  const { setup } = project.recipe;
  const fingerprint = setup && (await setupFingerprint(worktree, setup));
  let result: ScriptResult | undefined;
  if (setup && fingerprint !== (await ensureMetadata(worktree)).fingerprint) {
    updateMetadata(worktree, { fingerprint: undefined });
    result = await runScript(context, setup, { signal });
    await keepSetupSettings(worktree);
    // Undo what `setup` did to tracked files: the check or the agent must see exactly `tree`.
    await git(worktree, ["read-tree", "--reset", "-u", tree]);
  }
  if (copied.fresh || result) {
    const [provided, ignored] = await Promise.all([untrackedIn(worktree), ignoredIn(worktree)]);
    updateMetadata(worktree, {
      provided,
      ignored: [...new Set([...ignored, ...copied.all])],
      ...(result?.passed && { fingerprint }),
    });
  }
  return result;
}

/** Removes what earlier work and checks left, so that a stale build cannot make a check pass. */
async function removeLeftovers(worktree: string, { provided, ignored }: WorktreeMetadata): Promise<void> {
  await git(worktree, ["clean", "-ffdq", ...provided.flatMap((path) => ["-e", exactPattern(path)])]);
  const related = (a: string, b: string) =>
    a === b || (a.endsWith("/") && b.startsWith(a)) || (b.endsWith("/") && a.startsWith(b));
  for (const path of await ignoredIn(worktree)) {
    const stays =
      BUILD_CACHES.includes(basename(path)) || [...ignored, ...provided].some((kept) => related(kept, path));
    if (!stays) rmSync(join(worktree, path), { recursive: true, force: true });
  }
  // A path that has since become tracked no longer counts as provided.
  if (provided.length > 0) {
    const still = new Set(await untrackedIn(worktree));
    updateMetadata(worktree, { provided: provided.filter((path) => still.has(path)) });
  }
}

export function ignoredIn(worktree: string): Promise<string[]> {
  return gitList(worktree, ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"]);
}

/** Lists single files, since an agent may add its own beside them. Only a folder of dependencies is listed whole. */
async function untrackedIn(worktree: string): Promise<string[]> {
  const whole = await gitList(worktree, ["ls-files", "-z", "--others", "--exclude-standard", "--directory"]);
  if (whole.length === 0) return [];
  const files = await gitList(worktree, ["ls-files", "-z", "--others", "--exclude-standard"]);
  const folders = files.map((file) => {
    const parts = file.split("/");
    const depth = parts.slice(0, -1).findIndex((part) => DEPENDENCY_FOLDERS.includes(part));
    const folder = `${parts.slice(0, depth + 1).join("/")}/`;
    return depth >= 0 && whole.some((untracked) => folder.startsWith(untracked)) ? folder : file;
  });
  return [...new Set(folders)];
}

/** Brings in the untracked files of the user's checkout that `copy` and `.worktreeinclude` name. */
export async function copyFiles({ repo, recipe }: Pick<Project, "repo" | "recipe">, worktree: string) {
  const rules = [
    ...recipe.copy.map((path) => `--exclude=/${path.replace(/^\.\//, "")}`),
    ...(existsSync(join(repo, ".worktreeinclude")) ? ["--exclude-from=.worktreeinclude"] : []),
  ];
  if (rules.length === 0) return { all: [], fresh: false };
  const wanted = await gitList(repo, ["ls-files", "-z", "--others", "--ignored", ...rules]);
  const missing = wanted.filter((path) => !existsSync(join(worktree, path)) && existsSync(join(repo, path)));
  for (const path of missing) cpSync(join(repo, path), join(worktree, path), { recursive: true });
  return { all: wanted, fresh: missing.length > 0 };
}

/** A digest of the manifests, and of any file that the command itself names, such as its script. */
async function setupFingerprint(worktree: string, setup: string): Promise<string> {
  const named = (setup.match(/[\w./-]+\.\w+/g) ?? []).filter((word) => !/^\/|\.\./.test(word));
  const pathspecs = [...MANIFESTS.map((name) => `:(glob)**/${name}`), ...named.map((path) => `:(literal)${path}`)];
  return digest(await git(worktree, ["ls-files", "--stage", "--", ...pathspecs]));
}
