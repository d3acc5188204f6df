import { expect, test } from "bun:test";
import fc from "fast-check";
import { excerpt, failuresIn } from "../../src/checks/excerpt.ts";

const numbered = (count, line) => Array.from({ length: count }, (_, n) => line(n));

test.each([
  ["TAP", (n) => `ok ${n} - FAILURE is reported`, "not ok 401 - sums", "  expected: 3"],
  ["Jest", (n) => `PASS src/f${n}.test.js`, "● cart › sums", "    Expected: 3"],
  ["Vitest under Turbo", (n) => `web:test:  ✓ case ${n}`, "web:test:  × sums 4ms", "web:test:    → expected 3"],
  ["Bun", (n) => `(pass) case ${n}`, "(fail) sums [1ms]", "Expected: 3"],
  ["pytest", (n) => `t.py::test_${n} PASSED`, "t.py::test_sums FAILED", "E   assert 2 == 3"],
  ["Go", (n) => `--- PASS: Test${n} (0.00s)`, "--- FAIL: TestSums (0.00s)", "    a_test.go:9: want 3"],
  ["Cargo", (n) => `test case_${n} ... ok`, "test sums ... FAILED", "  right: 3"],
  [".NET", (n) => `  Passed Case${n} [1 ms]`, "Failed Sums [3 ms]", "   Expected: 3"],
  ["tsc", (n) => `building package ${n}`, "a.ts(3,1): error TS2322: wrong type", "  Type 'string' is no number"],
])("%s: a failure in the middle is listed, and shown with its account", (_, passing, failure, account) => {
  const output = [...numbered(400, passing), failure, account, ...numbered(400, passing), "[exit 1]"].join("\n");
  expect(failuresIn(output)).toEqual([failure]);
  expect(excerpt(output, 2000)).toContain(`${failure}\n${account}`);
  expect(excerpt(output, 2000)).toEndWith("[exit 1]");
});

test("an excerpt keeps to its limit, and its notes add up to the lines that it left out", () => {
  const line = fc.constantFrom("ok 1", "not ok 2", "TypeError: x", "", "plain ".repeat(9), "long".repeat(900));
  const outputs = fc.array(line, { minLength: 1, maxLength: 600, size: "max" });
  const property = fc.property(outputs, fc.integer({ min: 900, max: 7000 }), (lines, limit) => {
    const shown = excerpt(lines.join("\n"), limit);
    const counts = shown.split("\n").map((each) => Number(/^\[… (\d+) lines? left out …\]$/.exec(each)?.[1] ?? 1));
    expect(shown.length).toBeLessThanOrEqual(limit);
    expect(counts.reduce((sum, count) => sum + count)).toBe(lines.length);
  });
  fc.assert(property, { seed: 19, numRuns: 60 });
});
