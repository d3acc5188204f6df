// Cuts a header into keys, each with the lines that belong to it.
import { knownKey, type Shape } from "./keys.ts";

export type Entry = { key: string; shape: Shape | undefined; first: string; rest: string[] };

const KEY_LINE = /^["']?([\p{L}_$][\p{L}\p{N}_.-]*(?: \w+){0,2})["']?[ \t]*:(.*)$/su;
const SPEAKER = /^(user|assistant|human|commentary)$/i;

export function entriesOf(header: string[]): Entry[] {
  const entries: Entry[] = [];
  const lines = dedent(header);
  let enclosedTo = -1;
  for (const [at, line] of lines.entries()) {
    const current = entries.at(-1);
    const enclosed = at <= enclosedTo;
    if (!enclosed && isComment(line, current)) continue;
    const entry = enclosed ? undefined : startOf(line, current);
    if (entry) entries.push(entry);
    else current?.rest.push(line);

    if (entry) enclosedTo = endOfQuote(entry.first, lines, at);
    if ((entry ?? current)?.shape === "prose" && at >= enclosedTo)
      enclosedTo = Math.max(enclosedTo, endOfTag(lines, at));
  }
  return entries;
}

/** Takes off the indentation that the first line of text has. */
export function dedent(lines: string[]): string[] {
  const depth = lines.find((line) => /\S/.test(line))?.search(/\S/) ?? 0;
  return depth === 0 ? lines : lines.map((line) => line.slice(Math.min(depth, line.search(/\S|$/))));
}

/** In prose that continues without indentation, `#482 is an example` is text and not a comment. */
function isComment(line: string, current: Entry | undefined): boolean {
  return line.startsWith("#") && !(current && continuesUnindented(current) && /^#\d/.test(line));
}

function startOf(line: string, current: Entry | undefined): Entry | undefined {
  const [, written, value = ""] = KEY_LINE.exec(line) ?? [];
  if (written === undefined) return undefined;
  const known = knownKey(written);
  // As in `https://…`.
  if (!known && /^\S/.test(value)) return undefined;
  if (current?.shape === "prose") {
    const readsAsSentence = /^\p{Lu}| /u.test(written);
    if (SPEAKER.test(written) || (readsAsSentence && continuesUnindented(current))) return undefined;
    if (!known && written.includes(" ") && !/^["'|>]/.test(current.first)) return undefined;
  }
  return { key: known?.key ?? written, shape: known?.shape, first: value.trim(), rest: [] };
}

/** Whether prose has unindented lines, or ends in a colon that introduces some. */
function continuesUnindented({ shape, first, rest }: Entry): boolean {
  return shape === "prose" && (rest.some((line) => /^\S/.test(line)) || (first.endsWith(":") && !rest.some(Boolean)));
}

/** The line that closes a quote which the value leaves open, unless one of the usual keys comes first. */
function endOfQuote(first: string, lines: string[], at: number): number {
  const [quote] = first;
  if (quote !== '"' && quote !== "'") return -1;
  const withoutEscapes = first.slice(1).replace(/\\.|''/g, "");
  if (withoutEscapes.includes(quote)) return -1;
  const margin = lines.findIndex((line, i) => i > at && /^[a-z]/.test(line) && knownKey(line.split(":")[0] ?? ""));
  const closes = (line: string) => line.endsWith(quote) && line.replace(/\\./g, "").split(quote).length % 2 === 0;
  return lines.findIndex((line, i) => i > at && (margin < 0 || i < margin) && closes(line.trimEnd()));
}

/** The line that closes a tag such as `<example>` which this line leaves open. Nothing between them is a key. */
function endOfTag(lines: string[], at: number): number {
  const line = lines[at] ?? "";
  const tags = new Set(Array.from(line.matchAll(/<([a-z][\w-]*)(?: [^<>]*)?>/gi), ([, tag]) => tag));
  const open = [...tags].filter((tag) => line.lastIndexOf(`<${tag}`) > line.lastIndexOf(`</${tag}>`));
  return Math.max(-1, ...open.map((tag) => lines.findIndex((later, i) => i > at && later.includes(`</${tag}>`))));
}
