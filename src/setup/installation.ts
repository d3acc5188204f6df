// What installing and uninstalling do to each settings file, and the record of the files that hold Hekate's entries.

import { join } from "node:path";
import * as v from "valibot";
import { HOOK_EVENTS } from "../claude/hook-entries.ts";
import { paths } from "../config/paths.ts";
import type { Repository } from "../git/repository.ts";
import { parseJson, readIfPresent } from "../system/files.ts";
import { SELF } from "../system/self.ts";
import { count, shellQuote } from "../system/text.ts";
import { type Change, changeTo } from "./changes.ts";
import { type Extras, isModelHook, ownHooks, statusLineIn, withHekate, withoutHekate } from "./own-entries.ts";
import { installPlugin, removePlugin } from "./plugin/install.ts";
import { NO_SETTINGS, peekSettings, readSettings, settingsPaths } from "./settings-file.ts";

const recordSchema = v.fallback(v.array(v.object({ path: v.string(), gitDir: v.optional(v.string()) })), []);

/** A settings file; one in a checkout also has that repository's git folder. */
export type Place = v.InferOutput<typeof recordSchema>[number];

const recordPath = () => join(paths.stateDir(), "installed.json");
const recorded = () => v.parse(recordSchema, parseJson(readIfPresent(recordPath()) ?? ""));
const backupOf = (path: string) => `${path}.hekate-backup`;
const distinct = (places: Place[]) => [...new Map(places.map((place) => [place.path, place])).values()];

function record(places: Place[]): Change[] {
  return changeTo(recordPath(), places.length > 0 ? `${JSON.stringify(places, null, 2)}\n` : undefined);
}

export const userPlace = (): Place => ({ path: settingsPaths.user() });
export const projectPlace = ({ repo, gitDir }: Repository): Place => ({ path: settingsPaths.project(repo), gitDir });

/** Every file that may hold Hekate's entries. */
export function knownPlaces(repository: Repository | undefined): Place[] {
  return distinct([userPlace(), ...(repository ? [projectPlace(repository)] : []), ...recorded()]);
}

export function installChanges(place: Place, repository: Repository | undefined, extras: Extras): Change[] {
  const text = readSettings(place.path);
  // Claude Code runs a hook that is in two files only once, provided that both name the same binary.
  const others = knownPlaces(repository)
    .filter(({ path }) => path !== place.path)
    .map(({ path }) => peekSettings(path))
    .filter(({ text }) => ownHooks(text).some((hook) => !isModelHook(hook)))
    .flatMap(({ path, text }) => edit(path, text, withHekate(text, SELF)));
  const own = edit(place.path, text, withHekate(text, SELF, extras));
  return [
    ...(own.length > 0 ? backUp(place.path, text) : []),
    ...own,
    ...others,
    ...installPlugin(place.path),
    ...keepOutOfGit(place.gitDir, true),
    ...record(distinct([...recorded(), place])),
  ];
}

function edit(path: string, before: string, after: string): Change[] {
  if (before === after) return [];
  const hooksIn = (text: string, judged: boolean) =>
    JSON.stringify(ownHooks(text).flatMap(({ node: _, ...hook }) => (isModelHook(hook) === judged ? [hook] : [])));
  const lines = [
    hooksIn(before, false) !== hooksIn(after, false) && `run ${shellQuote(SELF)} hook on ${HOOK_EVENTS.length} events`,
    hooksIn(before, true) !== hooksIn(after, true) &&
      (ownHooks(after).some(isModelHook)
        ? "have a model judge each Stop, and no other event"
        : "remove a model-judged hook"),
    !statusLineIn(before) && statusLineIn(after) && "show epics in the status line",
  ].filter((line) => typeof line === "string");
  return changeTo(path, after, lines.length > 0 ? lines : ["bring Hekate's entries up to date"]);
}

/** The backup is the file as it was before Hekate first edited it. A file that Hekate created has no backup. */
function backUp(path: string, text: string): Change[] {
  const bare = withoutHekate(text);
  if (bare !== text && (bare === NO_SETTINGS || readIfPresent(backupOf(path)) !== undefined)) return [];
  const original = bare === text ? readIfPresent(path) : bare;
  return changeTo(backupOf(path), original, original === undefined ? [] : ["a backup of the settings as they are"]);
}

const EXCLUSION = "# Hekate's hooks name a path on this machine\n/.claude/settings.local.json*\n";

function keepOutOfGit(gitDir: string | undefined, wanted: boolean): Change[] {
  if (!gitDir) return [];
  const path = join(gitDir, "info", "exclude");
  const text = readIfPresent(path) ?? "";
  if (text.includes(EXCLUSION) === wanted) return [];
  if (!wanted) return changeTo(path, text.replace(EXCLUSION, ""), ["no longer hide the local settings from git"]);
  // Prepended, so that it does not matter whether the file ends in a newline.
  return changeTo(path, EXCLUSION + text, ["keep the local settings out of git"]);
}

export function uninstallChanges(places: Place[]): Change[] {
  const staying = recorded().filter(({ path }) => !places.some((place) => place.path === path));
  const vacated = places.filter(({ gitDir }) => !staying.some((place) => place.gitDir === gitDir));
  return [
    ...places.flatMap(({ path }) => [...restore(path), ...removePlugin(path)]),
    ...[...new Set(vacated.map(({ gitDir }) => gitDir))].flatMap((gitDir) => keepOutOfGit(gitDir, false)),
    ...record(staying),
  ];
}

function restore(path: string): Change[] {
  // An invalid file stops the uninstall only if it may hold Hekate's entries.
  if (!/hekate|"hook"/i.test(readIfPresent(path) ?? "")) return [];
  const text = readSettings(path);
  const bare = withoutHekate(text);
  if (bare === text) return [];

  const backup = peekSettings(backupOf(path));
  // Removing the entries also removes lists that were empty before, so the backup gets the same edits for comparison.
  const untouched = !backup.fault && withoutHekate(withHekate(backup.text, SELF)) === bare;
  const original = readIfPresent(backup.path);
  if (untouched) {
    const line = original === undefined ? "delete it, since Hekate made it" : "put it back as it was before Hekate";
    return [...changeTo(path, original, [line]), ...changeTo(backup.path, undefined)];
  }
  const kept = original === undefined ? [] : [`leave the earlier version in ${backup.path}`];
  return changeTo(path, bare, [
    `take out Hekate's ${count(ownHooks(text).length, "hook")}, and keep all else`,
    ...kept,
  ]);
}
