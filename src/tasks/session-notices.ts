// What a user's Claude Code session has yet to hear. Each item is told once, and then deleted.

import type { Repository } from "../git/repository.ts";
import type { Db } from "../store/database.ts";
import { insert, select } from "../store/rows.ts";
import { checkoutsOf } from "../system/checkouts.ts";
import { isWithin } from "../system/files.ts";
import type { Epic } from "./epics.ts";

/** An epic has one item at most: the latest makes any earlier one stale. Undefined leaves it with none. */
export function announce(db: Db, epicId: string, text: string | undefined): void {
  db.query("DELETE FROM news WHERE epicId = ?").run(epicId);
  if (text) insert(db, "news", { epicId, text });
}

/** The notice of one task that waits for a person. Alerts tell of any others. */
export function announceTask(db: Db, { id, epicId }: { id: string; epicId: string }, text: string): void {
  announce(db, epicId, undefined);
  insert(db, "news", { epicId, taskId: id, text });
}

export function withdrawTaskNotice(db: Db, taskId: string): void {
  db.query("DELETE FROM news WHERE taskId = ?").run(taskId);
}

export function noticeOf(db: Db, epicId: string): { text: string; taskId: string | null } | null {
  return db
    .query<{ text: string; taskId: string | null }, [string]>("SELECT text, taskId FROM news WHERE epicId = ?")
    .get(epicId);
}

export function hasNotice(db: Db, epicId: string): boolean {
  return db.query("SELECT 1 FROM news WHERE epicId = ?").get(epicId) !== null;
}

/** What happened and what to do next, for the statuses in which an epic stops. */
export function statusNotice({ id, status, reason, branch, branchBehind, baseline, unmet }: Epic): string | undefined {
  if (status === "proposed")
    return `Epic ${id} is planned. See it with \`hekate status ${id}\`, and start it with \`hekate approve ${id}\`.`;
  if (status === "paused" && reason) return `Epic ${id} is paused: ${reason}. Go on with \`hekate resume ${id}\`.`;
  if (status === "failed") {
    // With no baseline, it failed before any agent started.
    const kept = baseline === "unknown" ? "" : ` Whatever landed is on ${branch}.`;
    return `Epic ${id} failed: ${reason}.${kept} See \`hekate status ${id}\`, then \`hekate retry ${id}\`.`;
  }
  if (status !== "complete") return undefined;
  return [
    `Epic ${id} is complete, on the branch ${branch}.`,
    baseline === "green" ? "" : "The work is unchecked.",
    unmet.length > 0 ? `The final review found this unmet: ${unmet.join("; ")}.` : "",
    branchBehind
      ? `That branch was checked out, so it lags: \`git merge --ff-only --no-overwrite-ignore refs/hekate/${id}/tip\` there catches up.`
      : "",
    `See it with \`hekate diff ${id}\`, and take it with \`hekate merge ${id}\`.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Whether a session in this folder is working in the epic's repository. Needs no git. */
export function isInRepository(cwd: string, repository: Repository): boolean {
  return checkoutsOf(repository).some((top) => isWithin(cwd, top));
}

/** The news of epics that this session started or that belong to its repository. Writes only if there is some. */
export function takeNews(db: Db, sessionId: string, cwd: string): string[] {
  type Item = Repository & { id: number; text: string; sessionId: string | null };
  // The news of an epic from another machine is for its user there.
  const sql =
    "SELECT news.id, text, sessionId, repo, gitDir FROM news JOIN epics ON epics.id = epicId WHERE submittedBy IS NULL";
  return select<Item>(db, sql)
    .filter((item) => item.sessionId === sessionId || isInRepository(cwd, item))
    .filter(({ id }) => db.query("DELETE FROM news WHERE id = ?").run(id).changes > 0)
    .map(({ text }) => text);
}
