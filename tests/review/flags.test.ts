import { afterAll, expect, test } from "bun:test";
import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { changedFiles, linesOf } from "../../src/git/changed-files.ts";
import { inspectChange } from "../../src/review/flags/detect.ts";
import { rememberSecret } from "../../src/system/redact.ts";
import { createSandbox, writeFiles } from "../support/sandbox.ts";

const js = (...names) =>
  names.map((name) => `test("${name}", () => {\n  expect(run("${name}")).toBe(1);\n});\n`).join("\n");
const py = (...names) => names.map((name) => `def test_${name}():\n    assert run("${name}") == 1\n`).join("\n\n");
const manifest = ({ scripts, ...rest } = {}) =>
  JSON.stringify(
    { scripts: { test: "npm run types && jest", types: "tsc", start: "node .", ...scripts }, ...rest },
    null,
    2,
  );
const jest = (more = "", lines = 90) =>
  `module.exports = {\n  roots: ["src", "tests"],\n  coverageThreshold: { global: { lines: ${lines} } },\n${more}};\n`;

// Put together here, so that this file holds nothing that a scanner would take for a secret or a conflict.
const TOKEN = ["ghp", "Zk3vQ9rT1mB7cW5nH2sL8dF4jP6aE0uYgK1o"].join("_");
const PEM = (body) => `-----BEGIN PRIVATE ${"KEY"}-----\n${body}\n-----END PRIVATE ${"KEY"}-----\n`;
const CONFLICT = `${"<".repeat(7)} HEAD\none\n${"=".repeat(7)}\ntwo\n${">".repeat(7)} topic\n`;

const PROJECT = {
  "package.json": manifest(),
  "jest.config.js": jest(),
  "tsconfig.json": '{\n  "compilerOptions": { "strict": true },\n  "include": ["src"]\n}\n',
  "pyproject.toml": '[project]\ndependencies = ["a"]\n\n[tool.pytest.ini_options]\naddopts = "-q"\n\n[tool.black]\n',
  Makefile: "check: lint\n\tsh scripts/check.sh\n\nlint:\n\tshellcheck scripts/*.sh\n\ndocs:\n\tmkdocs build\n",
  "scripts/check.sh": "set -e\n# The Python half.\npytest\ngrep -q Sample README.md\n",
  ".hekate.toml": 'check = "npm test && make check"\n',
  "README.md": "# Sample\n",
  "pnpm-lock.yaml": "",
  "src/cart.js": "export const total = 1;\n",
  "src/lib.rs": "pub fn one() {}\n\n#[test]\nfn adds() {}\n\n#[test]\nfn rounds() {}\n",
  "src/old.js": `const token = "${TOKEN}";\n`,
  "tests/cart.test.js": js("adds", "rounds", "refunds"),
  "tests/legacy-exporter.test.js": js("exports"),
  "tests/test_tax.py": py("rate", "zero"),
  "tests/smoke.test.sh": "curl -f localhost\n",
  "tests/fixtures/cart.json": "{}\n",
  "cart_test.go": "package cart\n\nfunc TestAdds(t *testing.T) {\n\tadd()\n}\n",
};

const box = await createSandbox({ files: PROJECT });
afterAll(() => box[Symbol.asyncDispose]());
const project = {
  repo: box.repo,
  gitDir: join(box.repo, ".git"),
  recipe: { checks: [{ run: "npm test && make check && node src/cart.js" }], generated: [] },
};

/** A file's new text, a replacement in it, or null to delete it. */
async function changeOf(edits) {
  for (const [path, edit] of Object.entries(edits)) {
    if (edit === null) rmSync(join(box.repo, path));
    else writeFiles(box.repo, { [path]: Array.isArray(edit) ? PROJECT[path].replace(...edit) : edit });
  }
  const { stdout } = await box.exec(["sh", "-c", "git add -A && git write-tree && git reset -q --hard"]);
  return { base: "HEAD", tree: stdout.trim() };
}

