import { expect, test } from "bun:test";
import { groupsOf } from "../../src/checks/coverage/languages.ts";
import { testStepsOf } from "../../src/checks/coverage/test-steps.ts";
import { createWorld, writes } from "../support/world.ts";

const scripts = { test: "npm run lint && node --test", pretest: "tsc --noEmit", lint: "eslint .", plain: "jest" };

test.each([
  ["npm run plain", "npm run plain"],
  ["npm run lint", ""],
  ["ruff check . && uv run mypy src; uv run pytest -k 'a && b'", "uv run pytest -k 'a && b'"],
  ["npm test", '(export PATH="$PWD/node_modules/.bin:$PATH" && node --test)'],
  ["(cd api && go vet ./... && go test ./...)", "(cd api && go test ./...)"],
  ["for f in *.js; do node --check $f; done", ""],
  ["cd web && npx eslint .", ""],
  ["a || b", "a || b"],
])("the test steps of %j are %j", async (command, steps) => {
  expect(
    await testStepsOf(command, async (path) => (path === "package.json" ? JSON.stringify({ scripts }) : undefined)),
  ).toBe(steps);
});

test("files are grouped by language and project, without tests and settings", () => {
  const changed = [
    "a.go",
    "a_test.go",
    "web/src/a.ts",
    "web/b.js",
    "web/vite.config.ts",
    "web/a.d.ts",
    "tool.js",
    "README.md",
  ];
  const groups = groupsOf(changed, ["go.mod", "web/package.json"]);
  expect(groups.map(({ project, files }) => [project, files])).toEqual([
    ["web/", ["web/src/a.ts", "web/b.js"]],
    ["", ["tool.js"]],
    ["", ["a.go"]],
  ]);
});

const FILES = { "lib.js": "module.exports = 1;\n", "test.js": "require('./lib.js');\n", "web/package.json": "{}" };
const CHECK =
  'echo run >> "$HOME/runs"; for f in *.js web/*.js; do test ! -f $f || node --check $f; done && node test.js';

test("a task whose files no test sees is not covered, and the report says so first", async () => {
  await using world = await createWorld({ files: FILES, check: CHECK });
  const epic = await world.run({
    seen: { does: writes("lib.js", "module.exports = 2;\n") },
    unseen: { does: writes("web/app.js", "1;\n") },
    prose: {},
  });
  expect(epic.status).toBe("complete");
  expect(epic.tasks.map(({ covered }) => covered)).toEqual([true, false, null]);
  const { needs_a_look } = (await world.hekate("report", epic.id, "--json")).json;
  expect(needs_a_look[0].text).toBe("`unseen` is not covered: no test of the check sees web/app.js.");
  expect(await world.fileOn(epic.branch, "lib.js")).toBe("module.exports = 2;\n");
});

test.each([
  ["turned off", { check: CHECK, config: { checks: { coverage: false } } }, []],
  ["the tests are red anyway", { check: "node missing.js" }, ["--allow-red"]],
])("coverage is unproven when %s", async (_when, options, flags) => {
  await using world = await createWorld({ files: FILES, ...options });
  const epic = await world.run({ a: { does: writes("lib.js", "2;\n") } }, ...flags);
  expect(epic.task("a")).toMatchObject({ status: "complete", covered: null });
});
