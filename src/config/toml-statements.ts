// smol-toml keeps no positions, so a second parser finds them in a document that smol-toml has accepted.
import { type AST, getStaticTOMLValue, parseTOML } from "toml-eslint-parser";
import type { KeyPath } from "./validate.ts";

/** A `[header]` or a `key = value`. */
export type Statement = {
  path: KeyPath;
  /** The header that it stands under, or its own. */
  table: KeyPath;
  line: number;
  /** The offset at which its value ends, or a header's key. */
  end: number;
  /** A header has none. */
  valueStart?: number;
};

export function startsWith(path: KeyPath, prefix: KeyPath): boolean {
  return prefix.every((key, index) => path[index] === key);
}

export function statementsOf(text: string): Statement[] {
  return parseTOML(text, { tomlVersion: "1.1" }).body[0].body.flatMap((node) => {
    if (node.type === "TOMLKeyValue") return assignment(node, []);
    const table = node.resolvedKey;
    const header = { path: table, table, line: node.loc.start.line, end: node.key.range[1] };
    return [header, ...node.body.map((pair) => assignment(pair, table))];
  });
}

function assignment({ key, value, loc }: AST.TOMLKeyValue, table: KeyPath): Statement {
  const [valueStart, end] = value.range;
  return { path: [...table, ...getStaticTOMLValue(key)], table, line: loc.start.line, end, valueStart };
}