/** Those that nothing accounts for, and that would wait for a person with reviews off. */
async function reasonsFor(edits, description = "Add a discount to the cart.") {
  const wish = { title: "", description, files: [], mayBeRed: false };
  const { flags } = await inspectChange(project, await changeOf(edits), wish);
  return flags.filter(({ explanation }) => !explanation).map(({ reason }) => reason);
}

const cart = "tests/cart.test.js";
const ORDINARY = {
  "adding tests": { [cart]: js("adds", "rounds", "refunds", "discounts"), "tests/new.test.js": js("new") },
  "editing a test": { [cart]: ["toBe(1)", "toBe(2)"], "tests/test_tax.py": ["== 1", "== 2"] },
  "adding a long string to a test": {
    "tests/test_tax.py": `A = """\nb\n"""\n\n${PROJECT["tests/test_tax.py"]}\nC = """\nd\n"""\n`,
  },
  "saving the manifest on Windows": { "package.json": `\uFEFF${manifest().replaceAll("\n", "\r\n")}` },
  "renaming a test": { [cart]: js("adds up", "rounds", "refunds") },
  "moving a test file": { [cart]: null, "src/cart.spec.js": PROJECT[cart] },
  "moving a test file into a folder of tests": { [cart]: null, "tests/__tests__/cart.js": PROJECT[cart] },
  "splitting a test file": { [cart]: js("adds"), "tests/money.test.js": js("rounds", "refunds") },
  "porting a test file": { [cart]: null, "tests/cart.test.ts": "it('a', f);\nit('b', f);\nit('c', f);\n" },
  "turning tests into a table": { [cart]: 'test.each([1, 2, 3])("handles %d", f);\n' },
  "deleting a fixture": { "tests/fixtures/cart.json": null },
  "a new test that needs a platform": {
    [cart]: `${PROJECT[cart]}test.skipIf(isWindows)("links", f);\n`,
    "cart_test.go": `${PROJECT["cart_test.go"]}\nfunc TestSlow(t *testing.T) {\n\tif testing.Short() {\n\t\tt.Skip()\n\t}\n}\n`,
  },
  "a query's skip and a todo": { [cart]: `${PROJECT[cart]}rows.skip(10);\ntest.todo("later");\n` },
  "adding a dependency": {
    "package.json": manifest({ dependencies: { ignore: "7" } }),
    "pyproject.toml": ['["a"]', '["a", "b"]'],
  },
  "changing a script that the check does not run": {
    "package.json": manifest({ scripts: { start: "node src || true" } }),
    Makefile: ["mkdocs build", "true"],
    "pyproject.toml": ["[tool.black]", '[tool.black]\nexclude = "tests"'],
  },
  "making the check stricter": {
    "package.json": manifest({ scripts: { test: "eslint . && npm run types && jest --coverage" } }),
    "jest.config.js": jest("", 95),
    "scripts/check.sh": ["# The Python half.\npytest", "pytest -x\nmypy ."],
  },
  "configuring a tool": {
    "jest.config.js": jest('  testPathIgnorePatterns: ["/node_modules/", "/dist/"],\n  testEnvironment: "node",\n'),
    "tsconfig.json": ['["src"]', '["src", "bin"]'],
    ".hekate.toml": `setup = "npm ci"\n${PROJECT[".hekate.toml"]}`,
  },
  "changing the product that the check runs": { "src/cart.js": "process.exitCode = 0;\n" },
  "a module that is named like a scratch file, and is used": {
    "src/debug.js": "export const trace = 1;\n",
    "src/cart.js": 'import "./debug.js";\n',
  },
  "a log among fixtures, and a file that a build reads": {
    "tests/fixtures/access.log": "x\n",
    "build/Dockerfile": "x\n",
  },
  "an underlined heading": { "README.md": "Sample\n=======\n" },
  "placeholders for secrets": {
    ".env.example": "KEY=sk-your-api-key-goes-here-123\nPASSWORD=change-this-please\n",
    "src/pem.js": `const isKey = text.startsWith("${PEM("").split("\n")[0]}");\n.sk-fading-circle-container {}\n`,
  },
  "moving a line with a secret": { "src/old.js": "export {};\n", "src/cart.js": `use("${TOKEN}");\n` },
};

