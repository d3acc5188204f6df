// Whatever happens to a worktree, a ref or the database, work is saved and the epic can go on.

import { expect, test } from "bun:test";
import { chmodSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { killProcessTree } from "../../src/system/processes.ts";
import { bash, inTurn } from "../support/model.ts";
import { writeFiles } from "../support/sandbox.ts";
import { createWorld, gate, perPrompt, put, startingTogether, writes } from "../support/world.ts";

/** An epic whose first task has landed, and whose second has written half.txt and waits for its model. */
async function halfway(world) {
  const held = gate();
  const half = perPrompt(inTurn(put("half.txt"), held.before({ hang: true })), writes("rest.txt"));
  const epic = await world.begin({ first: {}, half: { depends_on: ["first"], does: half } });
  await held.reached;
  return { epic, worktree: (await world.status()).agents[0].worktree };
}

const killAll = (world) => killProcessTree({ tag: ["SANDBOX_ID", world.dir] }, 0);
const filesOf = async (world, { base, branch }) => (await world.git("diff", "--name-only", base, branch)).split("\n");
const ALL = ["first.txt", "half.txt", "rest.txt"];

test.each([
  ["an empty index", (worktree) => writeFileSync(join(worktree, ".git/index"), "")],
  ["an empty HEAD and config", (worktree) => writeFiles(worktree, { ".git/HEAD": "", ".git/config": "[" })],
  [
    "folders that cannot be written",
    (worktree) => ["objects", "."].map((name) => chmodSync(join(worktree, ".git", name), 0o555)),
  ],
])("a worktree with %s is replaced, with its files", async (_damage, damage) => {
  await using world = await createWorld({ check: "true" });
  const { epic, worktree } = await halfway(world);
  await killAll(world);
  damage(worktree);
  expect(await filesOf(world, await world.wait(epic))).toEqual(ALL);
});

test("folders that a build made read-only neither stop a reuse nor stay behind", async () => {
  const readOnly = "mkdir -p cache/mod && touch cache/mod/a && chmod -R a-w cache";
  await using world = await createWorld({
    files: { ".gitignore": "cache\n" },
    check: `test ! -e cache && ${readOnly}`,
  });
  const epic = await world.run({ a: { does: inTurn(bash(`touch a.txt; ${readOnly}`)) }, b: { depends_on: ["a"] } });
  expect(epic.status).toBe("complete");
  expect(await world.worktrees()).toEqual([]);
});

test("git gc during a check loses nothing", async () => {
  await using world = await createWorld({
    check: 'git -C "$SANDBOX_ID/repo" gc -q --prune=now; git log --stat',
    config: { checks: { parallel: 1 } },
  });
  world.env.HEKATE_TIME_SCALE = "0.1";
  const begun = await world.begin(startingTogether(world, 2), "--detach");
  world.allowGitChanges();
  expect(await filesOf(world, await world.wait(begun))).toEqual(["t0.txt", "t1.txt"]);
});

test("retry takes an epic up in a repository that has been renamed, and that has lost Hekate's refs", async () => {
  await using world = await createWorld({ check: "true" });
  const { epic } = await halfway(world);
  await world.hekate("cancel", epic.id);
  await world.exec(["sh", "-c", "git for-each-ref --format='delete %(refname)' refs/hekate | git update-ref --stdin"]);
  const cwd = join(world.dir, "renamed");
  renameSync(world.repo, cwd);

  expect((await world.hekate("retry", { cwd })).code).toBe(0);
  expect((await world.hekate("wait", { cwd })).code).toBe(0);
  renameSync(cwd, world.repo);
  expect(await filesOf(world, epic)).toEqual(ALL);
});

test("a repository that is renamed under a running agent keeps that agent's unsaved work", async () => {
  await using world = await createWorld({ env: { HEKATE_TIME_SCALE: "0.05" } });
  const { epic } = await halfway(world);
  const cwd = join(world.dir, "renamed");
  renameSync(world.repo, cwd);
  await world.hekate("cancel", epic.id, { cwd });
  await world.hekate("retry", epic.id, { cwd });
  await world.hekate("wait", { cwd });
  renameSync(cwd, world.repo);
  expect(await filesOf(world, epic)).toEqual(ALL);
});

test("a deleted database is reported, and reap saves and removes its worktrees", async () => {
  await using world = await createWorld();
  const { epic, worktree } = await halfway(world);
  for (const suffix of ["", "-wal", "-shm"]) rmSync(join(world.state, `hekate.db${suffix}`));
  expect((await world.hekate("status")).stdout).toContain("The database was deleted or emptied");

  await world.hekate("reap");
  expect(await world.fileOn(`refs/hekate/${epic.id}/found/${basename(worktree)}`, "half.txt")).toBe("half.txt\n");
  expect(await world.worktrees()).toEqual([]);
  expect((await world.status()).alerts).toEqual([]);
});
