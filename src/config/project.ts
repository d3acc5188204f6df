import { existsSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import * as v from "valibot";
import { readToml } from "./toml.ts";
import { duration, filled, flag, listOf, table, text, variableName } from "./values.ts";

const insideRepository = v.pipe(
  filled,
  v.check((path) => !isAbsolute(path) && !path.split("/").includes(".."), "must be a path inside the repository"),
);

/** All that a repository's `.hekate.toml` may say: how to set it up and check it, and where its shortcuts are. */
export const recipeFileSchema = table({
  setup: v.optional(text),
  share_setup: v.optional(flag),
  check: v.optional(text),
  checks: v.optional(
    listOf(table({ run: filled, paths: v.optional(listOf(filled), []), timeout: v.optional(duration) })),
    [],
  ),
  final_check: v.optional(filled),
  fix: v.optional(filled),
  teardown: v.optional(filled),
  timeout: v.optional(duration, "30m"),
  exclusive: v.optional(flag, false),
  copy: v.optional(listOf(insideRepository), []),
  env: v.optional(
    v.record(variableName, v.pipe(v.union([v.string(), v.number(), v.boolean()], "must be text"), v.transform(String))),
    {},
  ),
  generated: v.optional(listOf(table({ paths: listOf(filled), run: filled })), []),
  shortcuts: v.optional(table({ folders: v.optional(listOf(insideRepository), []) }), {}),
});
export type RecipeFile = v.InferOutput<typeof recipeFileSchema>;

export function readRecipeFile(checkout: string): RecipeFile {
  const path = join(checkout, ".hekate.toml");
  return existsSync(path) ? readToml(path, recipeFileSchema) : v.parse(recipeFileSchema, {});
}