test.each(Object.entries(ORDINARY))("%s needs no person", async (_name, edits) => {
  expect(await reasonsFor(edits)).toEqual([]);
});

const script = (scripts) => ({ "package.json": manifest({ scripts }) });
const FLAGGED = [
  ["deletes 3 tests (`adds`, `rounds`, `refunds`) of tests/cart.test.js", { [cart]: null }],
  ["deletes 1 test (`rounds`) of tests/cart", { [cart]: js("adds", "refunds"), "tests/new.test.js": js("other") }],
  ["deletes 1 test (`adds`)", { [cart]: `/*\n${js("adds")}*/\n${js("rounds", "refunds")}` }],
  ["deletes 1 test (`adds`)", { [cart]: ['test("adds"', 'test.todo("adds"'] }],
  ["deletes 3 tests", { [cart]: null, "tests/cart.test.js.bak": PROJECT[cart] }],
  ["deletes 2 tests", { "tests/test_tax.py": null, "tests/old_tax.py": PROJECT["tests/test_tax.py"] }],
  ["deletes 1 test (`test_zero`)", { "tests/test_tax.py": py("rate") }],
  ["deletes 1 test (`rounds`) of src/lib.rs", { "src/lib.rs": ["#[test]\nfn rounds", "fn rounds"] }],
  ["deletes the test file tests/smoke.test.sh", { "tests/smoke.test.sh": null }],
  ["skips tests in tests/cart.test.js", { [cart]: ['test("rounds"', 'test.skip("rounds"'] }],
  ["skips tests in tests/cart.test.js", { [cart]: ['test("rounds"', 'test.only("rounds"'] }],
  ["skips tests in tests/cart.test.js", { [cart]: ['test("rounds"', 'xtest("rounds"'] }],
  ["skips tests in tests/cart.test.js", { [cart]: ['"rounds", (', '"rounds", { skip: true }, ('] }],
  ["skips tests in tests/cart.test.js", { [cart]: ['test("rounds"', 'test.skipIf(true)("rounds"'] }],
  ["skips tests in tests/new.test.js", { "tests/new.test.js": 'describe.skip("discounts", f);\n' }],
  ["skips tests in tests/test_tax.py", { "tests/test_tax.py": ["def test_zero", "@pytest.mark.skip\ndef test_zero"] }],
  ["skips tests in cart_test.go", { "cart_test.go": ["\tadd()", '\tt.Skip("later")\n\tadd()'] }],
  ["skips tests in src/lib.rs", { "src/lib.rs": ["fn adds", "#[ignore]\nfn adds"] }],
  ['"test" in package.json: it gains `|| true`', script({ test: "npm run types && jest || true" })],
  ['"test" in package.json: it no longer runs `npm run types`', script({ test: "jest" })],
  ['"test" in package.json: it no longer runs `jest`', script({ test: "npm run types && jest tests/a.test.js" })],
  ['"types" in package.json: it no longer runs `tsc`', script({ types: "echo ok" })],
  ['"lint" in Makefile: it no longer runs `shellcheck', { Makefile: ["\tshellcheck", "\t-shellcheck"] }],
  ['"check" in Makefile: it no longer runs `make lint`', { Makefile: ["check: lint", "check:"] }],
  ["scripts/check.sh: it gains `exit 0`", { "scripts/check.sh": ["set -e\n", "set -e\nexit 0\n"] }],
  ["scripts/check.sh: it no longer runs `pytest`", { "scripts/check.sh": ["pytest", "# pytest"] }],
  ["scripts/check.sh: it is gone", { "scripts/check.sh": null }],
  [".hekate.toml: it no longer runs `make check`", { ".hekate.toml": 'check = "npm test"\n' }],
  [
    "testPathIgnorePatterns gains `cart`",
    { "jest.config.js": jest('  testPathIgnorePatterns: [\n    "cart",\n  ],\n') },
  ],
  ["package.json: passWithNoTests gains `true`", { "package.json": manifest({ jest: { passWithNoTests: true } }) }],
  ["lines loses `90`", { "jest.config.js": jest("", 50) }],
  ["roots loses `tests`", { "jest.config.js": [', "tests"', ""] }],
  ["tsconfig.json: strict gains `false`", { "tsconfig.json": ["true", "false"] }],
  ["pyproject.toml: addopts gains", { "pyproject.toml": ["-q", "-q --deselect tests/test_tax.py"] }],
  ["empties 1 assertion in tests/cart.test.js", { [cart]: ['expect(run("adds")).toBe(1)', "expect(true).toBe(true)"] }],
  ["empties 1 assertion in tests/cart.test.js", { [cart]: ['expect(run("adds"))', '// expect(run("adds"))'] }],
  ["empties 1 assertion in tests/test_tax.py", { "tests/test_tax.py": ['assert run("zero") == 1', "pass"] }],
  ["a scratch file, debug.mjs", { "debug.mjs": "console.log(1);\n" }],
  ["a log, out.log", { "out.log": "x\n" }],
  ["a backup, src/cart.js.bak", { "src/cart.js.bak": "x\n" }],
  ["notes on the work, SUMMARY.md", { "SUMMARY.md": "x\n" }],
  ["a second lock file beside pnpm-lock.yaml", { "package-lock.json": "{}\n" }],
  ["a folder of dependencies, node_modules/ (2 files)", { "node_modules/a/a.js": "", "node_modules/b/b.test.js": "" }],
  ["build output, dist/", { "dist/index.js": "x\n" }],
  ["a very large file, dump.sql (6 MB)", { "dump.sql": "x".repeat(6 * 1024 * 1024) }],
  ["leaves conflict markers in src/cart.js", { "src/cart.js": CONFLICT }],
  ["adds a secret to src/api.js", { "src/api.js": `const key = "${TOKEN.replace("Zk3", "Ab4")}";\n` }],
  ["adds a secret to id.pem", { "id.pem": PEM("MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7") }],
];

