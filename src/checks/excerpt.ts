// Finds the failures in a command's output. It knows no test runner, only the words and marks that they have in common.
import { clip, count } from "../system/text.ts";

/** What tools put before a line: indentation, a box's edge, or a package's name as in `web:test: ` and `[web] `. */
const MARGIN = String.raw`^[\s│|]*(?:\[[\w@/.:-]+\]:?\s+|[\w@/.-]+[: ][\w:-]+:\s+)?`;
const startsWith = (pattern: RegExp) => new RegExp(`${MARGIN}(?:${pattern.source})`);

/** A test that passed or was left out, or the start of one. Its name may well hold a word such as "FAIL". */
const NO_FAILURE = [
  startsWith(/ok\b|[✓✔√] |\((?:pass|skip|todo)\)|(?:--- )?(?:PASS|SKIP)\b|Passed |=== [A-Z]+ |# Subtest:/),
  /\s(?:PASSED|SKIPPED|XFAIL)\b|\.\.\. ?(?:ok|ignored|skipped)\b|# (?:TODO|SKIP)\b/,
];
/** A line that names a failing test. */
const FAILED_TEST = [
  startsWith(/not ok\b|[✖✗✘✕×] (?!failing tests:)|● (?!Console)|\(fail\)|Failed \S+ \[|\d+\) \S|rspec \.\//),
  /\bFAIL(?:ED|URE)?\b|\.\.\. ERROR$|^ERROR:? \S+(?: \(|::)/,
];
/** A line that says what went wrong, or opens the account of it. */
const ERROR = [
  /\b(?:error|fatal|panic)(?:\[\w+\]| [A-Z]+\d+)?:|\bpanicked at\b|^\s*\d+:\d+\s+error\s/i,
  /\w(?:Error|Exception)\b|\bERROR\b|^Traceback |^E {2,}|^(?:_{3,}|-{4}) .+ (?:_{3,}|-{4})$|^\S+:\d+:\d+: /,
];

const LONGEST_LINE = 500;
const MOST_LISTED = 20;
/** How far the account of a failure may reach from its line. */
const LINES_BEFORE = 5;
const LINES_AFTER = 30;
/** A gap's note takes at most this many characters. */
const GAP_SIZE = 36;

const matches = (patterns: RegExp[], line = "") =>
  patterns.some((pattern) => pattern.test(line.slice(0, LONGEST_LINE)));

function indexesOf(lines: string[], patterns: RegExp[]): number[] {
  return lines.flatMap((line, index) => (matches(patterns, line) && !matches(NO_FAILURE, line) ? index : []));
}

/** The lines that name failing tests, or with none those that state errors; each once. */
export function failuresIn(output: string): string[] {
  const lines = output.split("\n");
  const tests = indexesOf(lines, FAILED_TEST);
  const found = tests.length > 0 ? tests : indexesOf(lines, ERROR);
  return [...new Set(found.map((index) => clip(lines[index]?.trim() ?? "", 200)))];
}

/** As many of the failures as fit, under a heading. Empty if none is found. */
export function listFailures(output: string, limit: number): string {
  const failures = failuresIn(output);
  if (failures.length === 0) return "";
  let size = 0;
  const listed = failures.slice(0, MOST_LISTED).filter((line) => {
    size += line.length + 3;
    return size <= limit;
  });
  const more = failures.length > listed.length ? [`and ${failures.length - listed.length} more`] : [];
  return ["Failures:", ...listed, ...more].join("\n  ");
}

/** The line, then its neighbours up to the next test that passed. */
function* accountOf(lines: string[], index: number): Generator<number> {
  const belongs = (at: number) => at >= 0 && at < lines.length && !matches(NO_FAILURE, lines[at]);
  for (let at = index; at <= index + LINES_AFTER && belongs(at); at++) yield at;
  for (let at = index - 1; at >= index - LINES_BEFORE && belongs(at); at--) yield at;
}

/** The output within `limit` characters: its failures and its end before all else. Each cut says how much it took. */
export function excerpt(output: string, limit: number): string {
  if (output.length <= limit) return output;
  const lines = output.split("\n");
  const kept = new Map<number, string>();
  let size = GAP_SIZE;
  const keepUpTo = (share: number, indexes: Iterable<number>) => {
    for (const index of indexes) {
      if (kept.has(index)) continue;
      const line = shortened(lines[index] ?? "", Math.min(LONGEST_LINE, Math.floor(limit / 8)));
      const cost = line.length + 1 + (kept.has(index - 1) || kept.has(index + 1) ? 0 : GAP_SIZE);
      if (size + cost > limit * share) return;
      size += cost;
      kept.set(index, line);
    }
  };
  const accountsOf = (indexes: number[]) => indexes.values().flatMap((index) => accountOf(lines, index));
  const fromTheEnd = [...lines.keys()].reverse();
  const errors = indexesOf(lines, ERROR);

  keepUpTo(0.2, fromTheEnd);
  // Many runners list the failing tests in one place, and say what went wrong in another.
  keepUpTo(0.6, accountsOf(indexesOf(lines, FAILED_TEST)));
  keepUpTo(0.7, errors);
  keepUpTo(0.9, accountsOf(errors));
  keepUpTo(size / limit + 0.1, lines.keys());
  keepUpTo(1, fromTheEnd);

  const shown: string[] = [];
  let next = 0;
  for (const [index, line] of [...kept].sort(([a], [b]) => a - b)) {
    shown.push(...gapNote(index - next), line);
    next = index + 1;
  }
  return [...shown, ...gapNote(lines.length - next)].join("\n");
}

const gapNote = (lines: number) => (lines > 0 ? [`[… ${count(lines, "line")} left out …]`] : []);

function shortened(line: string, limit: number): string {
  if (line.length <= limit) return line;
  const half = Math.floor(limit / 2);
  return `${line.slice(0, half)}[… ${line.length - 2 * half} characters left out …]${line.slice(-half)}`.toWellFormed();
}
