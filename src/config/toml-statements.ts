// The TOML parser keeps no positions. This finds them in a document that it has accepted.
import { parse } from "smol-toml";
import type { KeyPath } from "./validate.ts";

/** A `[header]` or a `key = value`. `end` is before any comment. */
export type Statement = {
  path: KeyPath;
  /** The header that it stands under, or its own. */
  table: KeyPath;
  start: number;
  end: number;
  /** Where the value starts; a header has none. */
  valueStart: number | undefined;
};

const STRING = /"""(?:\\.|[^\\])*?"{3,5}|'''.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'/;
const TOKEN = new RegExp(`${STRING.source}|#[^\\n]*|[[\\]{}=\\n]|[^\\s"'#[\\]{}=]+|$`, "gs");

export function startsWith(path: KeyPath, prefix: KeyPath): boolean {
  return prefix.every((key, index) => path[index] === key);
}

export function statementsOf(text: string): Statement[] {
  const entries = new Map<string, number>();
  let table: KeyPath = [];
  return spansOf(text).map(({ start, end, equals, valueStart }) => {
    if (equals !== undefined)
      return { path: [...table, ...keysOf(text.slice(start, equals))], table, start, end, valueStart };
    const header = text.slice(start, end);
    const keys = keysOf(header.replace(/^\[+|\]+$/g, ""));
    table = [];
    for (const [index, key] of keys.entries()) {
      table.push(key);
      const list = JSON.stringify(table);
      if (header.startsWith("[[") && index === keys.length - 1) entries.set(list, (entries.get(list) ?? -1) + 1);
      const entry = entries.get(list);
      if (entry !== undefined) table.push(entry);
    }
    return { path: table, table, start, end, valueStart };
  });
}

type Span = { start: number; end: number; equals?: number; valueStart?: number };

function spansOf(text: string): Span[] {
  const spans: Span[] = [];
  let open: Span | undefined;
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token === "\n" || token === "" || token.startsWith("#")) {
      if (depth === 0) open = undefined;
      continue;
    }
    if (!open) {
      open = { start: index, end: index };
      spans.push(open);
    }
    if (open.equals !== undefined) open.valueStart ??= index;
    else if (token === "=") open.equals = index;
    if (token === "[" || token === "{") depth++;
    if (token === "]" || token === "}") depth--;
    open.end = index + token.length;
  }
  return spans;
}

/** The parts of a dotted key, unquoted by the parser itself. */
function keysOf(dotted: string): string[] {
  const keys: string[] = [];
  for (
    let inner: unknown = parse(`${dotted} = 0`);
    typeof inner === "object" && inner;
    inner = Object.values(inner)[0]
  ) {
    keys.push(...Object.keys(inner));
  }
  return keys;
}
