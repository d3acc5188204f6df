import { type JsonSchema, toJsonSchema } from "@valibot/to-json-schema";
import { recipeFileSchema } from "../config/project.ts";
import { configSchema } from "../config/schema.ts";
import { planSchema } from "../tasks/plan.ts";

export const SCHEMA_NAMES = ["config", "repo", "plan"] as const;

const FILES = {
  config: { title: "Hekate's config.toml", schema: configSchema },
  repo: { title: "A repository's .hekate.toml", schema: recipeFileSchema },
  plan: { title: "A plan for Hekate", schema: planSchema },
};

/** Made from the schemas that read the files. It gives each value's usual spelling, and Hekate also takes others. */
export function jsonSchemaOf(name: (typeof SCHEMA_NAMES)[number]): JsonSchema {
  const { title, schema } = FILES[name];
  const converted = toJsonSchema(schema, {
    // JSON Schema cannot express a transformation or a rule that is a function.
    errorMode: "ignore",
    overrideAction({ valibotAction, jsonSchema }) {
      // A number may also be written as text, and that union would hide its bounds from the converter.
      if (valibotAction.type === "finite") return { type: "number" };
      return jsonSchema.maximum === Infinity ? { ...jsonSchema, maximum: undefined } : undefined;
    },
  });
  return { title, ...converted };
}
