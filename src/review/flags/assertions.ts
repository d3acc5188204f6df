// Finds tests that are still there and still run, but can no longer fail.
import type { Tests } from "./test-cases.ts";
import { without } from "./types.ts";

const ASSERTION =
  /\b(?:assert\w*|Assert\w*|expect|refute\w*|XCTAssert\w*|(?:EXPECT|ASSERT)_\w+|pytest\.raises)\b|\.should\b|\.must_\w|\brequire\.[A-Z]|\bt\.(?:Error|Fatal|Fail|ok|is|true|false|equal|same|deepEqual|strictEqual|match|throws)/;
const NOT_CODE = /^(?:\/[/*]|[#*]|import\b|from\b|use\b)|\brequire\(/;
const CONSTANT = String.raw`(?:true|false|True|False|null|None|\d+|"[^"]*"|'[^']*')`;

/** Assertions that hold whatever the code does. */
const VACUOUS = [
  /\b(?:assert(?:\.ok|True|_true|!)?|Assert\.(?:Is)?True|t\.(?:ok|true))[( ]\s*(?:true|True|1)\s*(?:[,);#]|$)/,
  new RegExp(String.raw`\bexpect\(${CONSTANT}\)\.`),
  /\b(?:assert|require)\.True\(t, true\b/,
  // A value is compared with itself.
  /(?:[eE]quals?|_eq!?|_EQ|\.is)\((?:t, )?(.+), \1[,)]/,
  /\bexpect\((.+)\)\.to\w*(?:\.\w+)*\(\1\)/,
  /\bassert[( ](.+) ===? \1\)?;?$/,
  /(?:\|\| true|\bor True)\b/,
];

/** A `return` with no condition, directly in the body of a test. */
function reachablePart(text: string): string {
  const indent = /\n([ \t]+)\S/.exec(text)?.[1] ?? "";
  return text.split(new RegExp(`\\n${indent}return;?[ \\t]*(?:(?://|#).*)?\\n`))[0] ?? "";
}

function read(text: string) {
  const lines = text.split(/\n|;(?= )/).map((line) => line.trim());
  const code = lines.filter((line) => line && !NOT_CODE.test(line));
  const assertions = code.filter((line) => ASSERTION.test(line));
  const vacuous = assertions.filter((line) => VACUOUS.some((pattern) => pattern.test(line)));
  const comments = lines.flatMap((line) => /^(?:\/\/|#)\s*(.*)/.exec(line)?.[1] ?? []);
  return { code, vacuous, comments, real: without(assertions, vacuous) };
}

/** The assertions that a test file has lost to a constant, to a comment, or by a case that now asserts nothing. */
export function emptiedAssertions(was: Tests, is: Tests): string[] {
  const old = read(was.text);
  const now = read(is.text);
  const lost = without(old.real, now.real);
  if (without(now.vacuous, old.vacuous).length > 0 && lost.length > 0 && now.real.length < old.real.length) return lost;

  const commented = lost.filter((line) => without(now.comments, old.comments).includes(line));
  const cases = new Map(is.cases.map(({ name, text }) => [name, text]));
  const pairs = was.cases.flatMap(({ name, text }) => {
    const isUnique = was.cases.filter((each) => each.name === name).length === 1;
    return isUnique && cases.has(name) ? [[reachablePart(text), reachablePart(cases.get(name) ?? "")]] : [];
  });
  // A script that declares no cases is one test.
  if (was.cases.length === 0) pairs.push([was.text, is.text]);
  const hollowed = pairs.flatMap(([before = "", after = ""]) => {
    const earlier = read(before);
    const later = read(after);
    const gained = without(later.code.slice(1), earlier.code);
    const madeVacuous = later.vacuous.length > earlier.vacuous.length && later.real.length < earlier.real.length;
    // A new call may be to a helper that asserts.
    const assertsNothing =
      later.real.length === 0 && !gained.some((line) => /\w!?\(/.test(line) && !/\b(?:log|print)/.test(line));
    return madeVacuous || assertsNothing ? without(earlier.real, later.real) : [];
  });
  return [...new Set([...commented, ...hollowed])];
}
