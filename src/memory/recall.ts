// Finds the lessons for an error, a command or a task. Each search returns the best few, even if the session has had
// them already. Otherwise a session would be given ever worse ones.
import type { Db } from "../store/database.ts";
import { wholeAndParts } from "./commands.ts";
import { type Lesson, NEW_FOR } from "./lessons.ts";
import type { Repository } from "./repository.ts";
import { byRareWords, wordsOf } from "./search-terms.ts";
import { signatureOf } from "./signature.ts";
import { MIN_SIMILARITY, similarity, tokensOf } from "./similarity.ts";

const MOST = 3;
/** A word that is in this many lessons says little, and is slow to rank by. */
const COMMON = 50;
const CANDIDATES = 8;

const LIVE = "(lessons.root = $root OR origin = $origin) AND (kept OR fadesAt > $now)";

function select(db: Db, repository: Repository, sql: string, values: Record<string, string | number | null> = {}) {
  return db.query<Lesson, [typeof values]>(sql).all({ ...repository, now: Date.now(), ...values });
}

function lessonsByNumber(db: Db, repository: Repository, ranked: { number: number }[]): Lesson[] {
  const sql = `SELECT lessons.* FROM json_each($numbers) CROSS JOIN lessons ON number = value WHERE ${LIVE} LIMIT ${CANDIDATES}`;
  return select(db, repository, sql, { numbers: JSON.stringify(ranked.map(({ number }) => number)) });
}

function best(lessons: Lesson[]): Lesson[] {
  return lessons
    .filter((lesson, at) => lessons.findIndex(({ advice }) => advice === lesson.advice) === at)
    .slice(0, MOST);
}

/** `error` is from `errorLines`. By signature first, and then by similarity among those that share its words. */
export function lessonsForError(db: Db, repository: Repository, error: string): Lesson[] {
  if (!error) return [];
  const sql = `SELECT * FROM lessons WHERE signature = $signature AND ${LIVE} ORDER BY kept DESC, learnedAt DESC LIMIT 6`;
  const exact = best(select(db, repository, sql, { signature: signatureOf(error) }));
  if (exact.length > 0) return exact;

  const { ranked, common } = byRareWords(db, wordsOf(error).slice(0, 20), COMMON);
  const close = mostSimilar(lessonsByNumber(db, repository, ranked), error);
  if (close.length > 0) return close;

  // A frequent kind of error has only common words, so look for lessons that contain all of them.
  const wording = tokensOf(error.split("\n")[0] ?? "").flatMap(({ kind, text }) => (kind === "name" ? [] : text));
  const shared = wordsOf(wording.join(" ")).filter((word) => common.includes(word));
  if (shared.length === 0) return [];
  // Oldest first is the index's own order and by far the fastest. It suits, too: an old lesson survives only if it helped.
  const withAllWords = `SELECT lessons.* FROM lessonWords CROSS JOIN lessons ON number = lessonWords.rowid
    WHERE lessonWords MATCH $match AND ${LIVE} LIMIT ${MOST}`;
  const match = shared.map((word) => `"${word}"`).join(" AND ");
  return mostSimilar(select(db, repository, withAllWords, { match }), error);
}

function mostSimilar(candidates: Lesson[], error: string): Lesson[] {
  const lines = error.split("\n");
  const scored = candidates
    .map((lesson) => ({ lesson, score: Math.max(...lines.map((line) => scoreOf(lesson, line))) }))
    .filter(({ score }) => score >= MIN_SIMILARITY)
    .sort((a, b) => b.score - a.score || b.lesson.kept - a.lesson.kept);
  return best(scored.map(({ lesson }) => lesson));
}

function scoreOf({ error, advice, source }: Lesson, line: string): number {
  if (error) return Math.max(...error.split("\n").map((learned) => similarity(learned, line, source === "user")));
  // A note in prose fits when it names the error's code, or repeats most of its words.
  const adviceWords = new Set(wordsOf(advice));
  const words = wordsOf(line);
  const namesCode = tokensOf(line).some(
    ({ kind, text }) => kind === "code" && !/error$|^\d/.test(text) && adviceWords.has(text),
  );
  const repeated = words.filter((word) => adviceWords.has(word)).length;
  return namesCode || (repeated >= 3 && repeated >= 0.7 * words.length) ? MIN_SIMILARITY : 0;
}

/** `command` is from `commandKey`. Most runs of a command do not fail, so a fading lesson is given only after its error. */
export function lessonsForCommand(db: Db, repository: Repository, command: string): Lesson[] {
  const sql = `SELECT * FROM (SELECT * FROM lessons WHERE command = $command AND kept = 1 AND ${LIVE} ORDER BY learnedAt DESC LIMIT 6)
    UNION ALL SELECT * FROM (SELECT * FROM lessons
      WHERE command = $command AND kept = 0 AND learnedAt > $now - ${NEW_FOR} AND ${LIVE} ORDER BY learnedAt DESC LIMIT 6)`;
  return best(wholeAndParts(command).flatMap((part) => select(db, repository, sql, { command: part })));
}

/** Lessons that share enough rare words with a task's title, files and description. */
export function lessonsForTask(db: Db, repository: Repository, about: string): Lesson[] {
  const words = wordsOf(about).slice(0, 80);
  // Any two texts share a word or two by chance, and the more the longer they are.
  const enough = words.length > 30 ? 3 : 2;
  const { ranked } = byRareWords(db, words, 4 * COMMON);
  const close = ranked.filter((entry) => entry.words.length >= enough);
  return best(lessonsByNumber(db, repository, close));
}

/** Every lesson of the repository, newest first. */
export function listLessons(db: Db, repository: Repository): Lesson[] {
  return select(db, repository, `SELECT * FROM lessons WHERE ${LIVE} ORDER BY learnedAt DESC, number DESC`);
}

/** For a person: the lessons that contain any of the words, or a word that starts so, by BM25. */
export function searchLessons(db: Db, repository: Repository, text: string): Lesson[] {
  const distinctive = wordsOf(text);
  const words = distinctive.length > 0 ? distinctive : (text.match(/[\p{L}\p{N}]+/gu) ?? []);
  if (words.length === 0) return [];
  const sql = `SELECT lessons.* FROM lessonWords CROSS JOIN lessons ON number = lessonWords.rowid
    WHERE lessonWords MATCH $match AND ${LIVE} ORDER BY rank`;
  const prefixes = words.slice(0, 100).map((word) => `"${word}"*`);
  return select(db, repository, sql, { match: prefixes.join(" OR ") });
}
