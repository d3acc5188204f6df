import { orUndefined } from "../../system/errors.ts";
import { dedent, type Entry } from "./entries.ts";
import { textOf, unquote, withoutComment } from "./text.ts";

export function readValue(entry: Entry): unknown {
  if (entry.shape === "prose") return textOf(entry);
  if (entry.shape === "list") return listOf(entry);
  const nested = entry.shape === "flag" || entry.key === "name" ? undefined : structureOf(entry);
  if (nested) return nested;

  const text = textOf(entry);
  if (entry.shape === "word") return text;
  if (entry.shape === "flag" && /^(true|yes|y|on|1)$/i.test(text)) return true;
  if (entry.shape === "flag" && /^(false|no|n|off|0)$/i.test(text)) return false;
  if (/^["'|>]/.test(entry.first)) return text;
  if (/^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  // A version such as 1.10 would not survive as a number.
  return /^-?\d/.test(text) && String(Number(text)) === text ? Number(text) : text;
}

/** A list or a table, where the entry is one in good YAML. */
function structureOf({ first, rest }: Entry): object | undefined {
  if (!/^([[{]|#\s|$)/.test(first)) return undefined;
  const lines = dedent(rest.map((line) => line.replace(/^\t+/, (tabs) => "  ".repeat(tabs.length))));
  const yaml = [first, ...lines].join("\n");
  // Anchors can make a few lines stand for gigabytes, or for a loop.
  if (/(^|[\s[{,:])&[^\s&]/.test(yaml) && yaml.includes("*")) return undefined;
  const value = orUndefined(() => Bun.YAML.parse(yaml));
  return typeof value === "object" && value !== null ? value : undefined;
}

function listOf(entry: Entry): unknown {
  const lines = [entry.first, ...entry.rest]
    .map((line) => withoutComment(line.trim(), false))
    .filter((line) => line && !line.startsWith("#"));
  const [first = ""] = lines;
  if (/^[-*](\s|$)/.test(first)) return cleanItems(lines.map((line) => line.replace(/^[-*]\s*/, "")));
  const table = /^(\{|[\w-]+:(\s|$))/.test(first) && structureOf(entry);
  if (table) return table;

  if (first.startsWith("[")) return cleanItems(splitOutside(lines.join(" ").replace(/^\[|\]$/g, ""), /,/));
  const separate = splitOutside(lines.join(" "), /,/);
  if (separate.length > 1 && !/^[|>]/.test(first)) return cleanItems(separate);
  const items = cleanItems(splitOutside(textOf(entry), /[,\n]/));
  const words = cleanItems(splitOutside(items[0] ?? "", /\s/));
  const areNames = items.length === 1 && words.every((word) => /^([A-Z~]|mcp__)/.test(word));
  return areNames && !isTitle(entry, words) ? words : items;
}

/** `Read Grep` is two tools, but `Code Reviewer` is one agent. */
function isTitle({ key }: Entry, words: string[]): boolean {
  return !/tools$/i.test(key) && !words.every((word) => word.startsWith("~"));
}

function cleanItems(items: string[]): string[] {
  return items.map((item) => unquote(item.trim()) ?? item.trim()).filter(Boolean);
}

/** Splits at separators that stand outside brackets and quotes, so `Bash(git add, git diff)` stays one item. */
function splitOutside(text: string, separator: RegExp): string[] {
  const items = [""];
  let depth = 0;
  for (const [piece] of text.matchAll(/(?<!\w)"[^"]*"|(?<!\w)'[^']*'|./gs)) {
    if ("([{".includes(piece)) depth++;
    if (")]}".includes(piece)) depth = Math.max(0, depth - 1);
    if (depth === 0 && piece.length === 1 && separator.test(piece)) items.push("");
    else items[items.length - 1] += piece;
  }
  return items;
}
