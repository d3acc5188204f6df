import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  lstatSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmSync,
  statSync,
} from "node:fs";
import { dirname, resolve } from "node:path";
import { codeOf, HekateError, messageOf } from "../system/errors.ts";
import { readIfPresent, writeAtomically } from "../system/files.ts";

/** What `init` or `uninstall` does to one file. All changes are shown first, and then written together. */
export type Change = {
  path: string;
  /** Undefined for a file that does not exist. */
  before: string | undefined;
  after: string | undefined;
  /** Its description for the user, which never holds a key. Empty for Hekate's own records. */
  lines: string[];
  /** By default a file keeps its mode, and a new one is for its owner alone. */
  mode?: number | undefined;
};

/** The change that gives a file this content, or none if it already has it. */
export function changeTo(path: string, after: string | undefined, lines: string[] = []): Change[] {
  const before = readIfPresent(path);
  return before === after ? [] : [{ path, before, after, lines }];
}

/** Where a link leads, even if nothing is there yet. Writing there keeps the link. */
function fileBehind(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  const isLink = existsSync(dirname(path)) && lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? resolve(realpathSync(dirname(path)), readlinkSync(path)) : path;
}

function put(file: string, content: string | Buffer | undefined, mode: number): void {
  if (content === undefined) {
    rmSync(file, { force: true });
    return;
  }
  writeAtomically(file, content);
  chmodSync(file, mode);
}

/** Makes every change or none. It is synchronous, so a Ctrl-C handler cannot run halfway through. */
export function applyChanges(changes: Change[]): void {
  const stale = changes.find(({ path, before }) => readIfPresent(path) !== before);
  if (stale)
    throw new HekateError(`${stale.path} has changed meanwhile; nothing was changed`, { hint: "run this again" });

  const undo: (() => void)[] = [];
  for (const { path, before, after, mode: wanted } of changes) {
    try {
      const file = fileBehind(path);
      const old = before === undefined ? undefined : readFileSync(file);
      const mode = old ? statSync(file).mode & 0o777 : 0o600;
      // A rename would replace even a file that its owner has made read-only.
      if (old) accessSync(file, constants.W_OK);
      put(file, after, wanted ?? mode);
      undo.unshift(() => put(file, old, mode));
    } catch (cause) {
      for (const step of undo) step();
      const why = ["EACCES", "EROFS", "EPERM"].includes(codeOf(cause) ?? "") ? "it is read-only" : messageOf(cause);
      throw new HekateError(`cannot write ${path}: ${why}; nothing was changed`, {
        hint: "make it writable, and run this again",
        cause,
      });
    }
  }
}

/** The changes as a person reads them. */
export function describeChanges(changes: Change[]): string {
  return changes
    .filter(({ lines }) => lines.length > 0)
    .map(({ path, lines }) => [path, ...lines.map((line) => `  ${line}`)].join("\n"))
    .join("\n");
}

/** The changes as a script reads them. */
export function listChanges(changes: Change[]) {
  return changes.map(({ path, before, after, lines }) => ({
    path,
    action: before === undefined ? "create" : after === undefined ? "delete" : "edit",
    lines,
  }));
}
