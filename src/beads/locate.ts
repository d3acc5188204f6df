import { statSync } from "node:fs";
import { join } from "node:path";
import { checkoutsOf } from "../system/checkouts.ts";
import { environment } from "../system/environment.ts";

/**
 * The repository's `.beads`, if it uses Beads. The main checkout's comes first: a linked worktree has a copy of the
 * tracked files, but not the database.
 */
export function findBeads(repository: { repo: string; gitDir: string }): string | undefined {
  return checkoutsOf(repository)
    .map((checkout) => join(checkout, ".beads"))
    .find((folder) => statSync(folder, { throwIfNoEntry: false })?.isDirectory());
}

/** On the PATH that an epic started with, or else on this process's: it may have been installed since. */
export function findBd(searchPath: string): string | undefined {
  return Bun.which("bd", { PATH: `${searchPath}:${environment().searchPath}` }) ?? undefined;
}

export const NO_BD = "bd is not installed, or not on PATH";

const ACTOR_PREFIX = "hekate/";

/** Each epic claims under a name of its own, so that two never take the same issue. */
export const actorOf = (epicId: string) => `${ACTOR_PREFIX}${epicId}`;

export const isHekate = (actor: string) => actor.startsWith(ACTOR_PREFIX);
