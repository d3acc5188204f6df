// What a worktree's git folder records of the user's repository. It is all that leads from the one to the other.
import { join } from "node:path";
import * as v from "valibot";
import { parseJson, readIfPresent, writeAtomically } from "../../system/files.ts";

const originSchema = v.object({
  repo: v.string(),
  gitDir: v.string(),
  /** The commit of the last checkout. The user's repository has it and its history. */
  start: v.optional(v.string()),
  /** Where the user's hooks are, if that is in their checkout: relative to its top. */
  hooksInTree: v.optional(v.string()),
  /** Settings that the set-up command made, as keys and values. */
  fromSetup: v.optional(v.array(v.tuple([v.string(), v.nullable(v.string())]))),
});
type Origin = v.InferOutput<typeof originSchema>;

/** One of Hekate's own files in a worktree's git folder. */
export const recordPath = (worktree: string, name: string) => join(worktree, ".git", "hekate", name);

/** Undefined for any folder that is not one of Hekate's worktrees. */
export function originOf(worktree: string): Origin | undefined {
  const parsed = v.safeParse(originSchema, parseJson(readIfPresent(recordPath(worktree, "origin.json")) ?? ""));
  return parsed.success ? parsed.output : undefined;
}

export function updateOrigin(worktree: string, changes: Partial<Origin>): void {
  writeAtomically(recordPath(worktree, "origin.json"), JSON.stringify({ ...originOf(worktree), ...changes }));
}
