// A digest of all that decides what a set-up installs. A new version number or description does not.

import { statSync } from "node:fs";
import { basename, join, normalize } from "node:path";
import * as v from "valibot";
import { MANIFESTS } from "../config/generated-paths.ts";
import { gitList } from "../git/git.ts";
import { parseJson, readIfPresent } from "../system/files.ts";
import { digest } from "../system/ids.ts";
import type { Project } from "./run-script.ts";

/** The fields of package.json that a package manager does not read when it installs. */
const DESCRIPTIVE = new Set(
  "version description keywords homepage bugs license author contributors maintainers funding repository private files main module types typings exports sideEffects publishConfig".split(
    " ",
  ),
);

const RUNS_ON_INSTALL = /^(?:pre|post)?(?:install|prepare)$|^prepublish$/;

const objectSchema = v.record(v.string(), v.unknown());
const fieldsOf = (value: unknown) => v.parse(v.fallback(objectSchema, {}), value);
const withoutDescription = (value: unknown) => Object.entries(fieldsOf(value)).filter(([key]) => !DESCRIPTIVE.has(key));

function packageJson(text: string, setup: string): unknown {
  const parsed = parseJson(text);
  if (!v.is(objectSchema, parsed)) return text;
  const { scripts, ...manifest } = parsed;
  const names = Object.keys(fieldsOf(scripts));
  // One script may call any other.
  const runsScripts = names.some((name) => RUNS_ON_INSTALL.test(name) || setup.split(/\s+/).includes(name));
  return [withoutDescription(manifest), runsScripts && scripts];
}

/** It repeats the top package's description, under the name "". */
function packageLock(text: string): unknown {
  const parsed = parseJson(text);
  if (!v.is(objectSchema, parsed)) return text;
  const { packages, ...lock } = parsed;
  const { "": top, ...others } = fieldsOf(packages);
  return [withoutDescription(lock), withoutDescription(top), others];
}

/** A version under any other heading is a dependency's. */
const toml = (text: string) =>
  text
    .split(/^(?=\[)/m)
    .map((table) =>
      /^\[(?:(?:workspace\.)?package|project|tool\.poetry)\]/.test(table)
        ? table.replace(/^(?:version|description) *=.*/gm, "")
        : table,
    );

/** For each manifest whose whole text need not count, the part that does. */
const RELEVANT: Record<string, (text: string, setup: string) => unknown> = {
  "package.json": packageJson,
  "package-lock.json": packageLock,
  "Cargo.toml": toml,
  "pyproject.toml": toml,
};

/** It covers the manifests, any file that the command names, such as its script, and the files that are copied in. */
export async function setupFingerprint({ repo, recipe }: Project, worktree: string, copied: string[]): Promise<string> {
  const { setup = "" } = recipe;
  const named = (setup.match(/[\w./-]+\.\w+/g) ?? [])
    .filter((word) => !/^\/|\.\./.test(word))
    .map((path) => normalize(path));
  const pathspecs = [...MANIFESTS.map((name) => `:(glob)**/${name}`), ...named.map((path) => `:(literal)${path}`)];
  const manifests = (await gitList(worktree, ["ls-files", "-z", "--stage", "--", ...pathspecs])).map((entry) => {
    const path = entry.slice(entry.indexOf("\t") + 1);
    const pick = named.includes(path) ? undefined : RELEVANT[basename(path)];
    return pick ? [path, pick(readIfPresent(join(worktree, path)) ?? "", setup)] : entry;
  });
  const copies = copied.map((path) => [path, statSync(join(repo, path)).mtimeMs]);
  return digest(JSON.stringify([setup, manifests, copies]));
}
