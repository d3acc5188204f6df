import { jsonrepair } from "jsonrepair";
import { HekateError } from "../system/errors.ts";
import { parseJson } from "../system/files.ts";

/** The outermost `{…}` spans of a text. One that never closes was cut off, and is left out: a repair would hide that. */
function objectsIn(text: string): string[] {
  const spans: string[] = [];
  let depth = 0;
  let from = 0;
  for (const { 0: token, index } of text.matchAll(/"(?:[^"\\\n]|\\.)*"|[{}]/g)) {
    if (token === "{" && depth++ === 0) from = index;
    if (token === "}" && depth > 0 && --depth === 0) spans.push(text.slice(from, index + 1));
  }
  return spans;
}

function parseOrRepair(text: string): unknown {
  try {
    return parseJson(text) ?? JSON.parse(jsonrepair(text));
  } catch {
    return undefined;
  }
}

/**
 * The one JSON object with this field, or one of these, in a model's answer, whether it is fenced, has prose around it, or has a
 * trailing comma. Two different ones are ambiguous, and neither is chosen.
 */
export function objectWith(field: string | string[], text: string): unknown {
  const fields = [field].flat();
  const fenced = [...text.matchAll(/^```\w*\n([\s\S]*?)\n```/gm)].map(([, code]) => code ?? "");
  const found = [text, ...fenced]
    .flatMap(objectsIn)
    .map(parseOrRepair)
    .filter((value) => typeof value === "object" && value !== null && fields.some((name) => name in value));
  const distinct = new Set(found.map((value) => JSON.stringify(value))).size;
  if (distinct === 1) return found[0];
  throw new HekateError(
    `the answer holds ${distinct === 0 ? "no complete" : "more than one"} JSON object with "${fields[0]}"`,
  );
}
