import { expect, test } from "bun:test";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { binary } from "../../scripts/compile.ts";
import { standInAgent } from "../support/binaries.ts";
import { bash, handIn, inTurn, say } from "../support/model.ts";
import { until, writeFiles } from "../support/sandbox.ts";
import { createWorld, gate, perPrompt, put, writes } from "../support/world.ts";

async function midway(world, others = {}) {
  const waiting = gate();
  const does = perPrompt(inTurn(put("early.txt"), waiting.before({ hang: true })), writes("late.txt"));
  const epic = await world.begin({ a: { does }, ...others });
  await waiting.reached;
  return epic;
}

test("pause stops the agents and saves their work, and resume goes on with their conversations", async () => {
  await using world = await createWorld({ config: { agents: { attempts: 1 } } });
  const epic = await midway(world);
  expect((await world.hekate("pause", "--json")).json.status).toBe("paused");
  expect(await world.fileOn(`refs/hekate/${epic.id}/work/a`, "early.txt")).toBe("early.txt\n");
  await world.quiet();
  expect((await world.wait(epic)).code).toBe(3);

  await world.hekate("resume");
  const task = (await world.wait(epic)).task("a");
  expect(task.outcomes).toEqual(["stopped", "landed"]);
  expect(task.attempts[1].session_id).toBe(task.attempts[0].session_id);
});

test("cancel keeps all work, and retry takes it up again", async () => {
  await using world = await createWorld();
  const epic = await midway(world);
  expect((await world.hekate("cancel")).stdout).toContain(`refs/hekate/${epic.id}/`);
  expect(await world.worktrees()).toEqual([]);
  expect(await world.wait(epic)).toMatchObject({ code: 1, status: "cancelled" });
  expect((await world.hekate("diff", "a")).stdout).toContain("+early.txt");
  expect((await world.hekate("resume")).code).toBe(2);

  await world.hekate("retry");
  await world.wait(epic);
  expect(await world.git("ls-tree", "--name-only", epic.branch)).toBe("README.md\nearly.txt\nlate.txt");
});

test("skip stops a task and frees its dependants", async () => {
  await using world = await createWorld();
  const begun = await midway(world, { b: { depends_on: ["a"] } });
  await world.hekate("skip", "a");
  const epic = await world.wait(begun);
  expect(epic.tasks.map(({ status }) => status)).toEqual(["skipped", "complete"]);
  expect(await world.subjects(epic)).toEqual(["Do b"]);
  expect(world.requests("b")[0].prompts[0]).toContain("Do a: this was skipped");
  expect(await world.hekate("skip", "b")).toMatchObject({ code: 2, stderr: expect.stringContaining("hekate revert") });
});

test("retry --provider moves a running task", async () => {
  await using world = await createWorld();
  const epic = await midway(world);
  expect((await world.hekate("retry", "a", "--provider", "clade")).stderr).toContain("did you mean claude");
  await world.hekate("retry", "a", "--provider", "claude");
  expect((await world.wait(epic)).task("a")).toMatchObject({
    providers: ["deepseek", "claude"],
    outcomes: ["stopped", "landed"],
  });
});

test("tell reaches a running agent at its next tool call, and a waiting one in its first prompt", async () => {
  await using world = await createWorld({ real: true });
  const thinking = gate();
  const epic = await world.begin({
    a: { does: inTurn(thinking.before(put("a.txt")), bash("true")) },
    b: { depends_on: ["a"] },
  });
  await thinking.reached;
  await world.hekate("tell", "a", "-n use tabs");
  await world.hekate("tell", "b", "use spaces");
  thinking.open();

  expect((await world.wait(epic)).task("a").outcomes).toEqual(["landed"]);
  expect(world.requests("a").map(({ text }) => text.split("-n use tabs").length - 1)).toEqual([0, 1, 1]);
  expect(world.requests("b")[0].prompts[0]).toContain("use spaces");
});

test("a message that comes after the agent's last tool call is still read", async () => {
  await using world = await createWorld();
  const last = gate();
  const epic = await world.begin({
    a: { does: perPrompt(inTurn(put("a.txt"), last.before(handIn())), writes("b.txt")) },
  });
  await last.reached;
  await world.hekate("tell", "a", "also b");
  last.open();
  await world.wait(epic);
  expect(world.requests("a").at(-1).prompts[1]).toContain("also b");
});

test("a message that comes while the work is being committed is still read", async () => {
  // The formatter waits until the test has spoken.
  const fix = 'touch "$HOME/fixing"; until [ -e "$HOME/told" ]; do sleep 0.1; done';
  await using world = await createWorld({ recipe: { fix } });
  const epic = await world.begin({ a: { does: perPrompt(writes("a.txt"), writes("b.txt")) } });
  await until(() => existsSync(join(world.home, "fixing")));
  await world.hekate("tell", "a", "also b");
  writeFiles(world.home, { told: "" });
  expect((await world.wait(epic)).task("a").outcomes).toEqual(["stopped", "landed"]);
  expect(world.requests("a").at(-1).prompts[1]).toContain("also b");
});