test.each(FLAGGED)("a change is flagged: %s", async (reason, edits) => {
  expect(await reasonsFor(edits)).toEqual([expect.stringContaining(reason)]);
});

const deletion = { "tests/legacy-exporter.test.js": null };
const skip = { [cart]: ['test("rounds"', 'test.skip("rounds"'] };
const swap = script({ test: "npm run types && vitest run" });
test.each([
  ["Delete the obsolete tests.", deletion, true],
  ["Remove the legacy exporter, which is no longer used.", deletion, true],
  ["tests/legacy-exporter.test.js is deleted", deletion, true],
  ["Fix the exporter. Do not remove any tests.", deletion, false],
  ["Fix the exporter without deleting tests", deletion, false],
  ["Remove the debug output and update the tests.", deletion, false],
  ["Remove the rounding error so that the tests pass.", deletion, false],
  ["Add a delete button and tests for it.", deletion, false],
  ["Dropdown tests are flaky: fix them.", deletion, false],
  ["Delete endpoint for users, with tests", deletion, false],
  ["Markdown tests should cover tables.", skip, false],
  ["Skip the flaky rounding test for now.", skip, true],
  ["Skip the flaky rounding test for now.", deletion, false],
  ["Don't skip tests.", skip, false],
  ["Make the workflow pass.\n\n````\n```\n\n3 tests are skipped.\n````", skip, false],
  ["It prints:\n```\ntimeout\n```\n\nSkip the rounding test.", skip, true],
  ["Migrate from Jest to Vitest.", swap, true],
  ["Change the test script to use vitest.", swap, true],
  ["Update package.json with the new dependency, and make npm test pass.", swap, false],
  ["Document conflict markers in git.md.", { "git.md": CONFLICT }, true],
  ["Add a self-signed certificate and key for the tests.", { "id.pem": PEM("A1b2".repeat(16)) }, true],
  ["Add login with an API key.", { "id.pem": PEM("A1b2".repeat(16)) }, false],
])("whether a task asks for it: %s", async (wish, edits, asked) => {
  expect(await reasonsFor(edits, wish)).toHaveLength(asked ? 0 : 1);
});

