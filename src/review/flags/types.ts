import type { ChangedFile } from "../../git/changed-files.ts";
import type { Change } from "../../git/commits.ts";
import type { Repository } from "../../git/repository.ts";
import { listSome, oneLine } from "../../system/text.ts";

/** Something in a change that the check cannot judge, and that its task may not call for. */
export type Flag = {
  kind: "secret" | "markers" | "deleted" | "skipped" | "emptied" | "weakened" | "stray" | "bulk" | "left_out";
  /** A file, or a folder with a final slash. With `kind`, it identifies the flag while the agent edits that file. */
  path: string;
  /** Completes "the change …". */
  reason: string;
  /** What exactly was found. An approval holds for as long as this stays the same. */
  evidence: string;
  /** What a task that asks for it may call it. Without these, no wording of a task asks for it. */
  names?: string[] | undefined;
  /** How the task or the structure of the change accounts for it. With reviews off, that lets it through. */
  explanation?: string | undefined;
};

export function describeFlags(flags: Flag[]): string {
  const reasons = flags.slice(0, 10).map(({ reason }) => reason);
  return `the change ${reasons.join("; ")}${flags.length > 10 ? `; and ${flags.length - 10} more` : ""}`;
}

export function quote(texts: string[]): string {
  const quoted = texts.map((text) => `\`${oneLine(text, 60)}\``);
  return listSome(quoted, 3);
}

/** What a task says, as far as it can account for a flag. */
export type Wish = {
  title: string;
  description: string;
  /** The files that its plan expects it to touch. */
  files: string[];
  /** Its base may fail the check, so that removing a test or a step may be a way to pass. */
  mayBeRed: boolean;
};

/** A change, with both versions of any file. One that does not exist is empty. */
export type Inspection = {
  repository: Repository;
  change: Change;
  wish: Wish;
  files: ChangedFile[];
  before(path: string): Promise<string>;
  after(path: string): Promise<string>;
};

/** Multiset difference: each item of `taken` removes one equal item from `items`. */
export function without<Item>(items: Item[], taken: Item[], keyOf: (item: Item) => unknown = (item) => item): Item[] {
  const left = Map.groupBy(taken, keyOf);
  return items.filter((item) => left.get(keyOf(item))?.pop() === undefined);
}
