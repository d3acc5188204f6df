// The user's hooks, for a worktree. They must find what they find in the user's checkout, and whatever installs or
// changes a hook in the worktree must not reach the user's.
import {
  appendFileSync,
  cpSync,
  lstatSync,
  mkdirSync,
  readlinkSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { orUndefined } from "../../system/errors.ts";
import { isWithin, namesIn } from "../../system/files.ts";
import { shellQuote } from "../../system/text.ts";
import { git, gitList } from "../git.ts";
import { exactPattern } from "../ignore-pattern.ts";
import type { Repository } from "../repository.ts";
import { type Settings, settingOf } from "./config.ts";
import { originOf, updateOrigin } from "./origin.ts";

/** Where hook managers look for settings that people keep out of git. */
const MANAGER_FILES = [":(glob)lefthook*.*", ":(glob).lefthook*", ":(glob).lefthook*/**", ".pre-commit-config.yaml"];

const real = (path: string) => orUndefined(() => realpathSync(path));

const isInTree = ({ repo, gitDir }: Repository, path: string) => isWithin(path, repo) && !isWithin(path, gitDir);

async function hooksFolder({ repo, gitDir }: Repository, settings: Settings): Promise<string> {
  const configured = settingOf(settings, "core.hookspath");
  if (!configured) return join(gitDir, "hooks");
  if (!/^[~%]/.test(configured)) return resolve(repo, configured);
  return git(repo, ["config", "--type=path", "core.hooksPath"], { asUser: true });
}

/** Replaces the hooks in a worktree's git folder. Returns what its `core.hooksPath` must be, if anything. */
export async function copyHooks(repository: Repository, worktree: string, settings: Settings) {
  const own = join(worktree, ".git", "hooks");
  rmSync(own, { recursive: true, force: true });
  mkdirSync(own);
  const named = await hooksFolder(repository, settings);
  const folder = real(named) ?? named;
  const hooksInTree = isInTree(repository, folder) ? relative(repository.repo, folder) || "." : undefined;
  updateOrigin(worktree, { hooksInTree });
  if (hooksInTree) return hooksInTree;
  for (const name of namesIn(folder)) {
    if (!name.endsWith(".sample")) copyHook(repository, worktree, join(folder, name), join(own, name));
  }
  // pre-commit and lefthook refuse to install while it is set, so it is set only where the user has it.
  return settingOf(settings, "core.hookspath") ? own : undefined;
}

function copyHook(repository: Repository, worktree: string, hook: string, copy: string): void {
  const target = real(hook);
  if (!target) return;
  const stats = statSync(target);
  if (isInTree(repository, target)) {
    // The link leads to the worktree's own version of the file, as it would in another clone.
    symlinkSync(join(worktree, relative(repository.repo, target)), copy);
  } else if (isWithin(target, repository.gitDir)) {
    cpSync(target, copy, { recursive: true, dereference: true });
  } else if (stats.isFile() && stats.mode & 0o100) {
    // A hook that is kept outside the repository may load files beside it, so it is started where it is.
    writeFileSync(copy, `#!/bin/sh\nexec ${shellQuote(hook)} "$@"\n`, { mode: 0o755 });
  }
}

/**
 * Brings in those of the hooks' files that lie in the user's checkout and that git does not track, such as husky's
 * `.husky/_`. They are excluded, so they are no part of the work. A check's worktree does not get them.
 */
export async function copyUntrackedHookFiles(repository: Repository, worktree: string): Promise<void> {
  const { repo, gitDir } = repository;
  const places = hookPlaces(worktree);
  if (repo === gitDir || !places) return;
  const pathspecs = [...places.map((path) => `:(literal)${path}`), ...MANAGER_FILES];
  const untracked = await gitList(repo, ["ls-files", "-z", "--others", "--", ...pathspecs]);
  if (untracked.length === 0) return;
  const tracked = new Set(await gitList(worktree, ["ls-files", "-z", "--", ...pathspecs]));
  const files = untracked.filter((path) => !tracked.has(path) && real(join(repo, path)));
  appendFileSync(join(worktree, ".git", "info", "exclude"), `\n${files.map(exactPattern).join("\n")}\n`);
  for (const path of files) {
    rmSync(join(worktree, path), { recursive: true, force: true });
    cpSync(join(repo, path), join(worktree, path), { recursive: true, dereference: true });
  }
}

/** The paths of the tree in which hooks lie. Undefined if there are no hooks at all. */
function hookPlaces(worktree: string): string[] | undefined {
  const folder = originOf(worktree)?.hooksInTree;
  // husky's folder `_` holds only what starts the hooks, which are in the folder above it.
  if (folder) return folder === "." ? [] : [basename(folder) === "_" ? dirname(folder) : folder];
  const own = join(worktree, ".git", "hooks");
  const hooks = namesIn(own).map((name) => join(own, name));
  const links = hooks.filter((hook) => lstatSync(hook).isSymbolicLink());
  return hooks.length > 0 ? links.map((link) => relative(worktree, readlinkSync(link))) : undefined;
}
