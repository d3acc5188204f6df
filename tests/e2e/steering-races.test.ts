// Commands that arrive while another command, or a worker, is halfway through a step.
import { expect, test } from "bun:test";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { installTraps } from "../chaos/traps.ts";
import { standInAgent } from "../support/binaries.ts";
import { until, writeFiles } from "../support/sandbox.ts";
import { answers, createWorld, gate, writes } from "../support/world.ts";

const CANCELLED_MEANWHILE = { stderr: expect.stringContaining("was cancelled meanwhile") };

test("a cancel while the planner revises a paused epic stays in force", async () => {
  await using world = await createWorld({ config: { planner: { approve: true } } });
  const epic = await world.run({ a: {} });
  await world.hekate("pause");
  const planning = gate();
  world.planner = planning.before(answers(world.plan({ b: {} })));
  const revising = world.hekate("revise", epic.id, "do b instead");
  await planning.reached;
  // With no task left to restart, only the order of the two commands can keep the epic cancelled.
  await world.hekate("skip", "a");
  await world.hekate("cancel");
  planning.open();

  expect(await revising).toMatchObject({ ...CANCELLED_MEANWHILE, code: 1 });
  expect(await world.wait(epic)).toMatchObject({ status: "cancelled", tasks: [{ status: "skipped" }] });
});

test("a cancel while add, sync or revert is reading git stays in force", async () => {
  await using world = await createWorld();
  const arm = installTraps(world);
  const epic = await world.run({ a: {} });
  await world.commit({ "later.txt": "later\n" });
  // From here on the epic is cancelled with every task settled, which new work may reopen.
  const held = gate();
  world.agents.c = held.before({ hang: true });
  await world.hekate("add", epic.id, "c");
  await held.reached;
  await world.hekate("cancel");
  await world.hekate("skip", "c");

  for (const args of [
    ["add", epic.id, "d"],
    ["sync", epic.id],
    ["revert", `${epic.id}.a`],
  ]) {
    const trap = arm({ phase: "before", pattern: `*refs/hekate/${epic.id}/tip*` });
    const running = world.hekate(...args);
    await until(trap.held);
    await world.hekate("cancel", epic.id);
    trap.release();
    expect(await running).toMatchObject({ ...CANCELLED_MEANWHILE, code: 2 });
  }
  const after = await world.wait(epic);
  expect([after.status, after.tasks.length]).toEqual(["cancelled", 2]);
});

test("retrying one task of a cancelled epic restarts no other", async () => {
  await using world = await createWorld();
  const held = gate();
  const epic = await world.begin({ a: { does: held.before(writes("a.txt")) }, b: { depends_on: ["a"] } });
  await held.reached;
  await world.hekate("cancel");
  held.open();

  const refused = await world.hekate("retry", "a");
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining("would start b") });
  expect((await world.wait(epic)).status).toBe("cancelled");

  await world.hekate("skip", "b");
  await world.hekate("retry", "a");
  expect((await world.wait(epic)).tasks.map(({ status }) => status)).toEqual(["complete", "skipped"]);
});

test("a task whose landing is recorded takes no message and no other order", async () => {
  await using world = await createWorld();
  const arm = installTraps(world);
  const trap = arm({ phase: "before", pattern: "*update-ref*refs/hekate/*/tip*", passes: 1 });
  const epic = await world.begin({ a: {} });
  await until(trap.held);

  for (const args of [
    ["tell", "a", "Use tabs."],
    ["skip", "a"],
    ["takeover", "a", "--land"],
  ])
    expect(await world.hekate(...args)).toMatchObject({ code: 2, stderr: expect.stringContaining("is landing") });
  trap.release();
  expect((await world.wait(epic)).task("a").outcomes).toEqual(["landed"]);
  await world.quiet();
});

test("cancel returns while a takeover is open, and says so", async () => {
  await using world = await createWorld();
  const person = `touch by-hand.txt "$HOME/open"; until [ -e "$HOME/done" ]; do sleep 0.05; done`;
  writeFiles(world.bin, {
    person: `#!/bin/sh\n[ "$1" = -p -o "$1" = --version ] && exec ${standInAgent} "$@"\n${person}\n`,
  });
  world.reconfigure({ agents: { claude: "person" } });
  const held = gate();
  const epic = await world.begin({ a: { does: held.before({ hang: true }) } });
  await held.reached;
  const takeover = world.hekate("takeover", "a", "--land");
  await until(() => existsSync(join(world.home, "open")));

  const cancelled = await world.hekate("cancel");
  expect(cancelled).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(`takeover of ${epic.id}.a is still open`),
  });
  writeFiles(world.home, { done: "" });
  expect((await takeover).stdout).toContain(`hekate retry ${epic.id}`);
  expect((await world.wait(epic)).status).toBe("cancelled");
  expect(await world.fileOn(`refs/hekate/${epic.id}/work/a`, "by-hand.txt")).toBe("");
  expect(await world.worktrees()).toEqual([]);
});
