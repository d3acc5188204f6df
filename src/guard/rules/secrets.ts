import { basename, dirname, join } from "node:path";
import type { GuardConfig } from "../../config/guard.ts";
import { isWithin } from "../../system/files.ts";
import { matchesOf, namesIn, peek, physical, physicalEntry } from "../disk.ts";
import { matchesPath } from "../patterns.ts";
import { isTracked } from "../repository.ts";
import type { Scene } from "../scene.ts";
import { secretAt } from "../secret-files.ts";
import { DEEP, isExact, isGlob, spell } from "../symbols.ts";
import type { Objection } from "./objection.ts";

type Use = "shows or copies" | "writes";

export async function objectToSecret(
  use: Use,
  target: string,
  scene: Scene,
  config: GuardConfig,
): Promise<Objection | undefined> {
  const matches = isGlob(target) ? matchesOf(physicalEntry(target)) : [];
  // A search goes deeper than the guard looks, and a glob that matches nothing now may do so when it runs.
  const files =
    matches.length === 0 || target.includes(DEEP) ? [...matches, target.replaceAll(`/${DEEP}`, "")] : matches;
  for (const file of files) {
    // Either name may give it away: that of a link, or that of the file behind it.
    for (const path of new Set([physicalEntry(file), physical(file)])) {
      if (matchesPath(config.allow_paths, path, scene)) continue;
      const secret = matchesPath(config.secret_paths, path, scene)
        ? "secret by the user's config"
        : secretAt(path, scene);
      if (!secret || (secret === "an env file" && isExact(path) && (await isTracked(path)))) continue;
      const remedy = "Give its path to the program that needs it (as with `ssh -i`), or ask the user.";
      return {
        rule: "secrets",
        what: `${use} ${spell(path)}, which is ${secret}`,
        ...(secret !== "an env file" && { remedy }),
      };
    }
  }
  return undefined;
}

/** A search of a folder is everyday work. It is stopped only if it would print a line of a secret that lies right there. */
export async function objectToSearch(
  target: string,
  patterns: string[],
  scene: Scene,
  config: GuardConfig,
): Promise<Objection | undefined> {
  const folder = physical(target);
  const holders = isWithin(dirname(scene.keys), folder) ? [folder, scene.keys] : [folder];
  const files = holders.flatMap((holder) => namesIn(holder).map((name) => join(holder, name)));
  const texts = patterns
    .flatMap((pattern) => pattern.toLowerCase().split(/\\?\|/))
    .map((text) => text.replace(/\\b|[\\^$()]|\.[*+]?$/g, ""));
  for (const file of files.filter((path) => secretAt(path, scene) || matchesPath(config.secret_paths, path, scene))) {
    const content = peek(file).toLowerCase();
    if (content === "" || !texts.some((text) => content.includes(text))) continue;
    const objection = await objectToSecret("shows or copies", file, scene, config);
    if (objection)
      return { ...objection, remedy: `Leave it out with --exclude='${basename(file)}', or use \`git grep\`.` };
  }
  return undefined;
}
