import { closeSync, openSync, readSync } from "node:fs";
import * as v from "valibot";
import { badInput, codeOf, type HekateError, messageOf } from "../system/errors.ts";
import { didYouMean } from "../system/suggest.ts";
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
export function pastingSlip(text: string, line: number): string | undefined {
  const content = text.split("\n", line).at(-1) ?? "";
  return PASTED.find(([shape]) => shape.test(content))?.[1];
}

export function tooDeep(path: string, line: number): HekateError {
  return badInput(`${path}:${line}: it is nested more than ${MAX_DEPTH} deep`, "check that it is the right file");
}

export function givenTwice(path: string, line: number, key: string): HekateError {
  return badInput(`${path}:${line}: the key ${oneLine(key, 80)} is given twice`, "keep the one that you mean");
}

export type KeyPath = (string | number)[];

/** Where a value came from, so that an error can point at it. */
export type Source = {
  name: string;
  lineOf?: (path: KeyPath) => number | undefined;
  /** What to do about a key that is unknown where it stands, if the document's kind knows better than a list of keys. */
  remedyFor?: (key: string) => string | undefined;
};

const TABLE_RULE = "must be a table of keys and values";

/** Validates a person's document, and words the first fault for them. */
export function validate<Schema extends v.GenericSchema>(schema: Schema, value: unknown, source: Source) {
  const refuse = (path: KeyPath, cause: (name: string) => string, hint = "correct that value") => {
    const line = source.lineOf?.(path);
    const name = path.map((key, i) => (typeof key === "number" ? `[${key}]` : i > 0 ? `.${key}` : key)).join("");
    return badInput(`${source.name}${line ? `:${line}` : ""}: ${cause(oneLine(name, 120) || "the document")}`, hint);
  };
  const { success, output, issues } = v.safeParse(schema, value);
  const list = listTakenForTable(value, output);
  if (list) throw refuse(list, (name) => `${name} ${TABLE_RULE}, not a list`);
  if (success) return output as v.InferOutput<Schema>;

  // A misspelt key also leaves the right one missing; the misspelling is the cause.
  const stray = issues.find(({ type, expected }) => type === "strict_object" && expected === "never");
  const { type, message, received, input, path: steps = [] } = stray ?? issues[0];
  const path = steps.map(({ key }) => (typeof key === "number" ? key : String(key)));
  if (stray) {
    const [key, known] = [String(path.at(-1)), message.split(" ")];
    const hint = didYouMean(key, known) ?? source.remedyFor?.(key) ?? `the keys here are ${known.join(", ")}`;
    throw refuse(path, (name) => `unknown key ${name}`, hint);
  }
  if (received === "undefined" && path.length > 0) throw refuse(path, (name) => `${name} is missing`, "add it");
  if (path.at(-1) === "key_env") {
    // What stands there by mistake is often the key itself, so it is not repeated.
    const hint = String(input).startsWith("$")
      ? "leave out the $"
      : "to store the key itself, paste it into hekate init";
    throw refuse(path, (name) => `${name} ${message}`, hint);
  }
  const rule = type === "strict_object" || type === "record" ? TABLE_RULE : message;
  throw refuse(path, (name) => `${name} ${rule}, not ${described(input, received, rule)}`);
}

/** A wrong value in a few words. `received` is valibot's account, which takes a TOML table for null. */
function described(input: unknown, received: string, rule: string): string {
  if (input === null || input === undefined) return "nothing";
  if (received === "Array") return "a list";
  if (received === "Object" || received === "null") return "a table";
  // As in `glm = "<key>"` and `url = "user:<password>@host"`.
  const mayBeSecret = typeof input === "string" && (rule === TABLE_RULE || /:\S*@/.test(input));
  return mayBeSecret ? "this text" : oneLine(received, 80);
}

/** To valibot a list is a table whose keys are 0, 1 and so on, so `[[repos]]` would pass and mean nothing. */
function listTakenForTable(input: unknown, output: unknown): KeyPath | undefined {
  if (input === output || typeof input !== "object" || typeof output !== "object" || !input || !output)
    return undefined;
  if (Array.isArray(input) && !Array.isArray(output)) return [];
  for (const [key, inner] of Object.entries(output)) {
    const below = listTakenForTable(Reflect.get(input, key), inner);
    if (below) return [Array.isArray(output) ? Number(key) : key, ...below];
  }
  return undefined;
}
