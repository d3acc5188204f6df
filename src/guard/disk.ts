// The guard's view of the file system. Nothing here throws: what cannot be seen counts as absent.

import {
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  type Stats,
  statSync,
} from "node:fs";
import { join } from "node:path";
import { orUndefined } from "../system/errors.ts";
import { DEEP, isExact, isGlob, isUnknown, matchesName } from "./symbols.ts";

const MAX_PATH = 4096;
const MAX_LINKS = 40;
const MAX_SEGMENTS = 40;
const MAX_MATCHES = 2000;
const MAX_PEEK_BYTES = 256 * 1024;

export const entryAt = (path: string): Stats | undefined =>
  orUndefined(() => statSync(path, { throwIfNoEntry: false }));
export const isFolder = (path: string) => entryAt(path)?.isDirectory() === true;
export const namesIn = (folder: string) => orUndefined(() => readdirSync(folder)) ?? [];

/** Calls lstat first, which is far cheaper than the error that readlink throws for anything but a link. */
const linkAt = (path: string) =>
  orUndefined(() => lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() && readlinkSync(path));

/** The text of a small regular file, or "" for anything else. */
export function readSmallFile(path: string): string {
  const entry = entryAt(path);
  return (entry?.isFile() && entry.size <= MAX_PEEK_BYTES && orUndefined(() => readFileSync(path, "utf8"))) || "";
}

/** Leaves `..` in place, since what it means depends on the links before it. */
export function absolute(cwd: string, path: string): string {
  return path.startsWith("/") || isUnknown(path.charAt(0)) ? path : `${cwd}/${path}`;
}

/** Resolves symbolic links as the kernel would, as far as the path exists. Dangling links are followed too. */
export const physical = (path: string) => follow(path, { links: MAX_LINKS });

function follow(path: string, budget: { links: number }): string {
  if (!path.startsWith("/")) return path;
  const direct = isExact(path) && !path.includes("..") && orUndefined(() => resolveDirectly(path));
  if (direct) return direct;
  const walked: string[] = [];
  let exists = path.length < MAX_PATH;
  for (const name of path.split("/")) {
    if (name === "" || name === ".") continue;
    if (name === ".." && !isUnknown(walked.at(-1) ?? "")) {
      walked.pop();
      exists = path.length < MAX_PATH;
      continue;
    }
    const folder = exists ? `/${walked.join("/")}` : "";
    const target = exists && linkAt(join(folder, name));
    if (target && budget.links-- > 0) walked.splice(0, Infinity, ...segments(follow(absolute(folder, target), budget)));
    else walked.push(name);
    exists &&= entryAt(`/${walked.join("/")}`) !== undefined;
  }
  return `/${walked.join("/")}`;
}

/** A fast path for the usual cases: a path that exists, and a new name in a folder that exists. */
function resolveDirectly(path: string): string | undefined {
  if (existsSync(path)) return realpathSync(path);
  const cut = path.lastIndexOf("/") + 1;
  const folder = path.slice(0, cut);
  const name = path.slice(cut);
  return existsSync(folder) && !linkAt(path) ? join(realpathSync(folder), name) : undefined;
}

/** Like `physical`, but does not follow a link in the last segment, just as `rm` does not. */
export function physicalEntry(path: string): string {
  const cut = path.lastIndexOf("/") + 1;
  const name = path.slice(cut);
  return ["", ".", ".."].includes(name) ? physical(path) : join(physical(path.slice(0, cut)), name);
}

export const segments = (path: string) => path.split("/").filter(Boolean);

/** The entries that a glob matches now. A `DEEP` segment matches no subfolder here. */
export function matchesOf(glob: string): string[] {
  let found = segments(glob).length > MAX_SEGMENTS ? [] : ["/"];
  for (const name of segments(glob).filter((name) => name !== DEEP)) {
    const inside = (folder: string) => (isGlob(name) ? namesIn(folder).filter((n) => matchesName(name, n)) : [name]);
    const entries = found.flatMap((folder) => inside(folder).map((entry) => join(folder, entry)));
    found = [...new Set(entries)].slice(0, MAX_MATCHES);
  }
  return found.filter(entryAt);
}
