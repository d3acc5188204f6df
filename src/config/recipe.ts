// How one epic sets up and checks its repository. It is stored with the epic, so no agent can weaken it.

import * as v from "valibot";
import { MINUTE } from "../system/clock.ts";

const commandSchema = {
  run: v.string(),
  /** A check with no paths runs for every change. */
  paths: v.array(v.string()),
  timeout: v.number(),
  /** Known only of a step that Hekate has guessed. A `lint` step never runs the project's code. */
  kind: v.optional(v.picklist(["test", "lint"])),
  /** It has yet to be tried on the base, and is dropped if it is red there. */
  optional: v.optional(v.boolean()),
  /** The set-up step without which it cannot run. */
  needs: v.optional(v.string()),
};

export type Check = v.InferOutput<v.ObjectSchema<typeof commandSchema, undefined>> & {
  /** What takes its place if it is dropped. */
  fallback?: Check[] | undefined;
};

const checkSchema: v.GenericSchema<Check> = v.object({
  ...commandSchema,
  fallback: v.optional(v.array(v.lazy(() => checkSchema))),
});

export const recipeSchema = v.object({
  setup: v.optional(v.string()),
  /** The parts of a guessed `setup`, until they have been tried on the base. */
  setupSteps: v.optional(
    v.array(v.object({ run: v.string(), optional: v.boolean(), fallback: v.optional(v.string()) })),
  ),
  /** When a copy of what `setup` made may stand in for running it: if it only installs, or whatever it makes. */
  shareSetup: v.optional(v.picklist(["installs", "always"])),
  checks: v.array(checkSchema),
  /** A sentence for each guessed step that was dropped. */
  dropped: v.optional(v.array(v.string())),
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

export const joinSetup = (steps: { run: string }[]) => steps.map(({ run }) => run).join(" && ") || undefined;

/** For a bare checkout. */
export const NO_RECIPE: Recipe = { checks: [], timeout: MINUTE, exclusive: false, copy: [], env: {}, generated: [] };
