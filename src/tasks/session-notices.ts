// What a user's Claude Code session has yet to hear. Each item is told once, and then deleted.
import type { Repository } from "../git/repository.ts";
import type { Db } from "../store/database.ts";
import { insert } from "../store/rows.ts";
import { checkoutsOf } from "../system/checkouts.ts";
import { isWithin } from "../system/files.ts";

/** An epic has one item at most: the latest makes any earlier one stale. Undefined leaves it with none. */
export function announce(db: Db, epicId: string, text: string | undefined): void {
  db.query("DELETE FROM news WHERE epicId = ?").run(epicId);
  if (text) insert(db, "news", { epicId, text });
}

const aboutTask = (id: string) => `Task ${id} `;

/** News of a task that waits for a person, as the rest of a sentence. Alerts tell of the others that wait. */
export function announceWait(db: Db, { id, epicId }: { id: string; epicId: string }, text: string): void {
  announce(db, epicId, aboutTask(id) + text);
}

export function withdrawWait(db: Db, taskId: string): void {
  db.query("DELETE FROM news WHERE instr(text, ?) = 1").run(aboutTask(taskId));
}

/** Whether a session in this folder is working in the epic's repository. Needs no git. */
export function isInRepository(cwd: string, repository: Repository): boolean {
  return checkoutsOf(repository).some((top) => isWithin(cwd, top));
}

/** The news of epics that this session started or that belong to its repository. Writes only if there is some. */
export function takeNews(db: Db, sessionId: string, cwd: string): string[] {
  type Item = Repository & { id: number; text: string; sessionId: string | null };
  return db
    .query<Item, []>("SELECT news.id, text, sessionId, repo, gitDir FROM news JOIN epics ON epics.id = epicId")
    .all()
    .filter((item) => item.sessionId === sessionId || isInRepository(cwd, item))
    .filter(({ id }) => db.query("DELETE FROM news WHERE id = ?").run(id).changes > 0)
    .map(({ text }) => text);
}