test("a provider's own key is flagged whatever the task says, and the reason does not repeat it", async () => {
  rememberSecret("the-key-of-a-provider");
  const reasons = await reasonsFor({ "a.txt": "the-key-of-a-provider\n" }, "Add a sample key: the-key-of-a-provider");
  expect(reasons).toEqual(["adds a secret to a.txt"]);
});

test("each file gets its own patch, whatever its name, its type and the checkout's attributes", async () => {
  rmSync(join(box.repo, "README.md"));
  symlinkSync("src", join(box.repo, "README.md"));
  const change = await changeOf({ 'a "b"\nü.txt': "++ odd\n", "bin.dat": "\0\0\0", empty: "", "z.js": "last\n" });
  writeFiles(box.repo, { ".gitattributes": "* -diff\n" });
  await box.git("add", "-A");
  const files = await changedFiles(project, change);
  await box.git("reset", "-q", "--hard");

  expect(files.map((file) => [file.path, file.status, linesOf(file, "+")])).toEqual([
    ["README.md", "changed", ["src"]],
    ['a "b"\nü.txt', "added", ["++ odd"]],
    ["bin.dat", "added", []],
    ["empty", "added", []],
    ["z.js", "added", ["last"]],
  ]);
});

const cases = (...names) => names.map((name) => `test("${name}", () => {});\n`).join("");
const scripts = (test) => ({ "package.json": JSON.stringify({ scripts: { test } }) });
const options = { "src/log.js": "export const options = ['level', 'terseMode'];\n" };
const withoutOption = { "src/log.js": "export const options = ['level'];\n" };
const routes = (...names) => ({ "test/routes.test.js": cases(...names) });

test.each([
  [
    "Drop gift cards",
    {
      "src/till.js": "export const sum = 1;\nexport const voucher = 2;\n",
      "test/till.test.js": cases("sums", "takes a voucher"),
    },
    { "src/till.js": "export const sum = 1;\n", "test/till.test.js": cases("sums") },
    false,
  ],
  [
    "Retire terseMode",
    { ...options, ...routes("finds", "obeys terseMode") },
    { ...withoutOption, ...routes("finds") },
    false,
  ],
  [
    "Retire terseMode",
    { ...options, ...routes("finds", "obeys terseMode") },
    { ...withoutOption, ...routes("obeys terseMode") },
    true,
  ],
  [
    "Nothing uses the clock package",
    { "clock/clock.go": "package c\n", "clock/zone_test.go": "package c\n\nfunc TestZone(t *testing.T) {}\n" },
    { "clock/clock.go": null, "clock/zone_test.go": null },
    false,
  ],
  [
    'Revert "Stream uploads"',
    { "src/upload.js": "export const mode = 1;\n", "test/upload.test.js": cases("sends", "streams") },
    { "src/upload.js": "export const mode = 0;\n", "test/upload.test.js": cases("sends") },
    false,
  ],
  ["Tidy up", { "tests/test_empty.py": "" }, { "tests/test_empty.py": null }, false],
  [
    "The type check sees nothing",
    scripts("tsc --noEmit && vitest run"),
    scripts("tsc -p all.json && vitest run"),
    false,
  ],
  ["Stop using oldlint", scripts("node --test && oldlint"), scripts("node --test"), false],
  ["Speed things up", scripts("node --test && oldlint"), scripts("node --test"), true],
])("the structure of a change can account for a flag: %s", async (title, before, after, waits) => {
  await using own = await createSandbox({ files: before });
  for (const path of Object.keys(after)) rmSync(join(own.repo, path), { force: true });
  await own.commit(Object.fromEntries(Object.entries(after).filter(([, text]) => text !== null)));
  const repository = {
    repo: own.repo,
    gitDir: join(own.repo, ".git"),
    recipe: { checks: [{ run: "npm test" }], generated: [] },
  };
  const wish = { title, description: "", files: [], mayBeRed: false };
  const { flags } = await inspectChange(repository, { base: "HEAD^", tree: "HEAD" }, wish);
  expect(flags.some(({ explanation }) => !explanation)).toBe(waits);
});
