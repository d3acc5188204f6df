// The guard represents a shell word as a string, with private-use characters as placeholders for unknown parts.
// Because it is plain text, such a word survives concatenation, a pipe, and a second parse by `eval` or `bash -c`.

/** Any text, which may be empty or hold slashes. */
export const UNKNOWN = "\ue000";
/** Like `UNKNOWN`, but the value may come from a secret file that was sourced. */
export const LOADED = "\ue001";
/** A harmless part of one file name: a process id, a date, a suffix from `mktemp`, a name that a filter selected. */
export const SOME = "\ue002";
/** An unquoted `*`, `?` and `[`. */
export const STAR = "\ue003";
const ONE = "\ue004";
const SET = "\ue005";
/** A path segment that stands for zero or more folders, as in a recursive search. */
export const DEEP = "\ue006";
/** Like `UNKNOWN`, but it holds the ids of processes that were found by name or port. */
export const FOUND = "\ue007";
/** Starts the word that `<(…)` becomes; the rest of that word is the content. */
export const PIPE_FILE = "/dev/fd/63\n";

const SPELLING: Record<string, string> = { [STAR]: "*", [ONE]: "?", [SET]: "[", [DEEP]: "**" };

export const isUnknown = (word: string) => /[\ue000\ue001\ue007]/.test(word);
export const isGlob = (word: string) => /[\ue003-\ue006]/.test(word);
export const isExact = (word: string) => !/[\ue000-\ue007]/.test(word);

/** Removes from outside text any character that could be mistaken for a placeholder. */
export const sanitize = (text: string) => text.replace(/[\ue000-\ue00f]/g, "\ufffd");

/** A word with its placeholders made readable. */
export const display = (word: string) => word.replace(/[\ue000-\ue007]/g, (symbol) => SPELLING[symbol] ?? "…");

/** Turns `*`, `?` and `[` into active glob characters. */
export function asGlob(text: string): string {
  return text
    .replaceAll("*", STAR)
    .replaceAll("?", ONE)
    .replace(/\[(?=[^\]/]{1,40}\])/g, SET);
}

/** The source of a regular expression for a glob. `any` is the expression for one wildcard character. */
export function globSource(glob: string, any = "[^/]"): string {
  return glob.replace(/\ue005[^\]]*\]|\ue003+|[\ue004$()*+.?[\\\]^{|}]/g, (piece) => {
    if (piece.startsWith(STAR)) return `${any}*`;
    if (piece === ONE) return any;
    if (!piece.startsWith(SET)) return `\\${piece}`;
    const set = `[${piece.slice(1, -1).replace(/^!/, "^")}]`;
    return /^\[\^?(?:a-z|A-Z|0-9|[\w.])+\]$/.test(set) ? set : any;
  });
}

/** Whether the shell would match this file name. Only a dot matches a leading dot. */
export function matchesName(glob: string, name: string): boolean {
  if (!isGlob(glob)) return glob === name;
  if (name.startsWith(".") && !glob.startsWith(".")) return false;
  return new Bun.Glob(display(glob.replace(/[*?[{}\\!]/g, "\\$&").replaceAll(`${SET}\\!`, `${SET}!`))).match(name);
}
