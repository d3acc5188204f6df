// A file's name is bytes, and need not be UTF-8. Names that go from git back to git, or to the file system, are kept
// as "raw" strings, which have one character for each byte.
import { type GitOptions, gitList } from "./git.ts";

/** Output that `-z` separates, as raw strings. */
export function rawList(cwd: string, args: string[], options: GitOptions = {}): Promise<string[]> {
  return gitList(cwd, args, { ...options, encoding: "latin1" });
}

export const toRaw = (text: string) => Buffer.from(text).toString("latin1");

/** For a message. It may no longer name the file. */
export const readable = (raw: string) => Buffer.from(raw, "latin1").toString();

/** For the file system. */
export const pathIn = (folder: string, raw: string) => Buffer.from(`${toRaw(folder)}/${raw}`, "latin1");

/** For a git command that reads one name on each line. */
export function quoted(raw: string): string {
  return `"${raw.replace(/[^\w./-]/g, (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`)}"`;
}
