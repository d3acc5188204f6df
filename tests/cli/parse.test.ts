import { expect, test } from "bun:test";
import { parse } from "../../src/cli/parse.ts";

const args = {
  text: { type: "positional", required: false },
  check: { type: "string" },
  kind: { type: "enum", options: ["docs", "feature"], default: "feature" },
  "dry-run": { type: "boolean", alias: "n" },
};

test.each([
  [["- fix this"], { text: "- fix this", kind: "feature" }],
  [["--no-cache is broken"], { text: "--no-cache is broken" }],
  [["--", "--check"], { text: "--check" }],
  [["--check", "-x", "go"], { check: "-x", text: "go" }],
  [["--check=--no-lint"], { check: "--no-lint" }],
  [["--check", ""], { check: "" }],
  [["-kind", "DOCS", "-n"], { kind: "docs", "dry-run": true }],
  [["--dry-run=FALSE", "go"], { "dry-run": false, text: "go" }],
])("%j is read as typed", (words, expected) => {
  expect({ ...parse("run", words, args) }).toMatchObject(expected);
});

test.each([
  [["--check"], "--check needs a value"],
  [["--check", "--dry-run"], "--check needs a value"],
  [["--dry-run=no"], '"no" is no value of --dry-run'],
  [["--no-dry-run"], "has no flag --no-dry-run"],
  [["--kind", "chore"], '"chore" is no value of --kind'],
  [["one", "- two"], 'did not expect "- two"'],
])("%j is refused", (words, message) => {
  expect(() => parse("run", words, args)).toThrow(message);
});
