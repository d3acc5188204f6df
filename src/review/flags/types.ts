import type { ChangedFile } from "../../git/changed-files.ts";

/** Something in a change that needs approval even though the check passes. */
export type Flag = {
  /** The kind of flag and its file. It stays the same while the agent edits that file. */
  subject?: string;
  /** Completes "the change …". */
  reason: string;
  /** What exactly was found. An approval holds for as long as this stays the same. */
  evidence: string;
  /** The task asks for it when one of its clauses has such a verb, followed by such an object. */
  askedBy: { verb: RegExp; objects: (RegExp | string)[] };
};

export function describeFlags(flags: Flag[]): string {
  const reasons = flags.slice(0, 10).map(({ reason }) => reason);
  return `the change ${reasons.join("; ")}${flags.length > 10 ? `; and ${flags.length - 10} more` : ""}`;
}

/** A change, with both versions of any file. One that does not exist is empty. */
export type Inspection = {
  files: ChangedFile[];
  before(path: string): Promise<string>;
  after(path: string): Promise<string>;
};

/** Multiset difference: each item of `taken` removes one equal item from `items`. */
export function without<Item>(items: Item[], taken: Item[], keyOf: (item: Item) => unknown = (item) => item): Item[] {
  const left = Map.groupBy(taken, keyOf);
  return items.filter((item) => left.get(keyOf(item))?.pop() === undefined);
}
