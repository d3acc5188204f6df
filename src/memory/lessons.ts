// Adds, counts, shares and deletes lessons.
import type { MemorySettings } from "../config/schema.ts";
import { type Db, transaction } from "../store/database.ts";
import { recordEvent } from "../store/events.ts";
import { insert, select, update } from "../store/rows.ts";
import { share } from "../store/shared-values.ts";
import { DAY, HOUR } from "../system/clock.ts";
import { digest } from "../system/ids.ts";
import { redact } from "../system/redact.ts";
import { oneLine } from "../system/text.ts";
import type { Repository } from "./repository.ts";
import { signatureOf } from "./signature.ts";

export const SOURCES = ["fix", "review", "summary", "user"] as const;
export const MAX_ADVICE = 500;

/** What a lesson says, which is the same on every machine. */
export type LessonText = Repository & {
  id: string;
  source: (typeof SOURCES)[number];
  advice: string;
  /** The lines that `errorLines` picked; empty for a lesson that is about no error. */
  error: string;
  command: string | null;
  task: string | null;
  topic: string;
};

export type Lesson = LessonText & {
  learnedAt: number;
  fadesAt: number;
  hits: number;
  helps: number;
  peerHits: number;
  peerHelps: number;
  kept: 0 | 1;
};

export type NewLesson = {
  repository: Repository;
  source: Lesson["source"];
  /** What the next agent should know. It is cut at MAX_ADVICE characters. */
  advice: string;
  /** From `errorLines`: the lesson is given after an error like this one. */
  error?: string | undefined;
  /** From `commandKey`: the lesson is given before this command. */
  command?: string | undefined;
  /** More words by which a task finds the lesson, such as the title and files of the task that taught it. */
  topic?: string | undefined;
  task?: string | undefined;
  session?: string | undefined;
};

/** How long a lesson that has not helped is in the state `inbox`. */
export const NEW_FOR = HOUR;
/** How long other machines can still fetch a kept lesson, or the record that one was forgotten. */
const SHARED_FOR = 365 * DAY;

export function stateOf(lesson: Lesson): "inbox" | "kept" | "fading" {
  if (lesson.kept) return "kept";
  return Date.now() < lesson.learnedAt + NEW_FOR ? "inbox" : "fading";
}

/**
 * Stores a lesson, redacted, and shares it. Adding one that is known renews it. Returns nothing when memory is off,
 * the advice is blank, or the lesson was forgotten and it is not a user who adds it.
 */
export function addLesson(db: Db, settings: MemorySettings, draft: NewLesson): Lesson | undefined {
  const { repository, source, task, session } = draft;
  const advice = redactedLine(draft.advice);
  const error = redact(draft.error ?? "");
  if (!settings.enabled || !advice) return undefined;
  const command = redactedLine(draft.command ?? "") || null;
  const id = digest(JSON.stringify([repository.root ?? repository.origin, advice, error, command])).slice(-12);
  const topic = redactedLine(draft.topic ?? "");
  const text = { id, ...repository, source, advice, error, command, task: task ?? null, topic };

  return transaction(db, () => {
    const learnedAt = Math.max(Date.now(), (forgottenAt(db, id) ?? 0) + 1);
    dropFaded(db);
    if (!upsertLesson(db, text, learnedAt, learnedAt + settings.fade)) return undefined;
    // The session that taught the lesson must not be given it, or count as helped by it.
    if (session && source === "fix") {
      const sql = "INSERT OR IGNORE INTO givenLessons (session, lesson, helped, givenAt) VALUES (?, ?, 1, ?)";
      db.query(sql).run(session, id, learnedAt);
    }
    recordEvent(db, "lesson_learned", { task, session, lesson: id, source });
    return publish(db, id);
  });
}

/** Redacts before it cuts, since half a secret no longer looks like one. */
export function redactedLine(text: string, limit = MAX_ADVICE): string {
  return oneLine(redact(oneLine(text, Infinity)), limit);
}

/** Inserts or renews a lesson. False if it stays forgotten: only a user who adds it again later brings it back. */
export function upsertLesson(db: Db, text: LessonText, learnedAt: number, fadesAt: number): boolean {
  const forgotten = forgottenAt(db, text.id);
  const known = getLesson(db, text.id);
  if (known) {
    const source = text.source === "user" ? "user" : known.source;
    const times = { learnedAt: Math.max(learnedAt, known.learnedAt), fadesAt: Math.max(fadesAt, known.fadesAt) };
    update(db, "lessons", { id: text.id }, { source, ...times });
    return true;
  }
  if (forgotten !== undefined && (text.source !== "user" || learnedAt <= forgotten)) return false;
  insert(db, "lessons", { ...text, signature: signatureOf(text.error), learnedAt, fadesAt });
  return true;
}

export function getLesson(db: Db, id: string): Lesson | undefined {
  return select<Lesson>(db, "SELECT * FROM lessons WHERE id = ?", id)[0];
}

export function countUse(db: Db, id: string, counter: "hits" | "helps"): void {
  db.query(`UPDATE lessons SET ${counter} = ${counter} + 1 WHERE id = ?`).run(id);
  publish(db, id);
}

/** Erases a lesson here, and on every machine that shares this one's Redis. */
export function forgetLesson(db: Db, lesson: Lesson, at = Math.max(Date.now(), lesson.learnedAt)): void {
  transaction(db, () => {
    db.query("DELETE FROM lessons WHERE id = ?").run(lesson.id);
    markForgotten(db, lesson.id, at);
    share(db, keyOf(lesson), { id: lesson.id, forgottenAt: at }, Date.now() + SHARED_FOR);
  });
}

export function markForgotten(db: Db, id: string, at: number): void {
  db.query(
    `INSERT INTO forgottenLessons (id, forgottenAt) VALUES (?, ?)
     ON CONFLICT DO UPDATE SET forgottenAt = max(forgottenAt, excluded.forgottenAt)`,
  ).run(id, at);
}

function forgottenAt(db: Db, id: string): number | undefined {
  return select<{ at: number }>(db, "SELECT forgottenAt AS at FROM forgottenLessons WHERE id = ?", id)[0]?.at;
}

const keyOf = ({ root, origin, id }: Lesson) => `lesson:${(root ?? origin)?.slice(0, 16)}:${id}`;

function publish(db: Db, id: string): Lesson | undefined {
  const lesson = getLesson(db, id);
  if (!lesson) return undefined;
  const { root, origin, source, advice, error, command, task, topic, learnedAt, fadesAt, hits, helps } = lesson;
  const value = { id, root, origin, source, advice, error, command, task, topic, learnedAt, fadesAt, hits, helps };
  share(db, keyOf(lesson), value, lesson.kept ? Date.now() + SHARED_FOR : fadesAt);
  return lesson;
}

function dropFaded(db: Db): void {
  db.query("DELETE FROM lessons WHERE NOT kept AND fadesAt <= ?").run(Date.now());
  db.query("DELETE FROM givenLessons WHERE givenAt <= ?").run(Date.now() - 30 * DAY);
}
