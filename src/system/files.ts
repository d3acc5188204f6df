import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { codeOf, orUndefined } from "./errors.ts";

export const readIfPresent = (path: string): string | undefined => bytesIfPresent(path)?.toString();

export function bytesIfPresent(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch (error) {
    if (["ENOENT", "ENOTDIR", "EISDIR"].includes(codeOf(error) ?? "")) return undefined;
    throw error;
  }
}

/** What a folder holds; nothing if there is no such folder. */
export function namesIn(folder: string): string[] {
  return existsSync(`${folder}/`) ? readdirSync(folder) : [];
}

/** Whether a path is the folder or lies below it, by their spelling alone. */
export function isWithin(path: string, folder: string): boolean {
  return `${path}/`.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
}

/** Readers see the old content or the new, never a part. */
export function writeAtomically(path: string, content: string | Uint8Array, mode = 0o600): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const partial = `${path}.${process.pid}.partial`;
  writeFileSync(partial, content, { mode });
  renameSync(partial, path);
}

/** Undefined for text that is not JSON, so that the caller's schema rejects it like any other bad input. */
export function parseJson(text: string): unknown {
  return orUndefined(() => JSON.parse(text));
}

/** "a/b/c" is in "", "a/" and "a/b/". */
export function foldersOf(path: string): string[] {
  return ["", ...[...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1))];
}
