import * as v from "valibot";
import { badInput } from "../system/errors.ts";
import { didYouMean } from "../system/suggest.ts";
import { oneLine } from "../system/text.ts";

export type KeyPath = (string | number)[];

/** Where a value came from, so that an error can point at it. */
export type Source = {
  name: string;
  lineOf?: (path: KeyPath) => number | undefined;
  /** A hint for an unknown key. Without one, the hint lists the valid keys. */
  remedyFor?: (key: string) => string | undefined;
};

const TABLE_RULE = "must be a table of keys and values";

/** Validates a document, and throws its first error in words for the person or the model that wrote it. */
export function validate<Schema extends v.GenericSchema>(schema: Schema, value: unknown, source: Source) {
  const refuse = (path: KeyPath, cause: (name: string) => string, hint = "correct that value") => {
    const line = source.lineOf?.(path);
    const name = path.map((key, i) => (typeof key === "number" ? `[${key}]` : i > 0 ? `.${key}` : key)).join("");
    return badInput(`${source.name}${line ? `:${line}` : ""}: ${cause(oneLine(name, 120) || "the document")}`, hint);
  };
  const { success, output, issues } = v.safeParse(schema, value);
  const list = findListInPlaceOfTable(value, output);
  if (list) throw refuse(list, (name) => `${name} ${TABLE_RULE}, not a list`);
  if (success) return output as v.InferOutput<Schema>;

  // A misspelt key also leaves the right one missing; the misspelling is the cause.
  const unknownKey = issues.find(({ type, expected }) => type === "strict_object" && expected === "never");
  const { type, message, received, input, path: steps = [] } = unknownKey ?? issues[0];
  const path = steps.map(({ key }) => (typeof key === "number" ? key : String(key)));
  if (unknownKey) {
    const key = String(path.at(-1));
    const known = message.split(" ");
    const hint = didYouMean(key, known) ?? source.remedyFor?.(key) ?? `the keys here are ${known.join(", ")}`;
    throw refuse(path, (name) => `unknown key ${name}`, hint);
  }
  if (received === "undefined" && path.length > 0) throw refuse(path, (name) => `${name} is missing`, "add it");
  if (path.at(-1) === "key_env") {
    // A wrong value here is often the API key itself, so the message does not quote it.
    const hint = String(input).startsWith("$")
      ? "leave out the $"
      : "to store the key itself, paste it into hekate init";
    throw refuse(path, (name) => `${name} ${message}`, hint);
  }
  const rule = type === "strict_object" || type === "record" ? TABLE_RULE : message;
  throw refuse(path, (name) => `${name} ${rule}, not ${describeValue(input, received, rule)}`);
}

/** A wrong value in a few words. `received` is valibot's description, which calls a TOML table null. */
function describeValue(input: unknown, received: string, rule: string): string {
  if (input === null || input === undefined) return "nothing";
  if (received === "Array") return "a list";
  if (received === "Object" || received === "null") return "a table";
  // As in `glm = "<key>"` and `url = "user:<password>@host"`.
  const mayBeSecret = typeof input === "string" && (rule === TABLE_RULE || /:\S*@/.test(input));
  return mayBeSecret ? "this text" : oneLine(received, 80);
}

/** To valibot a list is a table whose keys are 0, 1 and so on, so `[[repos]]` would pass and mean nothing. */
function findListInPlaceOfTable(input: unknown, output: unknown): KeyPath | undefined {
  if (input === output || typeof input !== "object" || typeof output !== "object" || !input || !output)
    return undefined;
  if (Array.isArray(input) && !Array.isArray(output)) return [];
  for (const [key, inner] of Object.entries(output)) {
    const below = findListInPlaceOfTable(Reflect.get(input, key), inner);
    if (below) return [Array.isArray(output) ? Number(key) : key, ...below];
  }
  return undefined;
}
