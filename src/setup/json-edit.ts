// Edits that leave every other byte alone. jsonc-parser's own `modify` also reformats the lines around an edit.
import type { Node } from "jsonc-parser/lib/esm/main.js";

const endOf = ({ offset, length }: Node) => offset + length;

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))?.[0] ?? "";
}

/** Adds a last item to a list, or with `key` a last property to an object, laid out as its neighbours are. */
export function withAppended(text: string, container: Node, value: unknown, key?: string): string {
  const label = key === undefined ? "" : `${JSON.stringify(key)}: `;
  const last = container.children?.at(-1);
  const isOneLine = last
    ? !text.slice(container.offset, last.offset).includes("\n")
    : container.parent && !text.trim().includes("\n");
  const from = last ? endOf(last) : container.offset + 1;
  const to = last ? from : endOf(container) - 1;
  const splice = (added: string) => text.slice(0, from) + (last ? "," : "") + added + text.slice(to);
  if (isOneLine) return splice(`${last ? " " : ""}${label}${JSON.stringify(value)}`);

  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const step = /\n([ \t]+)\S/.exec(text)?.[1] ?? "  ";
  const outer = indentAt(text, container.offset);
  const inner = newline + (last ? indentAt(text, last.offset) : outer + step);
  const block = inner + label + JSON.stringify(value, null, step).replaceAll("\n", inner);
  return splice(last ? block : block + newline + outer);
}

export function withReplaced(text: string, node: Node, value: string | number | boolean): string {
  return text.slice(0, node.offset) + JSON.stringify(value) + text.slice(endOf(node));
}

/** Takes a value out, with its key and its comma: the reverse of `withAppended`. */
export function withRemoved(text: string, value: Node): string {
  const member = value.parent?.type === "property" ? value.parent : value;
  const container = member.parent ?? member;
  const siblings = container.children ?? [];
  const previous = siblings[siblings.indexOf(member) - 1];
  const next = siblings[siblings.indexOf(member) + 1];
  if (previous) return text.slice(0, endOf(previous)) + text.slice(endOf(member));
  if (next) return text.slice(0, member.offset) + text.slice(next.offset);
  return text.slice(0, container.offset + 1) + text.slice(endOf(container) - 1);
}
