import { expect, test } from "bun:test";
import { printsALine } from "../../src/guard/query.ts";

const TEXT = "# Local (only)\nAPI_KEY=made-up+1\nURL=postgres://app@localhost/app\n";
const PATTERNS = String.raw`KEY key API_KEY\s*= ^URL ^KEY app$ (only) \(only\) up+1 up\+1 a|b x\|URL x|URL
  [[:upper:]]\{3\}= [[:upper:]]{4}= \<app\> \<pp local.*app nothing`.split(/\s+/);
const plain = { syntax: "basic", anyCase: false, wholeWords: false, inverted: false, excluded: [] };

const grepPrints = (option, pattern) =>
  Bun.spawnSync([Bun.which("grep"), "-q", option, "-e", pattern], { stdin: Buffer.from(TEXT), env: {} }).success;

test.each([
  ["-G", {}],
  ["-E", { syntax: "extended" }],
  ["-F", { syntax: "fixed" }],
  ["-i", { anyCase: true }],
  ["-w", { wholeWords: true }],
  ["-v", { inverted: true }],
])("a line is printed just when the real grep %s prints one", (option, how) => {
  const foreseen = (pattern) => printsALine({ ...plain, ...how, patterns: [pattern] }, TEXT);
  expect(PATTERNS.filter(foreseen)).toEqual(PATTERNS.filter((pattern) => grepPrints(option, pattern)));
});

test("a Perl pattern is taken to print a line whenever the real grep -P prints one", () => {
  const foreseen = (pattern) => printsALine({ ...plain, syntax: "perl", patterns: [pattern] }, TEXT);
  const printing = String.raw`\Qup+1\E KEY=\K.* \AURL app\z Local\h \p{Lu}{3}= KEY=\w++ (?>KEY) (?P<a>URL)`.split(" ");
  const silent = String.raw`\Qup.1\E version=\K.* \AKEY KEY\z KEY\h`.split(" ");
  const all = [...printing, ...silent];
  expect(all.filter((pattern) => grepPrints("-P", pattern))).toEqual(printing);
  expect(all.filter(foreseen)).toEqual(printing);
});

test("a pattern that backtracks without end is taken to match", () => {
  const query = { ...plain, syntax: "extended", patterns: ["(\\w+)*!"] };
  expect(printsALine(query, `KEY=${"a".repeat(60)}\n`.repeat(3000))).toBe(true);
});
