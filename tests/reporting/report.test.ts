import { expect, test } from "bun:test";
import { addedDependencies, isManifest } from "../../src/reporting/dependencies.ts";
import { LONGEST_REPORT, reportMarkdown } from "../../src/reporting/report-markdown.ts";
import { recordEvent } from "../../src/store/events.ts";
import { createState } from "../support/state.ts";

test.each([
  [
    "web/package.json",
    '{"dependencies":{"a":"1"}}',
    '{"dependencies":{"a":"2"},"devDependencies":{"@s/b":"1"}}',
    ["@s/b"],
  ],
  ["package.json", undefined, '{"scripts":{"test":"x"}}', []],
  ["composer.json", "{}", '{"require":{"a/b":"1"}}', ["a/b"]],
  ["Cargo.toml", "", '[dependencies]\na = "1"\n[target.x.dev-dependencies]\nb = { version = "1" }', ["a", "b"]],
  [
    "pyproject.toml",
    "",
    '[project]\ndependencies = ["a>=1"]\n[project.optional-dependencies]\nx = ["b[c]"]',
    ["a", "b"],
  ],
  ["requirements-dev.txt", "a==1\r\n", "# note\r\n-r base.txt\r\na==2\r\nb\r\n", ["b"]],
  [
    "go.mod",
    "",
    "go 1.22\nrequire a.io/a v1.0.0\nrequire (\n\tb.io/b v1.0.0\n\tc.io/c v1.0.0 // indirect\n)",
    ["a.io/a", "b.io/b"],
  ],
  ["Gemfile", "", "source 'x'\ngem 'rails', '7'\n# gem 'no'", ["rails"]],
  ["package.json", "{}", "{ broken", undefined],
  ["pom.xml", "", "<project/>", undefined],
])("the new dependencies of %s are named, or left to a person", (path, before, after, added) => {
  expect(isManifest(path)).toBe(true);
  expect(addedDependencies(path, before, after)).toEqual(added);
});

test("the report opens with what needs a look, and says how each task was verified", async () => {
  using state = createState();
  const landed = { state: "landed", landedAs: "a".repeat(40), attempts: [["glm", "landed"]] };
  const tasks = {
    good: { ...landed, checked: true, beadsId: "app-2" },
    blind: { ...landed, notes: ["Nobody reviewed it."] },
    bad: { state: "failed", reason: "the check failed" },
  };
  const columns = { status: "failed", unmet: ["logout"], notes: ["The check is flaky."], beadsId: "app-1" };
  const epic = state.epic("e", tasks, columns);
  const review = { epic: "e", task: "e.good", verdict: "pass", findings: [] };
  recordEvent(state.db, "review_done", { ...review, provider: "deepseek", verdict: "unsure", confidence: 0.4 });
  recordEvent(state.db, "review_done", { ...review, provider: "claude", confidence: 0.9 });
  recordEvent(state.db, "task_flagged", { epic: "e", task: "e.good", reasons: ["deletes a test"] });
  recordEvent(state.db, "task_flagged", { epic: "e", task: "e.good", reasons: ["adds a secret"] });

  const [head, looks, rest, cost] = (await reportMarkdown(state.db, epic)).split(/^## .*\n/m);
  expect(head).toContain("(Beads: app-1) has failed");
  expect(looks.trim().split("\n")).toEqual([
    "- Unmet requirement: logout",
    "- `good` was flagged: deletes a test",
    "- `good` was flagged: adds a secret",
    "- `blind`: Nobody reviewed it.",
    "- `bad` failed: the check failed",
    "- Landed unchecked: `blind`.",
    "- The check is flaky.",
    "- Git no longer has this epic's commits, so its changes are not listed.",
  ]);
  expect(rest).toContain("- Beads: app-2");
  expect(rest).toContain("check passed; review: unsure by deepseek (40%), then pass by claude (90%)");
  expect(cost).toContain("$0.04 spent. The same tokens on Claude's API: $0.20.");
});

test("Markdown holds no local path or secret, and a model's text makes no markup and mentions nobody", async () => {
  using state = createState();
  const summary = [
    `Edited ${state.dir}/worktrees/e/e-1/src/a.ts and /srv/my repo/b.ts with sk-${"a".repeat(30)}.`,
    "<img src=x> ![x](http://example.com/x) @someone closes #12 `a<b>`",
    "# Heading",
    "```",
  ].join("\n");
  const where = { repo: "/srv/my repo", gitDir: "/srv/my repo/.git", notes: [`Kept ${state.dir}/logs.`] };
  const text = await reportMarkdown(state.db, state.epic("e", { a: { summary } }, where));
  expect(text).toContain("- Kept $HEKATE_HOME/logs.");
  expect(text.match(/^>.*/gm)).toEqual([
    "> Edited src/a.ts and ./b.ts with \\[redacted\\].",
    "> \\<img src=x> !\\[x\\](http://example.com/x) `@someone` closes `#12` `a<b>`",
    "> \\# Heading",
    "> \\`\\`\\`",
  ]);
});

test("the report of a large epic still fits a pull request", async () => {
  using state = createState();
  const tasks = Object.fromEntries(Array.from({ length: 200 }, (_, n) => [`t${n}`, { summary: "word ".repeat(200) }]));
  const text = await reportMarkdown(state.db, state.epic("e", tasks));
  expect(text.length).toBeLessThanOrEqual(LONGEST_REPORT);
  expect(text).toMatch(/And \d+ more tasks: see `hekate report e`\.\n\n## Cost/);
});
