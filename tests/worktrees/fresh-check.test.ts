// A check's verdict is that of a fresh clone, and an install is not repeated without need.

import { expect, test } from "bun:test";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { bash, inTurn } from "../support/model.ts";
import { testWith } from "../support/programs.ts";
import { writeFiles } from "../support/sandbox.ts";
import { createWorld, writes } from "../support/world.ts";

const once = { config: { agents: { attempts: 1 } } };

testWith("python3")(
  "a virtual environment with an editable install leads into the worktree, not the checkout",
  async () => {
    const files = { "src/app.py": "VALUE = 1\n", ".gitignore": ".venv\n__pycache__\n" };
    await using world = await createWorld({ ...once, files, check: "python3 -c 'import app, dependency'" });
    const venv = join(world.repo, ".venv");
    await world.exec(["python3", "-m", "venv", "--without-pip", venv]);
    const site = (
      await world.exec([`${venv}/bin/python`, "-c", "import site; print(site.getsitepackages()[0])"])
    ).stdout.trim();
    writeFiles(site, { "__editable__.app.pth": `${world.repo}/src\n`, "dependency.py": "" });
    Object.assign(world.env, { VIRTUAL_ENV: venv, PATH: `${venv}/bin:${world.env.PATH}` });

    const epic = await world.run({ broken: { does: writes("src/app.py", "def (\n") }, fine: {} });
    expect(epic.task("broken").reason).toContain("SyntaxError");
    expect(epic.task("fine")).toMatchObject({ status: "complete", checked: true });
  },
);

test("a variable of the agent's shell decides nothing", async () => {
  await using world = await createWorld({ ...once, check: 'test -n "$SKIP_SLOW" || test ! -f bad' });
  const epic = await world.run({ a: { does: inTurn(bash("touch bad; SKIP_SLOW=1 hekate check")) } });
  expect(epic.task("a").outcomes).toEqual(["check_failed"]);
});

test.each([
  ["the check", { setup: "mkdir -p dist", check: "cp src/* dist/ && cat dist/needed" }],
  ["the set-up", { setup: "mkdir -p dist && cp src/* dist/", check: "cat dist/needed" }],
  [
    "the check, among the dependencies",
    {
      setup: "mkdir -p node_modules; touch node_modules/a",
      check: "cp src/* node_modules/ && cat node_modules/needed",
    },
  ],
])("what %s built from an earlier tree makes no check pass", async (_who, recipe) => {
  const files = { "src/needed": "", "src/other": "", ".gitignore": "dist\nnode_modules\n" };
  await using world = await createWorld({ ...once, files, recipe });
  const epic = await world.run({ a: { does: inTurn(bash("rm src/needed")) } });
  expect(epic.task("a").outcomes).toEqual(["check_failed"]);
});

test("an install runs once for each set of dependencies, and no worktree's writes reach another", async () => {
  const manifest = (fields) =>
    JSON.stringify({ name: "app", version: "1.0.0", scripts: { test: "cat node_modules/dep" }, ...fields });
  await using world = await createWorld({
    files: { "package.json": manifest({}), "package-lock.json": "{}", ".gitignore": "node_modules\n" },
  });
  const install = 'echo ci >> "$HOME/installs"; mkdir node_modules; echo clean > node_modules/dep';
  writeFiles(world.bin, {
    npm: `#!/bin/sh\nif [ "$1" = ci ]; then ${install}; else grep clean node_modules/dep; fi\n`,
  });
  const epic = await world.run({
    bump: { does: writes("package.json", manifest({ version: "1.0.1", funding: "none" })) },
    meddle: { does: inTurn(bash("echo dirty > node_modules/dep; touch meddle.txt")) },
    look: { depends_on: ["bump", "meddle"], does: inTurn(bash("cp node_modules/dep look.txt")) },
    add: { depends_on: ["look"], does: writes("package.json", manifest({ dependencies: { a: "1" } })) },
  });
  expect(epic.status).toBe("complete");
  expect(await world.fileOn(epic.branch, "look.txt")).toBe("clean\n");
  expect(readFileSync(join(world.home, "installs"), "utf8")).toBe("ci\nci\n");
  expect(readdirSync(join(world.state, "installs"))).toEqual([]);
});
