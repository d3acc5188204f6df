// Opening the database would be a fifth of an agent's every hook, and it nearly always holds nothing for that agent.
// So a hook leaves a memo of what it found in its runner's folder, and whoever changes the answer removes the memos.
// Both happen under the write lock, so whichever process dies, a memo that exists is true.

import { existsSync, mkdirSync, rmSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { paths } from "../config/paths.ts";
import { orUndefined } from "../system/errors.ts";
import { namesIn, readIfPresent, writeAtomically } from "../system/files.ts";
import type { Db } from "./database.ts";

/** `calm`: the agent need not stop, and has no message. `commands`: those that some lesson is about. */
type Kind = "calm" | "commands";

/** The keys of other homes' values that bear on each kind. */
const PEER_KEYS: [Kind, RegExp][] = [
  ["calm", /^(health|quota):/],
  ["commands", /^lesson:/],
];

const folderOf = (worker: string, state?: string) => join(paths.worker(worker, state), "memos");

/** For a runner. Hooks leave none without this, since a runner of an earlier release would never drop them. */
export function allowMemos(worker: string): void {
  mkdirSync(folderOf(worker), { recursive: true, mode: 0o700 });
}

export function readMemo(worker: string, kind: Kind): string | undefined {
  return worker ? readIfPresent(join(folderOf(worker), kind)) : undefined;
}

/** What `find` makes of the database. It is kept unless it is undefined, or that would mean waiting for a writer. */
export function keepMemo(db: Db, worker: string, kind: Kind, find: () => string | undefined): string | undefined {
  if (!worker || !existsSync(folderOf(worker)) || !beginAtOnce(db)) return find();
  try {
    const memo = find();
    // A full disk costs the next hook only time.
    if (memo !== undefined) orUndefined(() => writeAtomically(join(folderOf(worker), kind), memo));
    return memo;
  } finally {
    db.run("ROLLBACK");
  }
}

function beginAtOnce(db: Db): boolean {
  const usualWait = Number(db.query("PRAGMA busy_timeout").values()[0]?.[0]);
  try {
    db.run("PRAGMA busy_timeout = 0; BEGIN IMMEDIATE");
    return true;
  } catch {
    return false;
  } finally {
    db.run(`PRAGMA busy_timeout = ${usualWait}`);
  }
}

/** To be called in the transaction that makes them untrue. */
export function dropMemos(db: Db, kind: Kind, isOutdated = (_memo: string, _worker: string) => true): void {
  if (!db.inTransaction) throw new Error("memos were dropped outside a transaction");
  // Only the home that this database belongs to has any, and one that is in memory belongs to none.
  if (!isAbsolute(db.filename)) return;
  const state = dirname(db.filename);
  for (const worker of namesIn(paths.worker("", state))) {
    const file = join(folderOf(worker, state), kind);
    if (existsSync(file) && isOutdated(readIfPresent(file) ?? "", worker)) rmSync(file, { force: true });
  }
}

/** For values that have come from other homes. */
export function dropMemosAbout(db: Db, keys: string[]): void {
  for (const [kind, bears] of PEER_KEYS) if (keys.some((key) => bears.test(key))) dropMemos(db, kind);
}
