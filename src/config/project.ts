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

/** How one epic sets up and checks its repository. It is stored with the epic, so no agent can weaken it. */
export const recipeSchema = v.object({
  setup: v.optional(v.string()),
  /** When a copy of what `setup` made may stand in for running it: if it only installs, or whatever it makes. */
  shareSetup: v.optional(v.picklist(["installs", "always"])),
  /** A check with no paths runs for every change. */
  checks: v.array(v.object({ run: v.string(), paths: v.array(v.string()), timeout: v.number() })),
  finalCheck: v.optional(v.string()),
  fix: v.optional(v.string()),
  teardown: v.optional(v.string()),
  timeout: v.number(),
  exclusive: v.boolean(),
  copy: v.array(v.string()),
  env: v.record(v.string(), v.string()),
  generated: v.array(v.object({ paths: v.array(v.string()), run: v.string() })),
});
export type Recipe = v.InferOutput<typeof recipeSchema>;
