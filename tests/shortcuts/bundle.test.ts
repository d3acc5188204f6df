import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { bundleOf } from "../../src/shortcuts/bundle.ts";
import { bundlesIn } from "../../src/shortcuts/headless.ts";
import { mentionsIn } from "../../src/shortcuts/mentions.ts";
import { startingContext } from "../../src/shortcuts/pointer.ts";
import { loadsInShell } from "../../src/shortcuts/shell-loads.ts";
import { openDatabase } from "../../src/store/database.ts";
import { writeFiles } from "../support/sandbox.ts";
import { page, useProjects } from "./pages.ts";

const project = useProjects();
const bundle = (text, registry) => bundleOf(mentionsIn(text), registry, { audience: "person", mode: "plan" });
const textOf = (text, registry) => bundle(text, registry).parts.join("\n");

const GUIDE = page(
  "progressive: true",
  "# Guide\nIntro.\n## Set up\nInstall it.\n```sh\n# no heading\n```\n### On Linux\nUse apt.\n## Release\nTag it.",
);

test("a bundle holds each dependency once, by name or by path, through cycles", () => {
  const registry = project({
    ".claude/commands/a.md": page("dependencies: [~b, ./c.md, absent]", "TEXT-A"),
    ".claude/commands/b.md": page("dependencies: a, b, task:c", "TEXT-B"),
    ".claude/commands/c.md": page("dependencies:\n  skills: [.claude/skills/d/SKILL.md]", "TEXT-C"),
    ".claude/skills/d/SKILL.md": page("", "TEXT-D"),
  }).registry();
  expect(textOf("~a", registry).match(/TEXT-./g)).toEqual(["TEXT-A", "TEXT-B", "TEXT-C", "TEXT-D"]);
  expect(textOf("~a", registry)).toContain("not here: absent.");
  expect(bundle("~a ~task:a ~c", registry).loaded.map(({ id }) => id)).toEqual(["a", "c"]);
});

test("a dependency cannot bring in a file that is no entity", () => {
  const { repo, home, registry } = project({ ".env": "SECRET" }, { "diary.md": page("", "SECRET") });
  const header = `dependencies: [../../.env, ../../../home/diary.md, ~/diary.md, ${home}/diary.md]`;
  writeFiles(repo, { ".claude/commands/a.md": page(header, "TEXT-A") });
  expect(textOf("~a", registry()).match(/TEXT-A|SECRET/g)).toEqual(["TEXT-A"]);
});

test("instructions come from the header, and a run without a person is never told to wait", () => {
  const header = "interactive: yes\nreasoning: Wait for the owner.\ncognitive_mode: [ULTRATHINK, Socratic]";
  const { repo, registry } = project({ ".claude/commands/a.md": page(header) });
  expect(textOf("~a", registry())).toMatch(/wait for the answer.*Wait for the owner.*ULTRATHINK.*Socratic/s);
  for (const mode of ["plan", "exec"]) {
    const text = bundlesIn("Do ~a", { checkout: repo, mode });
    expect(text).toMatch(/decide yourself.*ULTRATHINK/s);
    expect(text).not.toMatch(/\bwait|ask the user/i);
  }
});

