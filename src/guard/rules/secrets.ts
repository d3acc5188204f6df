import { basename, dirname, join } from "node:path";
import type { GuardConfig } from "../../config/guard.ts";
import { isWithin } from "../../system/files.ts";
import { type GuardContext, zoneOf } from "../context.ts";
import { matchesOf, namesIn, physical, physicalEntry, readSmallFile } from "../disk.ts";
import type { CallEffect } from "../effects.ts";
import { matchesPath } from "../patterns.ts";
import { isTracked } from "../repository.ts";
import { secretAt } from "../secret-files.ts";
import { DEEP, display, isExact, isGlob, isUnknown } from "../symbols.ts";
import type { Violation } from "./violation.ts";

export async function checkSecret(
  use: "shows or copies" | "writes",
  target: string,
  context: GuardContext,
  config: GuardConfig,
): Promise<Violation | undefined> {
  const matches = isGlob(target) ? matchesOf(physicalEntry(target)) : [];
  // Also check the glob's own text: a search goes deeper than the guard looks, and matches may appear later.
  const files =
    matches.length === 0 || target.includes(DEEP) ? [...matches, target.replaceAll(`/${DEEP}`, "")] : matches;
  for (const file of files) {
    // Check both the name of a link and the name of its target.
    for (const path of new Set([physicalEntry(file), physical(file)])) {
      if (matchesPath(config.allow_paths, path, context)) continue;
      const secret = matchesPath(config.secret_paths, path, context)
        ? "secret by the user's config"
        : secretAt(path, context);
      if (!secret || (await isShared(secret, path, context))) continue;
      // Trying a program on an env file of its own making overwrites nobody's secret.
      if (use === "writes" && secret === "an env file" && zoneOf(path, context) === "temporary") continue;
      const remedy = "Give its path to the program that needs it (as with `ssh -i`), or ask the user.";
      const what = `${use} ${display(path)}, which is ${secret}`;
      return { rule: "secrets", what, remedy: secret === "an env file" ? undefined : remedy };
    }
  }
  return undefined;
}

/** What git tracks, such as a test key, is known to all who have the repository. A repository of dotfiles is private. */
async function isShared(secret: string, path: string, context: GuardContext): Promise<boolean> {
  const isFixture = (secret === "a private key" || secret === "a credentials file") && zoneOf(path, context) !== "home";
  return (isFixture || secret === "an env file") && isExact(path) && (await isTracked(path));
}

/** Searching a folder is normal, so it is denied only if it would print a line of a secret file directly in it. */
export async function checkSearch(
  { path: target, query, argv: [program = ""] }: Extract<CallEffect, { kind: "search" }>,
  context: GuardContext,
  config: GuardConfig,
): Promise<Violation | undefined> {
  const isSecret = (path: string) => secretAt(path, context) || matchesPath(config.secret_paths, path, context);
  // `.env*` names a secret explicitly, whereas `*.json` may only happen to match one.
  const literal = physicalEntry(target.replaceAll(`/${DEEP}`, ""));
  if (isSecret(literal)) return checkSecret("shows or copies", target, context, config);

  const secrets = target.includes(DEEP)
    ? entriesAtTop(dirname(literal), context).filter((path) => isSecret(path) && isNamed(target, path))
    : matchesOf(literal).filter((path) => isSecret(path) || isSecret(physical(path)));
  // An unknown pattern is assumed to match every line, except in a recursive search.
  const mayFitAll = !target.includes(DEEP) && query.patterns.some(isUnknown);
  for (const file of secrets) {
    if (query.excluded.some((glob) => isNamed(glob, file))) continue;
    const { printsALine } = await import("../query.ts");
    const shows = mayFitAll || printsALine(query, readSmallFile(file));
    const violation = shows && (await checkSecret("shows or copies", file, context, config));
    if (!violation) continue;
    const glob = basename(file).startsWith(".env") ? ".env*" : basename(file);
    const option = program === "" ? `the glob !${glob}` : program === "rg" ? `-g '!${glob}'` : `--exclude='${glob}'`;
    return { ...violation, remedy: `Leave it out with ${option}, or use \`git grep\`.` };
  }
  return undefined;
}

/** Unlike the shell's, a search's `*` matches a leading dot. */
const isNamed = (glob: string, path: string) => new Bun.Glob(display(basename(glob))).match(basename(path));

/** The direct entries of the folders that a search starts from, and Hekate's keys at any depth below them. */
function entriesAtTop(start: string, context: GuardContext): string[] {
  const folders = isGlob(start) ? matchesOf(start) : [start];
  if (folders.some((folder) => isWithin(context.keys, folder))) folders.push(context.keys);
  return folders.flatMap((folder) => namesIn(folder).map((name) => join(folder, name)));
}
