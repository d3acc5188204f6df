import { basename, dirname, join } from "node:path";
import type { GuardConfig } from "../../config/guard.ts";
import { isWithin } from "../../system/files.ts";
import type { GuardContext } from "../context.ts";
import { matchesOf, namesIn, peek, physical, physicalEntry } from "../disk.ts";
import type { Act } from "../effects.ts";
import { matchesPath } from "../patterns.ts";
import { isTracked } from "../repository.ts";
import { secretAt } from "../secret-files.ts";
import { DEEP, isExact, isGlob, isUnknown, spell } from "../symbols.ts";
import type { Violation } from "./violation.ts";

type Use = "shows or copies" | "writes";

export async function objectToSecret(
  use: Use,
  target: string,
  scene: GuardContext,
  config: GuardConfig,
): Promise<Violation | undefined> {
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
  { path: target, query, argv: [program = ""] }: Extract<Act, { kind: "search" }>,
  scene: GuardContext,
  config: GuardConfig,
): Promise<Violation | undefined> {
  const isSecret = (path: string) => secretAt(path, scene) || matchesPath(config.secret_paths, path, scene);
  // `.env*` asks for a secret by its name, and `*.json` may only come across one.
  const spelt = physicalEntry(target.replaceAll(`/${DEEP}`, ""));
  if (isSecret(spelt)) return objectToSecret("shows or copies", target, scene, config);

  const secrets = target.includes(DEEP)
    ? entriesAtTop(dirname(spelt), scene).filter((path) => isSecret(path) && isNamed(target, path))
    : matchesOf(spelt).filter((path) => isSecret(path) || isSecret(physical(path)));
  // A pattern that cannot be known may fit any line. Only the search of a whole folder gets the benefit of the doubt.
  const mayFitAll = !target.includes(DEEP) && query.patterns.some(isUnknown);
  for (const file of secrets) {
    if (query.excluded.some((glob) => isNamed(glob, file))) continue;
    const { printsALine } = await import("../query.ts");
    const shows = mayFitAll || printsALine(query, peek(file));
    const objection = shows && (await objectToSecret("shows or copies", file, scene, config));
    if (!objection) continue;
    const glob = basename(file).startsWith(".env") ? ".env*" : basename(file);
    const option = program === "" ? `the glob !${glob}` : program === "rg" ? `-g '!${glob}'` : `--exclude='${glob}'`;
    return { ...objection, remedy: `Leave it out with ${option}, or use \`git grep\`.` };
  }
  return undefined;
}

/** Unlike the shell's, a search's `*` matches a leading dot. */
const isNamed = (glob: string, path: string) => new Bun.Glob(spell(basename(glob))).match(basename(path));

/** What lies right in the folders that a search starts from, and Hekate's keys at any depth below them. */
function entriesAtTop(start: string, scene: GuardContext): string[] {
  const folders = isGlob(start) ? matchesOf(start) : [start];
  if (folders.some((folder) => isWithin(scene.keys, folder))) folders.push(scene.keys);
  return folders.flatMap((folder) => namesIn(folder).map((name) => join(folder, name)));
}
