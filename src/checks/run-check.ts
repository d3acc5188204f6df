import { join } from "node:path";
import type { Config } from "../config/config.ts";
import { paths } from "../config/paths.ts";
import type { Check } from "../config/recipe.ts";
import type { Change } from "../git/commits.ts";
import { changedPaths } from "../git/repository.ts";
import type { Db } from "../store/database.ts";
import { lock } from "../system/lock.ts";
import type { Epic } from "../tasks/epics.ts";
import type { ScriptResult } from "../worktrees/run-script.ts";
import type { Urgency } from "./admission.ts";
import { executeCheck } from "./executor.ts";
import { placesFor, recordUsage } from "./load.ts";
import { keepOutput } from "./output.ts";
import { matchesAny } from "./paths.ts";
import { placeOrWorker } from "./place-or-worker.ts";
import { freePlaces, type PlaceOptions, takePlace } from "./queue.ts";
import { noteDisagreement, remoteChecksFor } from "./remote.ts";
import { knownResult, recordResult } from "./results.ts";

/** The result of the first check that failed, or else of the last. It is `cached` if nothing had to run. */
export type CheckResult = ScriptResult & { cached: boolean };

export type CheckOptions = PlaceOptions & {
  /** By default, those of `checksFor`. */
  checks?: Check[];
  /** Ignore every stored result, and run it on this machine. */
  fresh?: boolean;
  /** Never give it to a remote worker. */
  here?: boolean;
  /** Ignore stored failures. */
  retryRed?: boolean;
  /** By default "normal". An early check throws `NoPlace` when it gets no place, or loses it. */
  urgency?: () => Urgency;
};

/** The checks that cover the paths which a change touches. */
export async function checksFor({ repo, recipe }: Epic, { base, tree }: Change): Promise<Check[]> {
  if (recipe.checks.every(({ paths }) => paths.length === 0)) return recipe.checks;
  const changed = await changedPaths(repo, base, tree);
  return recipe.checks.filter(({ paths }) => paths.length === 0 || changed.some((path) => matchesAny(paths, path)));
}

/** Checks exactly this tree, and reuses stored results where it can. Undefined when no check applies. */
export async function runCheck(
  { db, config }: { db: Db; config: Config },
  epic: Epic,
  change: Change,
  options: CheckOptions = {},
): Promise<CheckResult | undefined> {
  const { fresh, retryRed, signal } = options;
  const checks = options.checks ?? (await checksFor(epic, change));
  if (checks.length === 0) return undefined;
  // A second caller for the same tree waits here, and then finds the first one's result.
  using _tree = await lock(paths.lock(join(epic.id, `tree-${change.tree}`)), signal);

  const known = checks.map(({ run }) => {
    const result = knownResult(db, epic.id, change.tree, run);
    return fresh || (retryRed && !result?.passed) ? undefined : result;
  });
  const settled = known.find((result) => result?.passed === false) ?? (known.every(Boolean) && known.at(-1));
  if (settled) return { ...settled, cached: true };

  const commands = checks.filter((_, index) => !known[index]);
  const need = () => ({ urgency: options.urgency?.() ?? "normal", ...needOf({ db, config }, epic, commands) });
  const record = (result: ScriptResult) => recordResult(db, epic.id, change.tree, keepOutput(epic.id, result));
  const asResult = (result: ScriptResult | undefined) => result && { ...keepOutput(epic.id, result), cached: false };

  const remote = fresh || options.here ? undefined : remoteChecksFor({ db, config }, epic, { change, commands });
  const first = remote ? await placeOrWorker(db, need, remote, options) : { place: await takePlace(db, need, options) };
  const elsewhere = first.run && (await first.run(signal));
  if (elsewhere?.passed.length === commands.length) {
    for (const result of elsewhere.passed) record(result);
    return asResult(elsewhere.passed.at(-1));
  }

  // Only a pass is taken from another machine. Otherwise all commands run here, since one may build what the next needs.
  using place = first.place ?? (await takePlace(db, need, options));
  const result = await executeCheck(
    config,
    { project: epic, change, commands },
    {
      signal: signal ? AbortSignal.any([signal, place.revoked]) : place.revoked,
      onResult(result, idleMs) {
        recordUsage(db, epic.gitDir, result.command, { ...result, idleMs, shared: place.wasShared() });
        record(result);
      },
    },
  );
  if (elsewhere?.red && result?.passed) noteDisagreement(db, epic, elsewhere.red);
  return asResult(result);
}

/** What these commands ask of the queue. */
export function needOf({ db, config }: { db: Db; config: Config }, { gitDir, recipe }: Epic, commands: Check[]) {
  return { places: placesFor(db, config, gitDir, commands), exclusiveIn: recipe.exclusive ? gitDir : null };
}

/** How many of this epic's checks could start now. */
export function freePlacesFor({ db, config }: { db: Db; config: Config }, { gitDir, recipe }: Epic): number {
  const free = freePlaces(db, placesFor(db, config, gitDir, recipe.checks));
  return recipe.exclusive ? Math.min(free, 1) : free;
}
