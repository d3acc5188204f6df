// Caches reviewers' verdicts and failures, so that no reviewer is asked the same question twice.
import * as v from "valibot";
import { RESULT_LIFETIME } from "../checks/results.ts";
import type { Db } from "../store/database.ts";
import { parseJson } from "../system/files.ts";
import { type ReviewVerdict, verdictSchema } from "./verdict.ts";

/** `question` is a digest of all that the reviewer is shown, with the tree and the check's commands. */
export type AnswerKey = { epicId: string; question: string; provider: string };

export type Stored = {
  verdict: ReviewVerdict | undefined;
  /** With no verdict: why not, how often in a row, and when the provider may be asked again. */
  trouble: string;
  failures: number;
  retryAt: number;
};

export function storedAnswer(db: Db, key: AnswerKey): Stored | undefined {
  const row = db
    .query<Omit<Stored, "verdict"> & { verdict: string | null }, AnswerKey & { now: number }>(
      `SELECT verdict, trouble, failures, retryAt FROM reviews
       WHERE epicId = $epicId AND question = $question AND provider = $provider AND expiresAt > $now`,
    )
    .get({ ...key, now: Date.now() });
  if (!row) return undefined;
  return { ...row, verdict: row.verdict === null ? undefined : v.parse(verdictSchema, parseJson(row.verdict)) };
}

export function storeAnswer(
  db: Db,
  key: AnswerKey,
  answer: Stored & { taskId: string | null; tree: string; durationMs: number },
) {
  const at = Date.now();
  db.query("DELETE FROM reviews WHERE expiresAt <= ?").run(at);
  db.query(
    `INSERT OR REPLACE INTO reviews
       (epicId, question, provider, taskId, tree, verdict, trouble, failures, retryAt, durationMs, at, expiresAt)
     VALUES ($epicId, $question, $provider, $taskId, $tree, $verdict, $trouble,
       $failures, $retryAt, $durationMs, $at, $expiresAt)`,
  ).run({
    ...key,
    ...answer,
    verdict: answer.verdict ? JSON.stringify(answer.verdict) : null,
    at,
    expiresAt: at + RESULT_LIFETIME,
  });
}

type Reviewed = { epicId: string; taskId: string | null; tree: string };
const OF_REVIEW = "epicId = $epicId AND taskId IS $taskId AND tree = $tree";

/** Keeps the other reviewers' answers cached while a review waits for one provider. */
export function keepAnswers(db: Db, review: Reviewed, until: number): void {
  db.query(`UPDATE reviews SET expiresAt = $expiresAt WHERE ${OF_REVIEW} AND expiresAt > $now`).run({
    ...review,
    now: Date.now(),
    expiresAt: until + RESULT_LIFETIME,
  });
}

/** Clears cached failures, since the user has probably fixed the cause before the next review. */
export function forgetFailures(db: Db, review: Reviewed): void {
  db.query(`DELETE FROM reviews WHERE ${OF_REVIEW} AND verdict IS NULL`).run(review);
}

/** When each review of this tree that gave a verdict ended, and how long it took. */
export function reviewTimes(db: Db, epicId: string, tree: string | null) {
  const sql = "SELECT at, durationMs FROM reviews WHERE epicId = ? AND tree = ? AND verdict NOT NULL";
  return db.query<{ at: number; durationMs: number }, [string, string | null]>(sql).all(epicId, tree);
}
