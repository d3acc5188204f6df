import { parse, TomlError } from "smol-toml";
import type * as v from "valibot";
import { badInput, orUndefined } from "../system/errors.ts";
import { givenTwice, MAX_DEPTH, pasteHint, readText, tooDeep } from "./read-text.ts";
import { startsWith, statementsOf } from "./toml-statements.ts";
import { type KeyPath, validate } from "./validate.ts";

export function readToml<Schema extends v.GenericSchema>(path: string, schema: Schema): v.InferOutput<Schema> {
  const text = readText(path);
  const document = parseToml(text, path);
  const lineOf = (keys: KeyPath) => lineOfKey(text, keys);

  // A provider's name is read in any letter case, so the later of two spellings would silently replace the earlier.
  const seen = new Set<string>();
  for (const name of typeof document.providers === "object" ? Object.keys(document.providers) : []) {
    const plain = name.trim().toLowerCase();
    if (seen.has(plain)) throw givenTwice(path, lineOf(["providers", name]) ?? 1, `providers.${plain}`);
    seen.add(plain);
  }
  return validate(schema, document, { name: path, lineOf, remedyFor: (key) => remedyFor(key, schema) });
}

/** An unknown key is often a valid one under the wrong header, or an attempt to write an API key into the file. */
function remedyFor(key: string, schema: v.GenericSchema): string | undefined {
  if (/^(api_?)?(key|token)$/i.test(key)) return "name its variable in key_env, or paste the key into hekate init";
  const top = entriesOf(schema);
  if (Object.hasOwn(top, key)) return "did you mean to put it at the top, above the first [header]?";
  const [owner, another] = Object.entries(top).filter(([, inner]) => Object.hasOwn(entriesOf(inner), key));
  return owner && !another ? `did you mean to put it under [${owner[0]}]?` : undefined;
}

function entriesOf(schema: object): Record<string, object> {
  if ("wrapped" in schema) return entriesOf(Object(schema.wrapped));
  return "entries" in schema ? Object(schema.entries) : {};
}

function parseToml(text: string, path: string) {
  try {
    return parse(text, { maxDepth: MAX_DEPTH });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const cause = error.message.split("\n")[0]?.replace("Invalid TOML document: ", "") ?? "";
    if (cause.includes("nested")) throw tooDeep(path, error.line);
    const hint = pasteHint(text, error.line) ?? hintFor(cause, text.split("\n")[error.line - 1] ?? "");
    throw badInput(`${path}:${error.line}: ${cause}`, hint);
  }
}

const COMMON_MISTAKES: [RegExp, string][] = [
  [/^\s*\[[^\]]*$/, "close the header with ]"],
  [/^\s*\[[^"']*[/~]/, 'put the path in quotes, as in [repos."~/work"]'],
  [/^\s*[\w-]+\s*:/, "write key = value; TOML has no colon there"],
  [/=\s*(true|false|yes|no|on|off)\s*$/i, "write true or false, in lower case"],
  [/^[^"]*"[^"]*$/, "close the quote"],
];

function hintFor(cause: string, line: string): string {
  if (cause.includes("redefine")) return "keep the one that you mean";
  if (cause.includes("escape")) return "put text with backslashes in single quotes";
  return COMMON_MISTAKES.find(([shape]) => shape.test(line))?.[1] ?? "correct that line; in TOML, text needs quotes";
}

/** The line that sets this key, or else the line of the nearest table around it. */
function lineOfKey(text: string, keys: KeyPath): number | undefined {
  // The two parsers disagree on a few values, such as the date 02-30. The error then has no line.
  const statements = orUndefined(() => statementsOf(text)) ?? [];
  for (let length = keys.length; length > 0; length--) {
    const found = statements.find(({ path }) => startsWith(path, keys.slice(0, length)));
    if (found) return found.line;
  }
  return undefined;
}
