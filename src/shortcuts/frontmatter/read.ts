import { entriesOf } from "./entries.ts";
import { readValue } from "./values.ts";

type Fields = Record<string, unknown>;
export type Page = { fields: Fields; body: string; bodyLine: number };

const MAX_HEADER_LINES = 1000;
const MAX_HEADER_CHARACTERS = 64_000;
const FENCE = /^-{3,}\s*$/;

/** A Markdown file's header and body, or the reason that it has no header. If a key is repeated, the last wins. */
export function readFrontmatter(text: string): Page | { fault: string } {
  const lines = text.split(/\r\n?|\n/);
  const start = lines.findIndex((line) => /\S/.test(line));
  if (!FENCE.test(lines[start]?.trimStart() ?? ""))
    return { fault: "it has no frontmatter: its first line is not ---" };

  const margin = lines[start]?.search(/\S/) ?? 0;
  const closing = (fence: RegExp) => lines.findIndex((line, at) => at > start && fence.test(line.slice(margin)));
  const end = [FENCE, /^\.{3}\s*$/].map(closing).find((at) => at >= 0);
  if (end === undefined) return { fault: "its frontmatter never ends: add a line of --- after it" };

  const header = lines.slice(start + 1, end).map((line) => line.trimEnd());
  if (header.length > MAX_HEADER_LINES || header.join("").length > MAX_HEADER_CHARACTERS) {
    return { fault: "its frontmatter is longer than 1,000 lines or 64,000 characters: move text into the body" };
  }
  return {
    fields: Object.fromEntries(entriesOf(header).map((entry) => [entry.key, readValue(entry)])),
    body: lines.slice(end + 1).join("\n"),
    bodyLine: end + 2,
  };
}
