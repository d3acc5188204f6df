import { parse, stringify } from "smol-toml";
import { type Statement, startsWith, statementsOf } from "../config/toml-statements.ts";

/** An empty object stands for a table that only has to exist. */
export type Setting = { path: string[]; value: string | boolean | Record<string, never> };

/** The document with this one value set, and its comments, order and layout as they were. */
export function withSetting(text: string, { path, value }: Setting): string {
  const statements = statementsOf(text);
  const isTable = typeof value === "object";
  if (isTable && statements.some((statement) => startsWith(statement.path, path))) return text;

  // The statement that sets the key itself, or an inline table that holds it.
  const holder = statements.find((statement) => statement.valueStart !== undefined && startsWith(path, statement.path));
  if (holder) {
    const old = parse(`value = ${text.slice(holder.valueStart, holder.end)}`).value;
    const spelt = inline(merged(old, path.slice(holder.path.length), value));
    return text.slice(0, holder.valueStart) + spelt + text.slice(holder.end);
  }

  if (isTable) return appended(text, `[${dotted(path)}]`);
  const table = path.slice(0, -1);
  const line = (under: Statement["table"]) => `${dotted(path.slice(under.length))} = ${inline(value)}`;
  const sibling = statements.findLast((other) => startsWith(other.path, table) && other.table.length <= table.length);
  if (sibling) {
    const lineEnd = `${text}\n`.indexOf("\n", sibling.end);
    return `${text.slice(0, lineEnd)}\n${line(sibling.table)}${text.slice(lineEnd) || "\n"}`;
  }
  return table.length === 0 ? `${line([])}\n${text}` : appended(text, `[${dotted(table)}]\n${line(table)}`);
}

function appended(text: string, block: string): string {
  const gap = text === "" || text.endsWith("\n\n") ? "" : text.endsWith("\n") ? "\n" : "\n\n";
  return `${text}${gap}${block}\n`;
}

function merged(old: unknown, [key, ...rest]: string[], value: Setting["value"]): unknown {
  if (key === undefined) return typeof value === "object" ? (old ?? value) : value;
  const table: Record<string, unknown> = typeof old === "object" ? { ...old } : {};
  return { ...table, [key]: merged(table[key], rest, value) };
}

const dotted = (keys: string[]) => keys.map((key) => (/^[\w-]+$/.test(key) ? key : inline(key))).join(".");

function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  if (typeof value !== "object" || value === null) return stringify({ value }).slice("value = ".length).trimEnd();
  const pairs = Object.entries(value).map(([key, inner]) => `${dotted([key])} = ${inline(inner)}`);
  return `{ ${pairs.join(", ")} }`;
}
