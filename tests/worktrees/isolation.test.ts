// A worktree looks like the user's own clone, and shares nothing with it. `world.run` compares the user's `.git`.

import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/compile.ts";
import { bash, handIn, inTurn } from "../support/model.ts";
import { testWith } from "../support/programs.ts";
import { writeFiles } from "../support/sandbox.ts";
import { createWorld, perPrompt, writes } from "../support/world.ts";

const hook = (world, name, script) => writeFiles(world.repo, { [`.git/hooks/${name}`]: `#!/bin/sh\n${script}\n` });
const messageOf = (world, task) => world.git("log", "-1", "--format=%B", task.commit);
const ownBin = join(root, "node_modules", ".bin");

test("whatever an agent or a hook does to git stays in its worktree", async () => {
  await using world = await createWorld({ check: "git describe --tags && git rev-parse origin/main" });
  writeFiles(world.home, { "work.gitconfig": "[user]\nemail = work@example.com\n" });
  await world.git("config", "--global", `includeIf.gitdir:${world.repo}/.path`, "~/work.gitconfig");
  await world.git("config", "worktree.useRelativePaths", "true");
  await world.git("tag", "v1");
  await world.git("update-ref", "refs/remotes/origin/main", "HEAD");
  writeFiles(world.repo, { ".git/info/exclude": "private\n" });
  hook(world, "pre-commit", "cd $(mktemp -d) && git init -q");
  const meddles = "git tag -d v1 && git config core.editor ed && git branch -D main && touch private .git/hooks/new";
  const epic = await world.run({
    a: { does: inTurn(bash(`git branch --show-current > a.txt; git config user.email >> a.txt; ${meddles}`)) },
    b: { depends_on: ["a"], does: inTurn(bash("git describe --tags --abbrev=0 > b.txt")) },
  });
  expect(world.requests("a")[1].lastResult).toContain("Deleted branch main");
  expect(await world.fileOn(epic.branch, "a.txt")).toBe(`${epic.branch}\nwork@example.com\n`);
  expect(await world.fileOn(epic.branch, "b.txt")).toBe("v1\n");
  expect(await world.fileOn(epic.branch, "private")).toBeUndefined();
  expect(await world.git("for-each-ref", "--format=%(refname)", `refs/hekate/${epic.id}/in-use`)).toBe("");
});

test("what hooks add to a message lands, and so do the agent's trailers", async () => {
  await using world = await createWorld();
  hook(
    world,
    "commit-msg",
    `grep -q ^Signed-off-by "$1" || { echo sign it; exit 1; }\ngit interpret-trailers --in-place --trailer 'Change-Id: I1' "$1"`,
  );
  const signs = handIn("Done.", { commit_body: "Why.\n\nSigned-off-by: Test User <user@example.com>" });
  const epic = await world.run({
    told: { does: perPrompt(writes("told.txt"), inTurn(signs)) },
    own: { does: inTurn(bash("touch own.txt; git add .; git commit -qsm Mine --trailer 'Refs: 12'")) },
  });
  expect(await messageOf(world, epic.task("told"))).toMatch(
    /^Do told\n\nWhy\.\n\nSigned-off-by: .*\n(Hekate-.*\n)+Change-Id: I1$/,
  );
  expect(await messageOf(world, epic.task("own"))).toMatch(/Signed-off-by[\s\S]*Refs: 12/);
});

test.each([
  ["no-such-linter --staged", 1],
  ["echo the licence server is down; exit 1", 2],
])("a hook that no agent can satisfy pauses the epic, and uses no attempt: %s", async (script, runs) => {
  await using world = await createWorld({ config: { agents: { attempts: 1 } } });
  hook(world, "pre-commit", script);
  const paused = await world.run({ a: {} });
  expect(paused.reason).toStartWith("a commit hook fails whatever the change");
  expect(paused.task("a").outcomes).toEqual(Array(runs).fill("hook_failed"));

  hook(world, "pre-commit", "true");
  world.allowGitChanges();
  await world.hekate("resume", paused.id);
  expect((await world.wait(paused)).status).toBe("complete");
});

test.each([
  ["husky", { ".husky/pre-commit": "echo husky > ran.txt && git add ran.txt\n" }, []],
  [
    "lefthook",
    { "lefthook.yml": "pre-commit:\n  jobs:\n    - run: echo lefthook > ran.txt && git add ran.txt\n" },
    ["install"],
  ],
])("the hooks of %s run as they do in the user's checkout", async (manager, files, args) => {
  await using world = await createWorld({ files });
  expect((await world.exec([join(ownBin, manager), ...args])).code).toBe(0);
  const epic = await world.run({ a: {} });
  expect(await world.git("diff", "--name-only", "main", epic.branch)).toBe("a.txt\nran.txt");
  expect(await world.fileOn(epic.branch, "ran.txt")).toBe(`${manager}\n`);
});

testWith("git-lfs")("new LFS content reaches the user's repository", async () => {
  await using world = await createWorld({
    check: "grep -q old old.bin && { test ! -f new.bin || grep -qx new.bin new.bin; }",
    files: {},
  });
  await world.git("lfs", "install", "--local");
  await world.commit({ ".gitattributes": "*.bin filter=lfs diff=lfs merge=lfs -text\n", "old.bin": "old\n" });
  const epic = await world.run({ a: { does: writes("new.bin") } });
  expect(await world.fileOn(epic.branch, "new.bin")).toStartWith("version https://git-lfs");
  await world.hekate("merge", epic.id);
  expect(readFileSync(join(world.repo, "new.bin"), "utf8")).toBe("new.bin\n");
});

testWith("git-crypt")("files under git-crypt are clear to agents and checks, and doctor tries the same", async () => {
  await using world = await createWorld({ check: "grep -q clear a.private" });
  await world.exec(["git-crypt", "init"]);
  await world.commit({ ".gitattributes": "*.private filter=git-crypt diff=git-crypt\n", "a.private": "clear\n" });
  const epic = await world.run({ a: { does: inTurn(bash("cp a.private b.private")) } });
  expect(epic.task("a").checked).toBe(true);
  expect(await world.fileOn(epic.branch, "b.private")).toStartWith("\0GITCRYPT");

  await world.git("config", "filter.git-crypt.smudge", "false");
  expect((await world.hekate("doctor")).stdout).toContain("an epic's worktree does not work here");
});
