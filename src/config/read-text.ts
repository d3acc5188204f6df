// A file's text as people save it, and the faults that any syntax shares.
import { closeSync, openSync, readSync } from "node:fs";
import { badInput, codeOf, type HekateError, messageOf } from "../system/errors.ts";
import { oneLine } from "../system/text.ts";

const MAX_BYTES = 16 * 1024 * 1024;
export const MAX_DEPTH = 64;

const REASONS: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "you may not read it",
};

/** A file's text, whichever of the usual encodings and line ends it was saved with. */
export function readText(path: string): string {
  return decode(readBounded(path), path).replace(/\r\n?/g, "\n");
}

/** By reading and not by its size, since a pipe has none. */
function readBounded(path: string): Buffer {
  const chunks: Buffer[] = [];
  let [file, size]: [number | undefined, number] = [undefined, 0];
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
    throw badInput(
      `cannot read ${path}: ${REASONS[codeOf(error) ?? ""] ?? messageOf(error)}`,
      "check the path and the file",
    );
  } finally {
    if (file !== undefined) closeSync(file);
  }
  throw badInput(`cannot read ${path}: it is larger than 16 MB`, "check that it is the right file, or split it");
}

function encodingOf([first, second]: Buffer): "utf-8" | "utf-16le" | "utf-16be" {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return "utf-16le";
  return (first === 0xfe && second === 0xff) || first === 0 ? "utf-16be" : "utf-8";
}

/** Which legacy encoding a file has cannot be told, and a guess would change a command or a description unseen. */
function decode(bytes: Buffer, path: string): string {
  const encoding = encodingOf(bytes);
  const text = new TextDecoder(encoding).decode(bytes).replace(/^\uFEFF+/, "");
  const lost = text.includes("\uFFFD") && !isWellEncoded(bytes, encoding);
  const at = text.indexOf(lost ? "\uFFFD" : "\0");
  if (at < 0) return text;
  throw badInput(`${path}:${lineAt(text, at)}: this is not UTF-8 or UTF-16 text`, "save the file as UTF-8");
}

function isWellEncoded(bytes: Buffer, encoding: ReturnType<typeof encodingOf>): boolean {
  try {
    new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}

const PASTED: [RegExp, string][] = [
  [/^\s*```/, "that line is a Markdown fence; remove it, and the one at the end"],
  [/[\u00A0\u200B\u202F]/, "that line holds a no-break or invisible space, as copied text can; type it again"],
  [/[“”‘’]/, 'an editor has curled the quotes; use plain ones, as in "text"'],
];

/** For a line that does not parse: what pasting has left in it, which a parser's own message would not show. */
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
