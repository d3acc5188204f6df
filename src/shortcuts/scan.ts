import { type Dirent, lstatSync, readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { codeOf, messageOf } from "../system/errors.ts";
import { isWithin } from "../system/files.ts";
import type { Place, Skipped, Source } from "./sources.ts";

export type Found = { path: string; source: Source; changedAt: number; size: number };

export const MARKDOWN = /\.(md|mdc|markdown)$/i;
const NEVER_ENTERED = ["node_modules", ".git"];
const MAYBE = { throwIfNoEntry: false } as const;

/**
 * Every Markdown file of the sources, once. This runs for each prompt that has a shortcut, so a plain file costs one
 * system call and little else: paths are joined by hand, and files are compared only if a link was met.
 */
export function scan({ root, sources }: Place): { found: Found[]; skipped: Skipped[] } {
  const found: Found[] = [];
  const skipped: Skipped[] = [];
  const entered = new Set<string>();
  /** The real paths of what was reached through a link. */
  const linked = new Map<string, string>();

  function take(path: string, real: string, source: Source, { ctimeMs, size }: Stats): void {
    found.push({ path, source, changedAt: ctimeMs, size });
    if (real !== path) linked.set(path, real);
  }

  function follow(path: string, source: Source): void {
    const real = realpathSync(path);
    // A repository is untrusted: its links must not bring a file from elsewhere into a prompt.
    if (source.origin === "project" && !isWithin(real, root)) {
      skipped.push({ path, reason: "it leads out of the project; to use it, add its folder to your own config" });
      return;
    }
    const stats = statSync(real);
    if (stats.isDirectory()) enter(path, real, source);
    else if (stats.isFile() && MARKDOWN.test(path)) take(path, real, source, stats);
  }

  function enter(folder: string, real: string, source: Source): void {
    if (entered.has(real)) return;
    entered.add(real);
    // The other files of a skill's folder are supporting files, not entities.
    const page = `${folder}/SKILL.md`;
    const skill = folder !== source.folder || !source.type ? lstatSync(page, MAYBE) : undefined;
    if (skill?.isFile()) take(page, real === folder ? page : `${real}/SKILL.md`, source, skill);
    else if (skill?.isSymbolicLink()) follow(page, source);
    else for (const entry of readdirSync(folder, { withFileTypes: true })) visit(entry, folder, real, source);
  }

  function visit(entry: Dirent, folder: string, realFolder: string, source: Source): void {
    const { name } = entry;
    const path = `${folder}/${name}`;
    const real = realFolder === folder ? path : `${realFolder}/${name}`;
    try {
      if (entry.isFile()) {
        if (name.endsWith(".md") || MARKDOWN.test(name)) take(path, real, source, lstatSync(path));
      } else if (entry.isSymbolicLink()) follow(path, source);
      else if (entry.isDirectory() && !NEVER_ENTERED.includes(name)) enter(path, real, source);
    } catch (error) {
      skipped.push(unreadable(path, error));
    }
  }

  for (const source of sources) {
    try {
      follow(source.folder, source);
    } catch (error) {
      skipped.push(unreadable(source.folder, error));
    }
  }
  if (linked.size === 0) return { found, skipped };
  const sameFiles = Map.groupBy(found, ({ path }) => linked.get(path) ?? path);
  return { found: [...sameFiles.values()].flatMap(([first]) => first ?? []), skipped };
}

function unreadable(path: string, error: unknown): Skipped {
  const leadsNowhere = ["ENOENT", "ELOOP"].includes(codeOf(error) ?? "");
  return { path, reason: leadsNowhere ? "it is a link that leads nowhere" : `it cannot be read: ${messageOf(error)}` };
}
