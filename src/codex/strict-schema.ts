// OpenAI takes only strict schemas: every field is required, and an optional one may be null instead.

import * as v from "valibot";
import { orUndefined } from "../system/errors.ts";

const objectSchema = v.record(v.string(), v.unknown());
const nodeSchema = v.looseObject({
  properties: v.optional(objectSchema),
  required: v.optional(v.array(v.string()), []),
  items: v.optional(v.unknown()),
});

export function strictSchema(schema: unknown): object {
  const { properties, required, items, ...rest } = v.parse(nodeSchema, schema);
  if (!properties) return { ...rest, ...(items !== undefined && { items: strictSchema(items) }) };
  const fields = Object.entries(properties).map(([name, field]) => [
    name,
    required.includes(name) ? strictSchema(field) : { anyOf: [strictSchema(field), { type: "null" }] },
  ]);
  return {
    ...rest,
    properties: Object.fromEntries(fields),
    required: Object.keys(properties),
    additionalProperties: false,
  };
}

/** The answer as the loose schema has it. Undefined unless the text is one JSON object, which Codex does not check. */
export function answerIn(text: string): unknown {
  const answer: unknown = orUndefined(() => JSON.parse(text, (_key, value) => value ?? undefined));
  return v.is(objectSchema, answer) && !Array.isArray(answer) ? answer : undefined;
}
