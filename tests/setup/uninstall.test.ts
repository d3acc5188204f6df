import { expect, test } from "bun:test";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { handIn, inTurn } from "../support/model.ts";
import { writeFiles } from "../support/sandbox.ts";
import { createWorld, gate, put } from "../support/world.ts";
import { createMachine, read } from "./machine.ts";

test("what the user changed after init survives uninstall, and the backup stays", async () => {
  await using box = await createMachine();
  writeFiles(box.home, { ".claude/settings.json": '{\n  "model": "opus"\n}\n' });
  await box.hekate("init", "--yes", "--statusline");
  const settings = JSON.parse(read(box.settings));
  const mine = { type: "command", command: "say done" };
  settings.hooks.Stop[0].hooks.push(mine);
  writeFiles(box.home, { ".claude/settings.json": JSON.stringify({ ...settings, model: "sonnet" }, null, 4) });

  const before = box.files();
  expect((await box.hekate("uninstall", "--dry-run")).stdout).toContain("take out Hekate's 11 hooks");
  expect(box.files()).toEqual(before);

  await box.hekate("uninstall");
  expect(read(box.settings)).toBe(JSON.stringify({ model: "sonnet", hooks: { Stop: [{ hooks: [mine] }] } }, null, 4));
  expect(read(`${box.settings}.hekate-backup`)).toBe('{\n  "model": "opus"\n}\n');
  expect((await box.hekate("uninstall")).stdout).toContain("No settings file holds Hekate's hooks.");
});

test("--purge refuses while work is only in Hekate's state, and then leaves the branch and the config", async () => {
  await using world = await createWorld();
  const held = gate();
  const started = await world.begin({ greet: { does: inTurn(put("hello.txt"), held.before(handIn())) } });
  await held.reached;
  expect(await world.hekate("uninstall", "--purge")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`${started.id} is still open; nothing was changed`),
  });

  held.open();
  const epic = await world.wait(started);
  await world.quiet();
  const worktree = join(world.state, "worktrees", epic.id, `${epic.id}-try-1`);
  await world.git("worktree", "add", "--detach", worktree, epic.branch);
  writeFiles(worktree, { "notes.txt": "mine\n" });
  expect(await world.hekate("uninstall", "--purge")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(worktree),
  });

  rmSync(join(worktree, "notes.txt"));
  writeFiles(world.state, { "mine.txt": "" });
  const { code, stdout } = await world.hekate("uninstall", "--purge");
  expect({ code, stdout }).toEqual({ code: 0, stdout: expect.stringContaining(`unmerged branch ${epic.branch}`) });
  expect(readdirSync(world.state).toSorted()).toEqual(["config.toml", "mine.txt"]);
  expect(await world.worktrees()).toEqual([]);
  expect(await world.fileOn(epic.branch, "hello.txt")).toBe("hello.txt\n");
});
