// The values of config files and plans, read as people write them. Each message completes "<key> …, not <value>".
import * as v from "valibot";
import { parseDuration } from "../system/clock.ts";

/** A table that refuses unknown keys. Its message lists the known keys, so that `validate` can suggest one. */
export function table<Entries extends v.ObjectEntries>(entries: Entries) {
  return v.strictObject(entries, Object.keys(entries).join(" "));
}

export const text = v.string("must be text");
export const filled = v.pipe(text, v.regex(/\S/, "must hold some text"));

const numeral = v.pipe(v.string(), v.regex(/^\s*[+-]?(\d+\.?\d*|\.\d+)\s*$/, "must be a number"), v.transform(Number));

export function number(min: number, max = Infinity) {
  const rule = max === Infinity ? `must be at least ${min}` : `must be from ${min} to ${max}`;
  return v.pipe(
    v.union([v.number(), numeral], "must be a number"),
    v.finite("must be a number"),
    v.minValue(min, rule),
    v.maxValue(max, rule),
  );
}

export function whole(min: number, max = Infinity) {
  return v.pipe(number(min, max), v.integer("must be a whole number"));
}

export const complexity = whole(1, 10);

const FLAG_RULE = "must be true or false";
const flagAsText = v.pipe(v.string(), v.trim(), v.regex(/^(true|false)$/i, FLAG_RULE), v.parseBoolean());

export const flag = v.union([v.boolean(), flagAsText], FLAG_RULE);

const DURATION_RULE = 'must be a time with its unit, such as "90s", "10m" or "5h"';

/** In milliseconds. */
export const duration = v.pipe(
  v.string(DURATION_RULE),
  v.check((value) => (parseDuration(value) ?? 0) > 0, DURATION_RULE),
  v.transform((value) => parseDuration(value) ?? 0),
);

/** "20%" or 0.2, as a fraction. */
export const share = v.union(
  [
    v.pipe(
      v.string(),
      v.regex(/^\s*(100|\d{1,2}(\.\d+)?)\s*%\s*$/, 'must be a share such as "20%"'),
      v.transform((value) => Number.parseFloat(value) / 100),
    ),
    v.pipe(v.number(), v.minValue(0, "must not be negative"), v.maxValue(1, 'must be a share such as "20%" or 0.2')),
  ],
  'must be a share such as "20%" or 0.2',
);

export function oneOf<const Options extends readonly string[]>(options: Options) {
  return v.pipe(text, v.trim(), v.toLowerCase(), v.picklist(options, `must be one of ${options.join(", ")}`));
}

/** A list, or a single item standing for a list of one. */
export function listOf<Item extends v.GenericSchema>(item: Item) {
  return v.pipe(
    v.unknown(),
    v.transform((value): unknown[] => (Array.isArray(value) ? value : value === null ? [] : [value])),
    v.array(item),
  );
}

/** Without its trailing slashes. */
export function url(...schemes: string[]) {
  return v.pipe(
    text,
    v.trim(),
    v.check(
      (value) => schemes.includes(URL.parse(value)?.protocol.slice(0, -1) ?? ""),
      `must be a URL that starts with ${schemes.map((scheme) => `${scheme}://`).join(" or ")}`,
    ),
    v.transform((value) => value.replace(/\/+$/, "")),
  );
}

export const providerName = v.pipe(
  text,
  v.trim(),
  v.toLowerCase(),
  v.regex(/^[a-z0-9][a-z0-9_-]*$/, "must be a name of letters, digits, dashes and underscores"),
);

/** A remote worker's name, or one of the two words that stand in its place. */
export const destination = v.pipe(
  text,
  v.trim(),
  v.toLowerCase(),
  v.regex(/^[a-z0-9][a-z0-9._-]{0,62}$/, 'must be a worker\'s name, "any" or "here"'),
);

export const variableName = v.pipe(text, v.trim(), v.regex(/^[A-Za-z_]\w*$/, "must be the name of a variable"));
