import { expect, test } from "bun:test";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { handIn, inTurn } from "../support/model.ts";
import { writeFiles } from "../support/sandbox.ts";
import { createWorld, put } from "../support/world.ts";

const refsOf = async (world) => world.git("for-each-ref", "--format=%(refname)", "refs/hekate", "refs/heads/hekate");
const actions = async (world, ...flags) =>
  (await world.hekate("clean", "--json", ...flags)).json.epics.map(({ action }) => action);

test("try gives a set-up worktree that follows the result, and never costs the user a file", async () => {
  const recipe = { setup: "echo ran >> setups", copy: [".env.local"] };
  await using world = await createWorld({ recipe, files: { ".gitignore": "setups\n.env.local\ndata.db\n" } });
  writeFiles(world.repo, { ".env.local": "PORT=1\n" });
  const epic = await world.run({ greet: {} });
  const tryIt = async () => (await world.hekate("try")).stdout.trim();
  const grow = async (task) => (await world.hekate("add", task)) && world.wait(epic);
  const read = (folder, ...names) => names.map((name) => readFileSync(join(folder, name), "utf8"));

  const first = await tryIt();
  expect(read(first, "greet.txt", "setups", ".env.local")).toEqual(["greet.txt\n", "ran\n", "PORT=1\n"]);
  writeFiles(first, { "data.db": "rows" });
  await grow("wave");
  expect(await tryIt()).toBe(first);
  expect(read(first, "wave.txt", "setups", "data.db")).toEqual(["wave.txt\n", "ran\n", "rows"]);

  writeFiles(first, { "idea.txt": "mine" });
  expect(await tryIt()).toBe(first);
  await grow("bow");
  expect(read(await tryIt(), "bow.txt")).toEqual(["bow.txt\n"]);
  expect(read(first, "idea.txt")).toEqual(["mine"]);

  await world.hekate("merge");
  expect((await world.hekate("clean")).stdout).toContain("holds work that never landed, and stays");
  expect(await world.worktrees()).toEqual([]);
  expect(await world.fileOn(await refsOf(world), "idea.txt")).toBe("mine");
});

test("try reports a set-up that fails, and saves what was left after one that was cut short", async () => {
  await using world = await createWorld({ recipe: { setup: 'test ! -f "$HOME/trouble" || . "$HOME/trouble"' } });
  const epic = await world.run({ greet: {} });
  writeFiles(world.home, { trouble: "echo No network; exit 1" });
  const failed = await world.hekate("try");
  expect(failed).toMatchObject({ code: 1, stderr: expect.stringContaining("No network") });

  writeFiles(world.home, { trouble: 'kill -KILL "$PPID"' });
  expect((await world.hekate("try")).stdout).toBe("");
  writeFiles(failed.stdout.trim(), { "idea.txt": "mine" });
  writeFiles(world.home, { trouble: "true" });
  expect(await world.hekate("try")).toMatchObject({ code: 0, stdout: failed.stdout });
  expect(await world.fileOn(`refs/hekate/${epic.id}/found/${epic.id}-try-1`, "idea.txt")).toBe("mine");
});

test("clean removes merged epics, squashed and since edited ones too, and keeps the rest", async () => {
  await using world = await createWorld();
  const [merged, squashed, unmerged, extended] = [
    await world.run({ a: {} }),
    await world.run({ b: {}, c: {} }),
    await world.run({ d: {} }),
    await world.run({ e: {} }),
  ];
  for (const { branch } of [merged, extended]) await world.git("merge", "-q", "--no-edit", branch);
  await world.git("merge", "-q", "--squash", squashed.branch);
  await world.commit({}, "Squashed");
  await world.commit({ "b.txt": "rewritten\n" });
  await world.git("switch", "-q", extended.branch);
  await world.commit({ "own.txt": "the user's\n" });
  await world.git("switch", "-q", merged.branch);

  const before = await refsOf(world);
  expect(await actions(world, "--dry-run")).toEqual(["kept", "would remove", "kept", "kept"]);
  expect(await refsOf(world)).toBe(before);
  await world.git("switch", "-q", "main");
  expect(await actions(world)).toEqual(["removed", "removed", "kept", "kept"]);

  const stays = (ref) => ref.includes(unmerged.id) || ref.includes(extended.id);
  expect((await refsOf(world)).split("\n")).toEqual(before.split("\n").filter(stays));
  expect([merged, unmerged].map(({ id }) => existsSync(join(world.state, "logs", id)))).toEqual([false, true]);
  expect(await actions(world)).toEqual(["kept", "kept"]);
  for (const args of [["try"], ["pr"], ["sync"], ["merge"], ["diff"], ["retry"], ["add", "more"]]) {
    const { code, stderr } = await world.hekate(args[0], merged.id, ...args.slice(1));
    expect([code, stderr]).toEqual([2, expect.stringContaining("merged and cleaned")]);
  }
});

test("clean keeps an epic with a task undone, and a skipped task's work after that", async () => {
  await using world = await createWorld({ check: "! test -f bad.txt", config: { agents: { attempts: 1 } } });
  const epic = await world.run({ good: {}, bad: { does: inTurn(put("bad.txt"), handIn()) } });
  await world.hekate("merge");
  expect(await actions(world)).toEqual(["kept"]);

  await world.hekate("skip", "bad");
  await world.wait(epic);
  expect(await actions(world)).toEqual(["removed"]);
  expect(await refsOf(world)).toBe(`refs/hekate/${epic.id}/work/bad`);
});
