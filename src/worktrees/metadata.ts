// What Hekate knows of each of its worktrees, kept in a file beside it so that nothing of Hekate's is inside.
import { rmSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { paths } from "../config/paths.ts";
import { namesIn, parseJson, readIfPresent, writeAtomically } from "../system/files.ts";
import { lock } from "../system/lock.ts";

const metadataSchema = v.object({
  /** Unique among this home's worktrees. Its ports and its `{slot}` follow from it. */
  slot: v.number(),
  /** A digest of the manifests when `setup` last passed. */
  fingerprint: v.optional(v.string()),
  /** The tree from which `setup` built something besides dependencies, if it did. */
  builtFrom: v.optional(v.string()),
  /** Untracked paths that `setup` and `copy` made, which are not part of any work. */
  provided: v.array(v.string()),
  /** Ignored paths that they made. Any other ignored path is a leftover. */
  ignored: v.array(v.string()),
  /** An agent or a person has worked in it, so it may hold unsaved work. */
  used: v.boolean(),
  /** Why it must never be reused or removed. */
  kept: v.optional(v.string()),
});
export type WorktreeMetadata = v.InferOutput<typeof metadataSchema>;

export function metadataOf(worktree: string): WorktreeMetadata | undefined {
  const parsed = v.safeParse(metadataSchema, parseJson(readIfPresent(`${worktree}.json`) ?? ""));
  return parsed.success ? parsed.output : undefined;
}

export function updateMetadata(worktree: string, changes: Partial<WorktreeMetadata>): void {
  writeAtomically(`${worktree}.json`, JSON.stringify({ ...metadataOf(worktree), ...changes }));
}

export function forgetWorktree(worktree: string): void {
  rmSync(`${worktree}.json`, { force: true });
}

/** An epic's worktrees, including those that are half made or half removed. */
export function worktreesOf(epicId: string): string[] {
  const names = namesIn(paths.worktrees(epicId)).map((name) => name.replace(/\.json(\..*)?$/, ""));
  return [...new Set(names)].map((name) => join(paths.worktrees(epicId), name));
}

/** The worktree's metadata. A new worktree takes the lowest free slot. */
export async function ensureMetadata(worktree: string): Promise<WorktreeMetadata> {
  const known = metadataOf(worktree);
  if (known) return known;
  using _slots = await lock(paths.lock("slots"));
  const taken = new Set(
    namesIn(paths.worktrees())
      .flatMap(worktreesOf)
      .map((other) => metadataOf(other)?.slot),
  );
  let slot = 0;
  while (taken.has(slot)) slot++;
  const metadata = { slot, provided: [], ignored: [], used: false };
  updateMetadata(worktree, metadata);
  return metadata;
}
