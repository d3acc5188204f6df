// What the parts of `hekate worker` share.

import { existsSync } from "node:fs";
import type { Config } from "../config/config.ts";
import { paths } from "../config/paths.ts";
import type { Repository } from "../git/repository.ts";
import { repositoryAround, resolveCommit } from "../git/repository.ts";
import { identifyRepository } from "../memory/repository.ts";
import { mayLeave } from "../providers/repo-access.ts";
import { isSameRepository } from "../remote/presence.ts";
import type { Db } from "../store/database.ts";
import { badInput, HekateError } from "../system/errors.ts";
import type { Epic } from "../tasks/epics.ts";
import { epicWithId } from "../tasks/epics.ts";
import type { Pools } from "./pools.ts";

/** One of the clones that it was given. */
export type Clone = Repository & { identity: Parameters<typeof isSameRepository>[0] };

export type Serving = {
  db: Db;
  /** Read anew for each piece of work. */
  config(): Config;
  name: string;
  home: string;
  clones: Clone[];
  pools: Pools;
  /** How many at once. Without a number of checks, as many as the cores can bear. */
  most: { checks: number | undefined; epics: number };
  /** Aborted when it must take no more work, and then when it must give back what it still has. */
  stopping: AbortSignal;
  givingBack: AbortSignal;
  /** Publishes its load at once. */
  onChange(): void;
  log(text: string): void;
  warn(text: string): void;
};

/** Opens the clones. Throws if one cannot be served. */
export async function openClones(db: Db, config: Config, folders: string[]): Promise<Clone[]> {
  const clones: Clone[] = [];
  for (const folder of folders) {
    const repository = existsSync(folder) ? await repositoryAround(folder) : undefined;
    if (!repository || !(await resolveCommit(repository.repo, "HEAD")))
      throw badInput(
        `--repo ${folder} is not a git repository with a commit`,
        "clone the project, and give that folder",
      );
    if (clones.some(({ gitDir }) => gitDir === repository.gitDir)) continue;
    if (!mayLeave(config, repository))
      throw badInput(
        `[repos] keeps ${repository.repo} on this machine`,
        `remove its remote = false from ${paths.config()}`,
      );
    const identity = await identifyRepository(db, repository.repo);
    const twin = clones.find((other) => isSameRepository(other.identity, identity));
    if (twin)
      throw badInput(`${twin.repo} and ${repository.repo} are clones of one repository`, "give only one of them");
    clones.push({ ...repository, identity });
  }
  return clones;
}

export function cloneOf({ clones }: Serving, identity: Clone["identity"]): Clone {
  const clone = clones.find((each) => isSameRepository(each.identity, identity));
  if (!clone) throw new HekateError("it has no clone of this repository", { hint: "give it one with --repo" });
  return clone;
}

/** Only an epic that another machine has sent, and only while its clone is served. */
export function servedEpic({ db, clones, name }: Serving, id: string): Epic {
  const epic = epicWithId(db, id);
  if (!epic?.submittedBy) throw new HekateError(`${name} does not have ${id}`);
  if (clones.some(({ gitDir }) => gitDir === epic.gitDir)) return epic;
  throw new HekateError(`${name} no longer serves the repository of ${id}`, {
    hint: `start it with --repo ${epic.repo}`,
  });
}
