import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "../support/sandbox.ts";
import { answers, createWorld, writes } from "../support/world.ts";

const manifest = (scripts) => JSON.stringify({ scripts });

/** A cargo that passes in `.`, and looks at the members only with --workspace. */
const CARGO = '#!/bin/sh\n[ "$2" != --workspace ] || test ! -f part/broken\n';

test("a guessed step that is red on the base is dropped with a note, and the others hold each task", async () => {
  await using world = await createWorld({
    config: { agents: { attempts: 1 } },
    files: {
      "Cargo.toml": "[package]\n[workspace]\n",
      "web/package.json": manifest({ lint: "echo old mess; exit 1", test: "test ! -f broken" }),
      "api/mix.exs": "",
    },
  });
  writeFiles(world.bin, { cargo: CARGO, mix: "#!/bin/sh\nexit 127\n" });
  const epic = await world.run({
    member: { does: writes("part/broken") },
    web: { does: writes("web/broken") },
    fine: {},
  });

  expect(epic.tasks.map(({ status }) => status)).toEqual(["failed", "failed", "complete"]);
  const { needs_a_look } = (await world.hekate("report", epic.id, "--json")).json;
  expect(needs_a_look.slice(0, 2).map(({ text }) => text)).toEqual([
    expect.stringMatching(/set-up was dropped.*mix deps.get/),
    expect.stringMatching(/check was dropped.*npm run lint.*old mess/),
  ]);
});

test("a fuller test that is red falls back on the plain one, and a red plain one fails the epic", async () => {
  await using world = await createWorld({ files: { "Cargo.toml": "[workspace]\n", "part/broken": "" } });
  writeFiles(world.bin, { cargo: CARGO });
  const epic = await world.run({ a: {} });
  expect(epic.task("a").checked).toBe(true);
  expect(epic.dropped_steps).toEqual([expect.stringContaining("`cargo test` runs in its place")]);

  writeFiles(world.bin, { cargo: '#!/bin/sh\ntest "$1" = fetch\n' });
  expect((await world.run({ b: {} })).reason).toContain("the check is red before any agent has started (cargo test:");
});

test("check --show says what would run, and what no check covers", async () => {
  await using world = await createWorld({ files: { "go.mod": "", "web/package.json": manifest({ test: "jest" }) } });
  const show = async () => (await world.hekate("check", "--show", "--json")).json;
  expect(await show()).toEqual({
    setup: "go mod download && (cd web && npm install --no-package-lock)",
    checks: [
      { run: "go test ./...", paths: [] },
      { run: "(cd web && npm test)", paths: ["web/**"] },
    ],
    uncovered: [],
  });
  await world.commit({ ".hekate.toml": 'setup = ""\ncheck = "go test ./..."\n' });
  expect(await show()).toEqual({ setup: null, checks: [{ run: "go test ./...", paths: [] }], uncovered: ["web/"] });
});

test("check --suggest tries a model's proposal through the guard, and writes what passed once the user agrees", async () => {
  const files = {
    ".github/workflows/ci.yml": "jobs: { a: { steps: [{ run: sh ci.sh }] } }\n",
    "ci.sh": "test -f made\n",
  };
  await using world = await createWorld({
    files: { ...files, ".hekate.toml": '# Ours\ncheck = "true"\ntimeout = "5m"\n' },
  });
  const runs = ["sh ci.sh", "false", "git push origin main", "echo more >> ci.sh"];
  world.reviewer = answers({ setup: "touch made", checks: runs.map((run) => ({ run, paths: [] })), left_out: [] });
  const recipe = () => readFileSync(join(world.repo, ".hekate.toml"), "utf8");

  const { json } = await world.hekate("check", "--suggest", "--json");
  expect(json).toMatchObject({ written: false, checks: [{ run: "sh ci.sh" }] });
  expect(json.failed.join()).toMatch(/exit 1[\s\S]*Not run.*rule "push"[\s\S]*It rewrites ci.sh/);
  expect(world.requests()[0].text).toContain("run: sh ci.sh");
  expect(world.requests().at(-1).text).toContain("Your last proposal failed");
  expect(recipe()).toContain('check = "true"');

  await world.hekate("check", "--suggest", "--yes");
  expect(recipe()).toBe('setup = "touch made"\n\n# Ours\ntimeout = "5m"\n\n[[checks]]\nrun = "sh ci.sh"\n');
});
