// Whether two error lines report one fault. The wording must match; names may differ, but equal ones score higher.
import { FAILED_TEST } from "./signature.ts";

/** The lowest similarity at which a lesson is given. */
export const MIN_SIMILARITY = 0.8;

export type Token = { text: string; kind: "code" | "name" | "word" | "filler" };

const WEIGHTS = { code: 1, name: 1, word: 1, filler: 0.25 };
const FILLER = new Set(
  `a an the is are was be been has have of to in on at by for or and with from it its this that as
   error fatal`.split(/\s+/),
);
const SYNONYMS: [RegExp, string][] = [
  [/\b(?:can't|can not|could not|couldn't|unable to|failed to)\b/gi, "cannot"],
  [/\b(?:package|module named)\b/gi, "module"],
  [/\bcommand not found\b/gi, "not found"],
];

const TOKEN = /(?<!\w)(['"`])(.*?)\1(?!\w)|[\w…\u00c0-\u1fff\u3040-\ud7ff]+(?:[./@'-]+[\w…]+)*/g;
const CODE = /^(?:[A-Z]{1,4}\d{3,}|E(?!RROR$)[A-Z_]{4,}|[45]\d\d|[A-Z]\w+(?:Error|Exception))$/;
const IDENTIFIER = /[_./…\d]|[a-z][A-Z]/;

/** Cached, because one error is compared with many lessons. */
const tokenised = new Map<string, Token[]>();

export function tokensOf(line: string): Token[] {
  return tokenised.getOrInsertComputed(line, tokenise);
}

function tokenise(line: string): Token[] {
  const text = SYNONYMS.reduce((rest, [words, word]) => rest.replace(words, word), line);
  return [...text.matchAll(TOKEN)].map(({ 0: word, 2: quoted, index }) => {
    const kind = quoted === undefined ? kindOf(word, text.slice(0, index), text.slice(index + word.length)) : "name";
    return { text: (quoted ?? word).toLowerCase().replace("…/", ""), kind };
  });
}

function kindOf(word: string, before: string, after: string): Token["kind"] {
  if (CODE.test(word)) return "code";
  if (FILLER.has(word.toLowerCase())) return "filler";
  // Tools that do not quote a name set it off with colons, or make it the subject: "x: not found", "x is not defined".
  const setOff =
    (before === "" || before.endsWith(": ")) && /^(?::|$| (?:is|has) )/.test(after) && before + after !== "";
  return setOff || IDENTIFIER.test(word) ? "name" : "word";
}

/** From 0 to 1. With `fragment`, the lesson's line is what a person typed, and may be any part of the error's. */
export function similarity(learned: string, seen: string, fragment = false): number {
  if (learned === seen) return 1;
  if (learned.startsWith(FAILED_TEST) || seen.startsWith(FAILED_TEST)) return 0;
  const a = tokensOf(learned);
  const b = tokensOf(seen);
  const codes = codesIn(a);
  const otherCodes = codesIn(b);
  if (codes.length > 0 && otherCodes.length > 0 && !codes.some((code) => otherCodes.includes(code))) return 0;

  const shared = sharedWeight(a, b);
  const overlap = (2 * shared) / (weightOf(a) + weightOf(b)) || 0;
  // One tool's short message within another's long one, about the same thing.
  const shorter = fragment || weightOf(a) < weightOf(b) ? a : b;
  const specific = fragment || (weightOf(shorter) >= 3.5 && shorter.some(({ kind }) => kind === "name"));
  return specific && shared > 0 && shared >= weightOf(shorter) - WEIGHTS.filler
    ? Math.max(overlap, MIN_SIMILARITY)
    : overlap;
}

const codesIn = (tokens: Token[]) => tokens.filter(({ kind }) => kind === "code").map(({ text }) => text);
const weightOf = (tokens: Token[]) => tokens.reduce((sum, { kind }) => sum + WEIGHTS[kind], 0);

/** The weight of the heaviest common subsequence, in which one name stands for another at half its weight. */
function sharedWeight(a: Token[], b: Token[]): number {
  const row = b.map(() => 0);
  for (const x of a) {
    let diagonal = 0;
    let left = 0;
    for (const [j, y] of b.entries()) {
      const above = row[j] ?? 0;
      const standsIn = x.kind === "name" && y.kind === "name" ? WEIGHTS.name / 2 : 0;
      const gain = x.text === y.text ? Math.min(WEIGHTS[x.kind], WEIGHTS[y.kind]) : standsIn;
      left = Math.max(diagonal + gain, above, left);
      row[j] = left;
      diagonal = above;
    }
  }
  return row.at(-1) ?? 0;
}
