import { expect, test } from "bun:test";
import fc from "fast-check";
import { resolveProviders } from "../../src/config/providers.ts";
import { partsOf } from "../../src/review/diff-chunks.ts";
import { learnedReviewerOrder, recordFirstOpinion, reviewerOrderFor } from "../../src/review/reviewer-order.ts";
import { VERDICT_FORM } from "../../src/review/verdict.ts";
import { openDatabase } from "../../src/store/database.ts";

const providers = (names) => resolveProviders(Object.fromEntries(names.split(" ").map((name) => [name, {}])));
const namesOf = ({ reviewers }) => reviewers.map(({ name }) => name).join(" ");

test.each([
  [3, "claude glm deepseek", "deepseek glm claude"],
  [9, "claude glm deepseek", "glm claude"],
  [9, "claude openrouter glm deepseek", "glm claude openrouter"],
  [2, "claude openrouter", "openrouter claude"],
  [9, "claude deepseek", "claude"],
  [9, "deepseek", "deepseek"],
])("complexity %d with %s is reviewed by %s", (complexity, available, order) => {
  expect(namesOf(reviewerOrderFor(complexity, providers(available)))).toBe(order);
});

test("a first reviewer that usually defers is left out for that sort of task, until samples show it has improved", () => {
  using db = openDatabase({ path: ":memory:" });
  const all = providers("deepseek glm claude");
  let serial = 0;
  const review = (tasks, settles, sort = { kind: "refactor", complexity: 6 }) =>
    Array.from({ length: tasks }, () => {
      const task = { id: `epic.task-${serial++}`, ...sort };
      const order = learnedReviewerOrder(db, task, all);
      if (order.first) recordFirstOpinion(db, task, order.first, settles);
      return order.samplingFirstReviewer ? "sampled" : order.reviewers[0].name;
    });

  expect(review(6, false)).toEqual(Array(6).fill("deepseek"));
  const later = Object.groupBy(review(200, false), String);
  expect(Object.keys(later).toSorted()).toEqual(["glm", "sampled"]);
  expect(later.sampled.length).toBeWithin(20, 60);
  expect(review(1, true, { kind: "docs", complexity: 6 })).toEqual(["deepseek"]);
  expect(review(1, true, { kind: "refactor", complexity: 2 })).toEqual(["deepseek"]);
  expect(review(100, true).slice(-20)).toEqual(Array(20).fill("deepseek"));
});

test("parts are never too large, and lose nothing", () => {
  const line = fc.stringMatching(/^[a-z ]{0,300}$/, { size: "large" }).map((text) => `+${text}\n`);
  const patches = fc.array(fc.array(line, { minLength: 1 }).map((lines) => lines.join("")));
  const property = fc.property(patches, (texts) => {
    const parts = partsOf(
      texts.map((patch) => ({ path: "a.js", patch })),
      { generated: [] },
      120,
    );
    expect(parts.every(({ length }) => length <= 120)).toBe(true);
    expect(parts.join("").replaceAll("[The diff of a.js goes on.]\n", "")).toBe(texts.join(""));
  });
  fc.assert(property, { seed: 1 });
});

test("a generated file is named, and its lines are not shown", () => {
  const files = ["package-lock.json", "gen/api.ts"].map((path) => ({ path, status: "changed", patch: "+noise\n" }));
  const [part] = partsOf(files, { generated: [{ paths: ["gen"] }] }, 1000);
  expect(part).toMatch(/package-lock.json is changed.*\n.*gen\/api.ts is changed/);
  expect(part).not.toContain("noise");
});

test("a verdict is read as models write it, and one that says too little is refused", () => {
  expect(
    VERDICT_FORM.read({
      verdict: "FAIL",
      confidence: "0.8",
      findings: [{ file: "a.js", issue: "off by one" }],
      why: "",
    }),
  ).toEqual({ verdict: "fail", confidence: 0.8, findings: ["a.js: off by one"] });
  expect(VERDICT_FORM.read({ verdict: "pass", confidence: 1, findings: null }).findings).toEqual([]);
  expect(() => VERDICT_FORM.read({ verdict: "pass" })).toThrow("confidence is missing");
  expect(() => VERDICT_FORM.read({ verdict: "pass", confidence: 7 })).toThrow("from 0 to 1");
  expect(() => VERDICT_FORM.read({ verdict: "fine", confidence: 1 })).toThrow("one of pass, fail, unsure");
});