test("a progressive entity gives its outline first and a section on request, but all of it to the planner", () => {
  const { repo, registry } = project({ ".claude/commands/guide.md": GUIDE });
  const outline = textOf("~guide", registry());
  expect(outline).toContain(
    "Intro.\n\nOutline:\n- Guide (#guide, line 5)\n  - Set up (#set-up, line 7)\n    - On Linux",
  );
  expect(outline).not.toMatch(/Install it|no heading/);
  expect(textOf("~guide#set-up", registry())).toMatch(/>\n## Set up\nInstall it.*Use apt.\n<\/shortcut>$/s);
  expect(bundle("~guide#relase", registry()).misses[0].hint).toBe("did you mean release?");
  expect(bundlesIn("~guide", { checkout: repo, mode: "plan" })).toContain("Tag it.");
});

test("only a bare fence ends a code block, and a code span starts none", () => {
  const body = "```md\n```sh\n# code\n```\n```span``` here\n## Real";
  const registry = project({ ".claude/commands/guide.md": page("progressive: true", body) }).registry();
  expect(textOf("~guide", registry)).toMatch(/Outline:\n- Real \(#real, line \d+\)\n<\/shortcut>/);
});

test("the name of a file that was skipped gets the reason", () => {
  const registry = project({ ".claude/commands/ship.md": "Ship it.", ".claude/skills/pdf/SKILL.md": "---\n---" });
  expect(bundle("~ship ~skill:pdf", registry.registry()).misses).toMatchObject([
    { message: expect.stringContaining("~ship was not loaded: it has no frontmatter"), doubtful: false },
    { message: "~skill:pdf was not loaded: its frontmatter has no description" },
  ]);
});

test("what a task names counts as loaded in its agent's session, whatever columns a later release adds", () => {
  const { repo, registry } = project({ ".claude/agents/dba.md": page() });
  using db = openDatabase({ path: ":memory:" });
  for (const table of ["shortcutSessions", "shortcutLoads"]) db.run(`ALTER TABLE ${table} ADD COLUMN later TEXT`);
  const session = { id: "s", task: undefined, audience: "agent", read: () => db, write: () => db };
  bundlesIn("Ask ~dba", { checkout: repo, mode: "exec", session });

  expect(db.query("SELECT kind FROM events").values()).toEqual([["executable"]]);
  expect(startingContext(registry(), session, "startup")).not.toContain("~dba");
  expect(startingContext(registry(), session, "compact")).toContain("~dba is now the active agent");
});

test("the last agent named is the active one, and shows its scoped entities", () => {
  const registry = project({
    ".claude/agents/dba.md": page(),
    ".claude/agents/designer.md": page(),
    ".claude/commands/vacuum.md": page("agent_scope: dba\nwhen: Tables are bloated."),
    ".claude/commands/paint.md": page("agent_scope: designer"),
  }).registry();
  const text = textOf("~designer then ~dba", registry);
  expect(text.match(/\S+(?= is now the active agent)/g)).toEqual(["~dba"]);
  expect(text).toContain("- ~vacuum: About it. When: Tables are bloated.");
  expect(text).not.toContain("~paint");
});

test("a headless prompt gets nothing for nothing, survives broken config, and gets what is too long by path", () => {
  const { repo, state } = project({ ".claude/commands/big.md": page("", "word ".repeat(30_000)) });
  writeFiles(state, { "config.toml": "[broken" });
  const options = { checkout: repo, mode: "exec" };
  expect(["no tilde", "cd ~root", "~mode:plan"].map((text) => bundlesIn(text, options))).toEqual(["", "", ""]);
  expect(bundlesIn("~big", { ...options, checkout: `${repo}/gone/../../none` })).toBe("");
  const path = /before you go on: (.*)/.exec(bundlesIn("~big", options))[1];
  expect(readFileSync(path, "utf8").match(/word/g)).toHaveLength(30_000);
});

test.each([
  ["cat a.md 'b c.md' > out.md", ["/r/a.md", "/r/b c.md"], []],
  ["cd sub && sed -n 1,9p ../a.md | head", ["/r/a.md"], []],
  ['echo "$(/bin/cat < /x/a.md)"', ["/x/a.md"], []],
  ["ls a.md; git add a.md; sed -i s/a/b/ a.md; echo cat a.md", [], []],
  ["cat > a.md <<END\ncat b.md\nEND", [], []],
  ["hekate shortcuts --mode exec '~a' && hekate shortcuts b --json", [], ["a", "b"]],
  ["hekate shortcuts --agent dba; echo hekate shortcuts ~a", [], []],
])("the command %j loads the files %j and the shortcuts %j", (script, files, names) => {
  const loads = loadsInShell(script, "/r");
  expect([loads.files, loads.mentions.map(({ name }) => name)]).toEqual([files, names]);
});
