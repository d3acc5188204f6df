// Queries of the full-text index. Each reads a bounded part of it, however many lessons there are.
import type { Db } from "../store/database.ts";

const STOP_WORDS = new Set(
  `a about add after agent all also an and any are as at be been before but by can change do does each error file fix
   for from has have how if in into is it its js make must new no not of on one only or passed run should so src task
   that the their them then there these they this to ts up use was we were what when which will with you`.split(/\s+/),
);

/** The distinct words of a text that could distinguish one lesson from another, in order. */
export function wordsOf(text: string): string[] {
  // Letters of any script, roughly: \p{L} takes longer to compile than a whole lookup takes to run.
  const words = text.toLowerCase().match(/[a-z\d\u00c0-\u1fff\u3040-\ud7ff]{2,}/g) ?? [];
  return [...new Set(words)].filter((word) => !STOP_WORDS.has(word));
}

/** The numbers of lessons that contain the word, up to `most`. The quotes keep it from being read as an operator. */
function lessonsWithWord(db: Db, word: string, most: number): number[] {
  const sql = "SELECT rowid FROM lessonWords WHERE lessonWords MATCH ? LIMIT ?";
  return db.query(sql).values(`"${word}"`, most).flat().map(Number);
}

/** Ranks lessons by the words that they contain, best first. A rarer word counts for more. */
export function byRareWords(db: Db, words: string[], commonAt: number) {
  const found = new Map<number, { number: number; words: string[]; score: number }>();
  const common: string[] = [];
  for (const word of words) {
    const numbers = lessonsWithWord(db, word, commonAt);
    if (numbers.length === commonAt) common.push(word);
    else {
      for (const number of numbers) {
        const entry = found.getOrInsert(number, { number, words: [], score: 0 });
        entry.words.push(word);
        entry.score += Math.log(1 + commonAt / numbers.length);
      }
    }
  }
  return { ranked: [...found.values()].sort((a, b) => b.score - a.score || b.number - a.number), common };
}