test("an agent's question waits in status, costs no attempt, and is answered by tell", async () => {
  await using world = await createWorld({ config: { agents: { attempts: 1 } } });
  const epic = await world.run({
    a: { does: perPrompt(inTurn(say("I am unsure.\n**QUESTION:** Postgres or SQLite?")), writes("db.txt")) },
    b: {},
  });
  expect(epic.code).toBe(3);
  expect(epic.tasks.map(({ reason }) => reason)).toEqual([
    "asks: Postgres or SQLite?",
    expect.stringContaining("landed"),
  ]);
  expect((await world.hook("Stop")).json.systemMessage).toContain('hekate tell a "…"');

  await world.hekate("tell", "a", "SQLite");
  expect((await world.wait(epic)).task("a").outcomes).toEqual(["asked", "landed"]);
});

test("Ctrl-C stops following, not the epic", async () => {
  await using world = await createWorld();
  const working = gate();
  const { child, done } = world.start([
    binary,
    "run",
    "--plan",
    world.planFile({ a: { does: inTurn(working.before(put("a.txt"))) } }),
  ]);
  await working.reached;
  child.kill("SIGINT");
  expect((await done).stderr).toContain("hekate cancel");
  working.open();
  await world.quiet();
  expect((await world.status()).epics[0].status).toBe("complete");
});

test("takeover opens the conversation in the real Claude Code, and lands what the person made of it", async () => {
  await using world = await createWorld({ real: true });
  const epic = await midway(world);
  expect(await world.hekate("takeover", "a")).toMatchObject({ code: 2, stderr: expect.stringContaining("--land") });
  const { worktree } = (await world.status()).agents[0];
  writeFiles(world.home, {
    ".claude.json": JSON.stringify({
      hasCompletedOnboarding: true,
      projects: Object.fromEntries([worktree, world.repo].map((path) => [path, { hasTrustDialogAccepted: true }])),
    }),
  });
  world.agents.a = inTurn(put("by-hand.txt"), say("ALL-WRITTEN"));

  let screen = "";
  const terminal = { cols: 120, rows: 40, data: (_terminal, bytes) => (screen += Buffer.from(bytes)) };
  const session = Bun.spawn([binary, "takeover", "a"], {
    cwd: world.repo,
    env: { ...world.env, TERM: "xterm" },
    terminal,
  });
  const shown = (text) => until(() => Bun.stripANSI(screen).replace(/\s/g, "").includes(text.replace(/\s/g, "")));
  const enter = async (text) => {
    session.terminal.write(text);
    await shown(text);
    session.terminal.write("\r");
  };
  await shown("The whole description of a");
  expect((await world.epic(epic)).task("a").stage).toBe("taken");
  await enter("Finish it my way");
  await shown("ALL-WRITTEN");
  await enter("/exit");
  await shown("Land it");
  session.terminal.write("\r");

  expect(await session.exited).toBe(0);
  expect((await world.wait(epic)).code).toBe(0);
  expect(await world.git("ls-tree", "--name-only", epic.branch)).toBe("README.md\nby-hand.txt\nearly.txt");
  expect(world.requests("a").at(-1).provider).toBe("deepseek");
});

test("a task that is handed back goes on with its agent, which is told", async () => {
  await using world = await createWorld();
  writeFiles(world.bin, { person: `#!/bin/sh\n[ "$1" = -p ] && exec ${standInAgent} "$@"\ntouch by-hand.txt\n` });
  world.reconfigure({ agents: { claude: "person" } });
  const epic = await midway(world);
  expect((await world.hekate("takeover", "a", "--hand-back")).code).toBe(0);
  await world.wait(epic);
  expect(world.requests("a").at(-1).prompts[1]).toContain("hands it back");
  expect(await world.git("ls-tree", "--name-only", epic.branch)).toBe("README.md\nby-hand.txt\nearly.txt\nlate.txt");
});

test("taking over one task of a cancelled epic starts none of the others", async () => {
  await using world = await createWorld({ config: { planner: { approve: true } } });
  writeFiles(world.bin, { person: `#!/bin/sh\n[ "$1" = -p ] && exec ${standInAgent} "$@"\ntouch by-hand.txt\n` });
  world.reconfigure({ agents: { claude: "person" } });
  const epic = await world.run({ a: {}, b: {} });
  await world.hekate("cancel");
  expect((await world.hekate("takeover", "a", "--hand-back")).code).toBe(0);
  expect(await world.wait(epic)).toMatchObject({ code: 3, status: "paused" });
  expect(world.requests()).toEqual([]);
});

test("inside a repository, a short id never means another repository's task", async () => {
  await using world = await createWorld({ config: { planner: { approve: true } } });
  await world.run({ tokens: {} });
  const other = join(world.dir, "other");
  await world.git("clone", "-q", world.repo, other);
  expect(await world.hekate("skip", "tok", { cwd: other })).toMatchObject({ code: 2 });
  expect(await world.hekate("skip", "tok")).toMatchObject({ code: 0 });
});

test("cancelling a failed epic takes it off what needs the user, and it can still be retried", async () => {
  await using world = await createWorld({ config: { agents: { attempts: 1 } } });
  const epic = await world.run({ a: { does: inTurn(handIn("Nothing to do.")) } });
  const needs = async () => (await world.status()).alerts.filter(({ needs_person }) => needs_person);
  expect([epic.status, (await needs()).length > 0]).toEqual(["failed", true]);

  expect((await world.hekate("cancel", "--json")).json.status).toBe("cancelled");
  expect(await needs()).toEqual([]);
  delete world.agents.a;
  await world.hekate("retry", epic.id);
  expect((await world.wait(epic)).status).toBe("complete");
});
