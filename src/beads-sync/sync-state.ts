// What is remembered between syncs with Beads. No write is queued: each sync derives them from the epic and its tasks.

import type { Db } from "../store/database.ts";
import { insert, update } from "../store/rows.ts";
import { digest } from "../system/ids.ts";
import { getEpic, storedList } from "../tasks/epics.ts";
import { getTask, outlineOfTasks } from "../tasks/tasks.ts";

export type Sync = {
  /** The number of the latest request for a fresh read. `claimed` and `finished` are request numbers too. */
  asked: number;
  /** Beads has been read, and the running tasks are claimed or taken back. */
  claimed: number;
  /** Nothing is left to write or to add, or the sync has given up. */
  finished: number;
  /** The epic's signature when it was last synced. */
  seen: string;
  /** When to sync although nothing has changed here. */
  nextAt: number;
  failures: number;
  /** Beads could not be read, so no work waits for it. */
  down: 0 | 1;
  /** The epic has ended, and Beads knows all of it. */
  done: 0 | 1;
  /** The note that the epic has for as long as syncs fail. */
  note: string | null;
};

export function syncOf(db: Db, epicId: string): Sync {
  const found = db.query<Sync, [string]>("SELECT * FROM beadsSyncs WHERE epicId = ?").get(epicId);
  if (found) return found;
  db.query("INSERT OR IGNORE INTO beadsSyncs (epicId) VALUES (?)").run(epicId);
  return syncOf(db, epicId);
}

export function updateSync(db: Db, epicId: string, changes: Partial<Sync>): void {
  update(db, "beadsSyncs", { epicId }, changes);
}

/** Asks for a fresh read, and returns the request's number. */
export function askForRead(db: Db, epicId: string): number {
  const sql = "INSERT INTO beadsSyncs (epicId, asked) VALUES (?, 1) ON CONFLICT DO UPDATE SET asked = asked + 1";
  db.query(sql).run(epicId);
  return syncOf(db, epicId).asked;
}

/** The epics that a change in Beads could matter to. */
export function watchedEpics(db: Db): string[] {
  const rows = db.query<{ epicId: string }, []>("SELECT epicId FROM beadsSyncs WHERE done = 0").all();
  return rows.map(({ epicId }) => epicId);
}

/** Changes whenever there may be something to tell Beads or to ask it. */
export function signatureOf(db: Db, epicId: string): string {
  const { status, tidy, beadsId, needsApproval } = getEpic(db, epicId);
  return digest([status, tidy, beadsId, needsApproval, syncOf(db, epicId).asked, outlineOfTasks(db, epicId)].join());
}

/** An issue that is or was a task, as the two sides last agreed on it. A difference from this shows who changed what. */
export type Link = {
  issueId: string;
  /** What Beads was last told of the task. */
  told: string;
  /** The issue was closed, or no longer under the epic. */
  closed: boolean;
  /** The task's agent has run a command that closes an issue. */
  closedByAgent: boolean;
  /** Digests of the issue's text and of the task's. */
  wording: string;
  taskWording: string;
  /** The issues that it comes after. */
  blockers: string[];
  /** Those that Hekate has set out to add or remove since. A difference in one of these is no person's doing. */
  changedBlockers: string[];
};

export const newLink = (issueId: string): Link => ({
  issueId,
  told: "",
  closed: false,
  closedByAgent: false,
  wording: "",
  taskWording: "",
  blockers: [],
  changedBlockers: [],
});

export function linksOf(db: Db, epicId: string): Map<string, Link> {
  type Row = Omit<Link, "blockers" | "changedBlockers"> & { blockers: string; changedBlockers: string };
  const rows = db.query<Row, [string]>("SELECT * FROM beadsLinks WHERE epicId = ?").all(epicId);
  return new Map(
    rows.map((row) => [
      row.issueId,
      {
        ...row,
        closed: !!row.closed,
        closedByAgent: !!row.closedByAgent,
        blockers: storedList(row.blockers),
        changedBlockers: storedList(row.changedBlockers),
      },
    ]),
  );
}

export function saveLink(db: Db, epicId: string, issueId: string, changes: Partial<Link>): void {
  if (update(db, "beadsLinks", { epicId, issueId }, changes)) return;
  insert(db, "beadsLinks", { epicId, ...newLink(issueId), ...changes });
}

export function noteClosedByAgent(db: Db, taskId: string): void {
  const { epicId, beadsId } = getTask(db, taskId);
  if (beadsId) saveLink(db, epicId, beadsId, { closedByAgent: true });
}
