import { expect, test } from "bun:test";
import { readdirSync, rmSync, statSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import fc from "fast-check";
import { namesOf } from "../../src/shortcuts/aliases.ts";
import { select } from "../../src/shortcuts/filter.ts";
import { mentionsIn } from "../../src/shortcuts/mentions.ts";
import { until, writeFiles } from "../support/sandbox.ts";
import { page, useProjects } from "./pages.ts";

const project = useProjects();
const RECIPE = { ".hekate.toml": '[shortcuts]\nfolders = ["ai"]\n' };
const ids = (entities) => entities.map(({ id }) => id).sort();

test("entities come from Claude Code's folders and the configured ones, typed by folder unless they say", () => {
  const { registry } = project(
    {
      ...RECIPE,
      ".claude/agents/a.md": page("name: Code Reviewer\ntype: coordinator"),
      ".claude/commands/git/commit.md": page(),
      ".claude/commands/release.md": page("type: Workflow"),
      ".claude/skills/pdf/SKILL.md": page(),
      ".claude/skills/pdf/reference.md": page(),
      "ai/meta/mental_models/loops.md": page(),
      "ai/letter.md": page("type: template"),
      "ai/intro.md": page("domain: Billing"),
      "team/rules/tabs.md": page(),
    },
    { ".claude/agents/mine.md": page(), "notes/checklists/trip.md": page() },
  );
  const { entities, skipped } = registry(["~/notes", "team"]);
  expect(
    entities()
      .map(({ layer, type, id }) => `${layer}:${type}:${id}`)
      .sort(),
  ).toEqual([
    "domain:agent:code-reviewer",
    "domain:documentation:intro",
    "domain:rule:tabs",
    "domain:skill:pdf",
    "domain:task:commit",
    "domain:template:letter",
    "domain:workflow:release",
    "meta:mental-model:loops",
    "system:agent:mine",
    "system:checklist:trip",
  ]);
  expect(skipped()).toEqual([]);
});

test("from a subfolder the project's entities are found, and the nearer of two wins", () => {
  const { repo, registry } = project({
    ".claude/commands/lint.md": page(),
    ".claude/commands/ship.md": page(),
    "web/.claude/commands/lint.md": page(),
    "web/src/index.ts": "",
  });
  const { resolve } = registry([], join(repo, "web/src"));
  expect(relative(repo, resolve("lint").entity.path)).toBe("web/.claude/commands/lint.md");
  expect(resolve("ship").kind).toBe("found");
});

test("a file that is changed, added or removed is seen at the next use, and a damaged cache is rebuilt", async () => {
  const { repo, state, registry } = project({
    ".claude/agents/a.md": page("name: one"),
    ".claude/agents/b.md": page(),
  });
  const file = join(repo, ".claude/agents/a.md");
  const { mtime, ctimeMs } = statSync(file);
  await until(() => Date.now() - ctimeMs > 50);
  expect(ids(registry().entities())).toEqual(["b", "one"]);

  writeFileSync(file, page("name: two"));
  utimesSync(file, mtime, mtime);
  expect(ids(registry().entities())).toEqual(["b", "two"]);
  rmSync(join(repo, ".claude/agents/b.md"));
  writeFiles(repo, { ".claude/skills/c/SKILL.md": page() });
  expect(ids(registry().entities())).toEqual(["c", "two"]);

  const cache = join(state, "cache/shortcuts");
  for (const name of readdirSync(cache)) writeFileSync(join(cache, name), "0\n[[1,");
  expect(ids(registry().entities())).toEqual(["c", "two"]);
});

test("a cached entity gives up its short alias when a namesake arrives, and regains it when that goes", async () => {
  const { repo, registry } = project({ ".claude/agents/lint.md": page() });
  const { ctimeMs } = statSync(join(repo, ".claude/agents/lint.md"));
  await until(() => Date.now() - ctimeMs > 50);
  const alias = ({ aliasesOf, find }) => aliasesOf(find("agent:lint")).short;
  expect(alias(registry())).toBe("~lint");
  writeFiles(repo, { ".claude/commands/lint.md": page() });
  expect(alias(registry())).toBe("~agent:lint");
  rmSync(join(repo, ".claude/commands/lint.md"));
  expect(alias(registry())).toBe("~lint");
});

test("bad files are skipped with their reasons, and hide no other", () => {
  const { repo, registry } = project({
    ".hekate.toml": "[shortcuts\n",
    ".claude/agents/good.md": page("domain:\n  a: {b: 1}\ninteractive: perhaps"),
    ".claude/agents/wide.md": Buffer.from(`\ufeff${page()}`, "utf16le"),
    ".claude/agents/binary.md": Buffer.from([0x89, 0x50, 0, 0xff]),
    ".claude/agents/silent.md": "---\nname: silent\n---\n",
  });
  symlinkSync("gone.md", join(repo, ".claude/agents/dangling.md"));
  symlinkSync(".", join(repo, ".claude/agents/loop"));
  const { entities, skipped } = registry(["~/absent"]);
  expect(ids(entities())).toEqual(["good", "wide"]);
  expect(Object.fromEntries(skipped().map(({ path, reason }) => [path.split("/").at(-1), reason]))).toEqual({
    ".hekate.toml": expect.stringContaining(".hekate.toml:1"),
    absent: expect.stringContaining("not there"),
    "binary.md": expect.stringContaining("not UTF-8"),
    "silent.md": expect.stringContaining("no description"),
    "dangling.md": expect.stringContaining("leads nowhere"),
  });
});

test("a project's links may not leave it, while the user's own may lead anywhere", () => {
  const { repo, home, registry } = project(
    { ...RECIPE, "docs/inner.md": page(), ".claude/agents/.keep": "", ".claude/skills/s/.keep": "" },
    { "private/diary.md": page(), ".claude/.keep": "" },
  );
  symlinkSync("../../docs/inner.md", join(repo, ".claude/agents/inner.md"));
  for (const link of [".claude/agents/x.md", ".claude/skills/s/SKILL.md"]) {
    symlinkSync(join(home, "private/diary.md"), join(repo, link));
  }
  for (const link of [".claude/commands", ".claude/agents/sub", "ai"])
    symlinkSync(join(home, "private"), join(repo, link));
  expect(ids(registry().entities())).toEqual(["inner"]);
  expect(
    registry()
      .skipped()
      .filter(({ reason }) => reason.includes("out of the project")),
  ).toHaveLength(5);

  symlinkSync(join(home, "private"), join(home, ".claude/commands"));
  expect(registry().resolve("diary").entity.origin).toBe("user");
});

test("the project's name wins, the others get longer aliases, and a tie or a slip gets suggestions", () => {
  const { resolve, aliasesOf, entities } = project(
    {
      ".claude/agents/review.md": page(),
      ".claude/commands/archive/review.md": page(),
      ".claude/commands/web/deploy.md": page(),
      ".claude/skills/deploy/SKILL.md": page(),
      ".claude/agents/qa.md": page("name: tester"),
    },
    { ".claude/agents/review.md": page(), ".claude/skills/review/SKILL.md": page() },
  ).registry();
  const reviews = entities()
    .filter(({ id }) => id === "review")
    .map((entity) => Object.values(aliasesOf(entity)));
  expect(reviews).toEqual([
    ["~review", "~agent:review", "~domain:agent:review"],
    ["~task:review", "~task:review", "~domain:task:review"],
    ["~system:agent:review", "~system:agent:review", "~system:agent:review"],
    ["~skill:review", "~skill:review", "~system:skill:review"],
  ]);
  expect(resolve("deploy")).toEqual({ kind: "ambiguous", suggestions: ["~skill:deploy", "~task:deploy"] });
  expect(resolve("tseter")).toEqual({ kind: "unknown", suggestions: ["~tester"] });
  expect(resolve("rule:tester")).toEqual({ kind: "unknown", suggestions: ["~tester"] });
  expect(["web:deploy", "command:deploy", "qa"].map((name) => resolve(name).entity.type)).toEqual([
    "task",
    "task",
    "agent",
  ]);
});

test("however names collide, each alias can be typed and leads to its own entity", () => {
  const entity = fc.record({
    id: fc.constantFrom("a", "task:a", "404", "1.x", "mode:exec"),
    type: fc.constantFrom("task", "rule"),
    layer: fc.constantFrom("system", "domain"),
    group: fc.constantFrom("", "task", "git"),
    rank: fc.constantFrom(0, 1),
    archived: fc.boolean(),
  });
  fc.assert(
    fc.property(fc.array(entity, { maxLength: 8 }), (drafts) => {
      const entities = drafts.map((one, at) => ({
        ...one,
        stem: "f",
        path: `/${at}`,
        origin: one.rank ? "user" : "project",
      }));
      const { aliasesOf, resolve } = namesOf({ entities: () => entities, endingIn: () => entities });
      for (const one of entities) {
        for (const alias of Object.values(aliasesOf(one))) expect(resolve(mentionsIn(alias)[0].name).entity).toBe(one);
      }
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("modes, scopes, layers, domains and the archive filter the one registry", () => {
  const { entities, resolve } = project({
    ...RECIPE,
    "ai/agents/dba.md": page(),
    "ai/tasks/vacuum.md": page("agent_scope: ~agent:dba"),
    "ai/tasks/paint.md": page("agent_scope: [designer]"),
    "ai/rules/naming.md": page("layer: cross-domain\ndomain: data, web\nagent_scope: '*'"),
    "ai/blueprints/api.md": page(),
    "ai/rules/old.md": page("archived: yes"),
  }).registry();
  const seen = (filter) => ids(select(entities(), filter));
  expect(seen({})).toEqual(["api", "dba", "naming", "paint", "vacuum"]);
  expect(seen({ mode: "plan" })).toEqual(["api", "dba", "naming"]);
  expect(seen({ mode: "exec" })).toEqual(["dba"]);
  expect(seen({ mode: "exec", agent: resolve("dba").entity })).toEqual(["dba", "vacuum"]);
  expect(seen({ mode: "discover", archived: true })).toEqual(["naming", "old"]);
  expect([seen({ layer: "cross-domain" }), seen({ domain: "web" })]).toEqual([["naming"], ["naming"]]);
});
