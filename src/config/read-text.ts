// Reading a file that a person wrote, and the errors that TOML, JSON and YAML have in common.
import { isUtf8 } from "node:buffer";
import { closeSync, openSync, readSync } from "node:fs";
import { decodeText } from "../system/decode.ts";
import { badInput, codeOf, type HekateError, messageOf } from "../system/errors.ts";
import { oneLine } from "../system/text.ts";

const MAX_BYTES = 16 * 1024 * 1024;
export const MAX_DEPTH = 64;

const REASONS: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "you may not read it",
};

/** A file's text, with every line end as `\n`. A file that is not text is refused. */
export function readText(path: string): string {
  const bytes = readBounded(path);
  const text = decodeText(bytes).replace(/\r\n?/g, "\n");
  // In valid UTF-8, a U+FFFD was in the file and does not stand for an invalid byte.
  const invalidAt = text.search(isUtf8(bytes) ? /\0/ : /[\0\uFFFD]/);
  if (invalidAt < 0) return text;
  throw badInput(`${path}:${lineAt(text, invalidAt)}: this is not UTF-8 or UTF-16 text`, "save the file as UTF-8");
}

/** Counts the bytes as it reads them, because a pipe has no size to check first. */
function readBounded(path: string): Buffer {
  const chunks: Buffer[] = [];
  let file: number | undefined;
  let size = 0;
  try {
    file = openSync(path, "r");
    while (size <= MAX_BYTES) {
      const chunk = Buffer.allocUnsafe(64 * 1024);
      const read = readSync(file, chunk);
      if (read === 0) return Buffer.concat(chunks);
      chunks.push(chunk.subarray(0, read));
      size += read;
    }
  } catch (error) {
    const reason = REASONS[codeOf(error) ?? ""] ?? messageOf(error);
    throw badInput(`cannot read ${path}: ${reason}`, "check the path and the file");
  } finally {
    if (file !== undefined) closeSync(file);
  }
  throw badInput(`cannot read ${path}: it is larger than 16 MB`, "check that it is the right file, or split it");
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}

const PASTED: [RegExp, string][] = [
  [/^\s*```/, "that line is a Markdown fence; remove it, and the one at the end"],
  [/[\u00A0\u200B\u202F]/, "that line holds a no-break or invisible space, as copied text can; type it again"],
  [/[“”‘’]/, 'an editor has curled the quotes; use plain ones, as in "text"'],
];

/** Names what copying and pasting left in a line that does not parse. A parser's message would not show it. */
export function pasteHint(text: string, line: number): string | undefined {
  const content = text.split("\n", line).at(-1) ?? "";
  return PASTED.find(([shape]) => shape.test(content))?.[1];
}

export function tooDeep(path: string, line: number): HekateError {
  return badInput(`${path}:${line}: it is nested more than ${MAX_DEPTH} deep`, "check that it is the right file");
}

export function givenTwice(path: string, line: number, key: string): HekateError {
  return badInput(`${path}:${line}: the key ${oneLine(key, 80)} is given twice`, "keep the one that you mean");
}
