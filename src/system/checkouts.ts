import { basename, dirname } from "node:path";

/**
 * The checkouts of a repository that can be named without asking git: the main one, unless the git folder is bare or
 * lies elsewhere, and then `repo`, which may be a linked worktree.
 */
export function checkoutsOf({ repo, gitDir }: { repo: string; gitDir: string }): string[] {
  return basename(gitDir) === ".git" ? [dirname(gitDir), repo] : [repo];
}
