import { Database } from "bun:sqlite";
import { expect, test } from "bun:test";
import { existsSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { processInfo } from "../../src/system/platform.ts";
import { standInAgent } from "../support/binaries.ts";
import { bash, handIn, inTurn } from "../support/model.ts";
import { until, writeFiles } from "../support/sandbox.ts";
import { createWorld, gate, perPrompt, put, writes } from "../support/world.ts";

const HANG = { hang: true };

/** Starts an epic whose one agent has done `first` and now waits for its model. Resumed, it finishes. */
async function midway(world, first = put("early.txt")) {
  const waiting = gate();
  const epic = await world.begin({ a: { does: perPrompt(inTurn(first, waiting.before(HANG)), writes("late.txt")) } });
  await waiting.reached;
  return { epic, ...(await world.status()).agents[0] };
}

/** As a power cut would: nobody sees anybody else die. */
function killAll(world) {
  for (const signal of ["SIGSTOP", "SIGKILL"]) for (const pid of world.processes()) process.kill(pid, signal);
  return world.quiet();
}

const sql = (world, statement, ...values) => {
  using db = new Database(join(world.state, "hekate.db"));
  db.run("PRAGMA busy_timeout = 10000");
  return db.query(statement).all(...values);
};

for (const [way, env] of [
  ["/proc", {}],
  ["ps", { HEKATE_PORTABLE: "1" }],
]) {
  test(`when a runner dies, its agent and the agent's children are ended and the task goes on (through ${way})`, async () => {
    await using world = await createWorld({ real: way === "/proc", env });
    const runAway = `touch early.txt; (trap '' TERM; setsid sleep 600 >/dev/null 2>&1 & echo $! > "$TMPDIR/child")`;
    const { epic, pid, runner_pid } = await midway(world, bash(runAway));
    const child = Number(readFileSync(join(world.env.TMPDIR, "child"), "utf8"));
    expect(processInfo(child)).toBeDefined();

    process.kill(runner_pid, "SIGKILL");
    await world.quiet();

    expect([processInfo(pid), processInfo(child)]).toEqual([undefined, undefined]);
    expect(await world.git("ls-tree", "--name-only", epic.branch)).toBe("README.md\nearly.txt\nlate.txt");
    expect((await world.epic(epic)).task("a").outcomes).toEqual(["crashed", "landed"]);
  });
}

test("after all has died, reap says what it would do, does that once, and signals no stranger", async () => {
  await using world = await createWorld();
  const { epic } = await midway(world);
  await killAll(world);
  // The recorded pids now belong to another program, which even looks like an agent.
  const stranger = world.start(["sh", "-c", "sleep 600; : claude -p"]).child;
  sql(
    world,
    "UPDATE workers SET process = ?1 || substr(process, instr(process, '/')), agent = ?1 || '/1/boot'",
    String(stranger.pid),
  );
  writeFiles(world.repo, {
    [`.git/refs/hekate/${epic.id}/tip.lock`]: "",
    [`.git/worktrees/${epic.id}-work-9/commondir`]: "",
    [`.git/worktrees/${epic.id}-work-9/gitdir`]: "/gone/.git",
  });
  const resumed = gate();
  world.agents.a = inTurn(resumed.before(put("late.txt")));

  const foreseen = (await world.hekate("reap", "--dry-run", "--json")).json.actions;
  expect(foreseen.map(({ action }) => action)).toEqual([
    "forget",
    "save",
    "requeue",
    "remove_lock",
    "remove_worktree",
    "start",
  ]);
  expect(sql(world, "SELECT state FROM tasks")).toEqual([{ state: "working" }]);
  expect((await world.hekate("reap", "--json")).json.actions).toEqual(foreseen);
  expect(await world.fileOn(`refs/hekate/${epic.id}/work/a`, "early.txt")).toBe("early.txt\n");
  await resumed.reached;
  expect((await world.hekate("reap")).stdout).toBe("Nothing to do.\n");

  resumed.open();
  expect((await world.wait(epic)).code).toBe(0);
  expect(stranger.exitCode ?? stranger.signalCode).toBeNull();
});

test("a session's start takes up an epic after a reboot", async () => {
  await using world = await createWorld();
  const { epic } = await midway(world);
  await killAll(world);
  expect((await world.hook("SessionStart", { source: "startup" })).stdout).toContain(epic.id);
  await world.quiet();
  expect(await world.fileOn(epic.branch, "late.txt")).toBe("late.txt\n");
});

test("agents lists a live agent, and marks and reaps a dead one", async () => {
  await using world = await createWorld();
  await world.begin({ a: { does: inTurn(bash("sleep 600")) } });
  const list = async () => (await world.hekate("agents", "--json")).json.agents;
  const live = await until(async () => (await list()).find(({ tool }) => tool));
  expect(live).toMatchObject({
    provider: "deepseek",
    state: "running",
    tool: "Bash",
    worktree: expect.stringContaining(world.state),
  });
  expect(live.memory_bytes).toBeGreaterThan(1e6);
  expect((await world.hekate("agents")).stdout).toMatch(new RegExp(`${live.task} +deepseek +running +${live.pid} `));

  await killAll(world);
  expect((await list())[0]).toMatchObject({ id: live.id, state: "dead", reaped: true });
});

test("an agent that prints its result and stays alive is ended, and its result counts", async () => {
  await using world = await createWorld({ env: { HEKATE_TIME_SCALE: "0.3" } });
  writeFiles(world.bin, { lingering: `#!/bin/sh\n${standInAgent} "$@"\nexec sleep 600\n` });
  world.reconfigure({ agents: { claude: "lingering" } });
  expect((await world.run({ a: {} })).task("a").outcomes).toEqual(["landed"]);
  expect(world.processes()).toEqual([]);
});

test("a silent agent is ended and resumed, but one in a long tool call is left alone", async () => {
  await using world = await createWorld({ config: { agents: { stall: "3s" } } });
  const hasResumed = `until [ -f "$TMPDIR/resumed" ]; do sleep 0.1; done; sleep 1; touch slow.txt`;
  const epic = await world.run({
    silent: { does: perPrompt(inTurn(put("a.txt"), HANG), inTurn(bash('touch "$TMPDIR/resumed"'))) },
    slow: { does: inTurn(bash(hasResumed)) },
  });
  expect(epic.task("silent").outcomes).toEqual(["stalled", "landed"]);
  expect(epic.task("slow").outcomes).toEqual(["landed"]);
});

test("an old heartbeat that moves again, as after a laptop's sleep, is spared; a frozen runner is replaced", async () => {
  await using world = await createWorld();
  const { epic, runner_pid } = await midway(world);
  const [id] = readdirSync(join(world.state, "workers"));
  const age = () => utimesSync(join(world.state, "workers", id, "heartbeat"), 0, 0);

  age();
  expect((await world.hekate("reap")).stdout).toBe("Nothing to do.\n");

  process.kill(runner_pid, "SIGSTOP");
  await until(() => processInfo(runner_pid).stopped);
  age();
  expect((await world.hekate("reap")).stdout).toContain("of the frozen runner");
  expect(processInfo(runner_pid)).toBeUndefined();
  expect((await world.wait(epic)).task("a").outcomes).toEqual(["crashed", "landed"]);
});

test("a replaced attempt that wakes up and finishes lands nothing", async () => {
  await using world = await createWorld();
  const last = gate();
  const stale = inTurn(put("a.txt", "stale"), last.before(handIn()));
  const epic = await world.begin({ a: { does: perPrompt(stale, writes("a.txt", "fresh")) } });
  await last.reached;
  // A reaper had fenced it off, and then died before it could kill it.
  sql(world, "UPDATE workers SET stopping = 1");
  last.open();
  await world.quiet();
  expect(await world.git("log", "--format=", "-p", `main..${epic.branch}`)).not.toContain("stale");
  expect(await world.fileOn(epic.branch, "a.txt")).toBe("fresh");
});

test("an agent that is stopped because someone else has claimed its issue has its work saved", async () => {
  await using world = await createWorld();
  const { epic } = await midway(world);
  // As a sync with Beads records it.
  sql(world, "UPDATE tasks SET state = 'asking'");
  sql(world, "UPDATE workers SET stopping = 1");
  expect((await world.wait(epic)).code).toBe(3);
  expect(await world.fileOn(`refs/hekate/${epic.id}/work/a`, "early.txt")).toBe("early.txt\n");
});

for (const moment of ["before", "after"]) {
  test(`a crash just ${moment} the tip moves lands the task once`, async () => {
    await using world = await createWorld();
    const real = Bun.which("git");
    // The real git, except that once, at the move of the tip, the process that called it is killed.
    const crash = `${moment === "after" ? `${real} "$@"; ` : ""}kill -9 $PPID; exit 1`;
    writeFiles(world.bin, {
      git: `#!/bin/sh\ncase "$*" in *update-ref*/tip\\ ?*\\ ?*) if mkdir "$HOME/crashed" 2>/dev/null; then ${crash}; fi;; esac\nexec ${real} "$@"\n`,
    });
    const epic = await world.run({ a: {} });
    expect(existsSync(join(world.home, "crashed"))).toBe(true);
    expect(await world.subjects(epic)).toEqual(["Do a"]);
    expect(epic.task("a")).toMatchObject({ outcomes: ["landed"], commit: await world.git("rev-parse", epic.branch) });
  });
}

test("a deleted worktree is made again; a deleted repository fails its epic, and others go on", async () => {
  await using world = await createWorld();
  const other = join(world.dir, "other");
  await world.git("clone", "-q", world.repo, other);
  const [mine, theirs] = [gate(), gate()];
  const epic = await world.begin({
    a: { does: perPrompt(inTurn(put("lost.txt"), mine.before(handIn())), writes("again.txt")) },
  });
  const plan = world.planFile({ b: { does: inTurn(put("b.txt"), theirs.before(HANG)) } }, "Doomed");
  const doomed = (await world.hekate("run", "--plan", plan, "--detach", "--json", { cwd: other })).json;
  await Promise.all([mine.reached, theirs.reached]);

  rmSync((await world.status()).agents.find(({ task }) => task.endsWith(".a")).worktree, { recursive: true });
  rmSync(other, { recursive: true });
  mine.open();

  expect(await world.wait(doomed)).toMatchObject({ code: 1, reason: `its repository ${other} is gone` });
  expect((await world.wait(epic)).task("a").outcomes).toEqual(["crashed", "landed"]);
  await world.quiet();
});

test("an agent that keeps crashing fails its task with the cause", async () => {
  await using world = await createWorld({ env: { HEKATE_TIME_SCALE: "0.1" } });
  writeFiles(world.bin, { broken: "#!/bin/sh\necho 'libc is too old' >&2\nexit 127\n" });
  world.reconfigure({ agents: { claude: "broken" } });
  expect((await world.run({ a: {} })).task("a")).toMatchObject({
    status: "failed",
    reason: expect.stringMatching(/libc is too old.*5 times in a row/),
  });
});

test("a fault that crashes every runner pauses the epic before any task fails, and resume goes on", async () => {
  await using world = await createWorld({ env: { HEKATE_TIME_SCALE: "0.1" }, providers: { deepseek: { slots: 2 } } });
  writeFiles(world.bin, { broken: "#!/bin/sh\necho 'libc is too old' >&2\nexit 127\n" });
  world.reconfigure({ agents: { claude: "broken" } });
  const epic = await world.run({ a: {}, b: {}, c: {} });
  expect(epic).toMatchObject({ code: 3, status: "paused", reason: expect.stringContaining("libc is too old") });
  expect(epic.tasks.map(({ status }) => status)).toEqual(["pending", "pending", "pending"]);

  world.reconfigure();
  await world.hekate("resume");
  expect((await world.wait(epic)).code).toBe(0);
});

test("agents wait for memory, and a full disk pauses the epic", async () => {
  await using world = await createWorld({ config: { agents: { memory_mb: 1e9 } } });
  const epic = await world.begin({ a: {} });
  await until(async () => (await world.epic(epic)).task("a").reason.includes("memory"));
  world.reconfigure({ agents: { disk_mb: 1e12 } });
  expect(await world.wait(epic)).toMatchObject({
    code: 3,
    status: "paused",
    reason: expect.stringMatching(/the disk that holds .* is full/),
  });
  world.reconfigure({ agents: {} });
  await world.hekate("resume");
  expect((await world.wait(epic)).code).toBe(0);
});

test("a slip in the config does not stop an epic that is under way", async () => {
  await using world = await createWorld();
  const working = gate();
  const epic = await world.begin({ a: { does: inTurn(working.before(put("a.txt"))) }, b: { depends_on: ["a"] } });
  await working.reached;
  world.configure("[agents");
  working.open();
  await world.quiet();
  expect(await world.subjects(epic)).toEqual(["Do a", "Do b"]);
});

test("a damaged database is set aside, and the message says where the work is", async () => {
  await using world = await createWorld();
  const { epic } = await midway(world);
  await killAll(world);
  sql(world, "PRAGMA wal_checkpoint(TRUNCATE)");
  const path = join(world.state, "hekate.db");
  const damaged = readFileSync(path).fill(0xab, 4096);
  writeFileSync(path, damaged);

  const { stderr } = await world.hekate("status");
  expect(stderr).toContain("refs/hekate/");
  expect(readFileSync(/set aside as (\S+)/.exec(stderr)[1]).equals(damaged)).toBe(true);
  expect(await world.git("log", `--glob=refs/hekate/${epic.id}`, "--format=", "--name-only", "-m")).toContain(
    "early.txt",
  );
  expect((await world.run({ b: {} })).code).toBe(0);
});

test("a conversation that Claude Code has lost goes on as a new one, on the same provider", async () => {
  await using world = await createWorld({ real: true });
  const { epic, runner_pid } = await midway(world);
  rmSync(join(world.home, ".claude", "projects"), { recursive: true });
  writeFiles(world.home, { ".claude/projects": "" });
  world.agents.a = writes("late.txt");
  process.kill(runner_pid, "SIGKILL");

  const task = (await world.wait(epic)).task("a");
  expect(task).toMatchObject({
    outcomes: ["crashed", "unusable", "landed"],
    providers: ["deepseek", "deepseek", "deepseek"],
  });
  expect(world.requests("a").at(-1).prompts[0]).toMatch(/Work so far[\s\S]*early\.txt/);
  expect(world.requests("a").at(-1).prompts[0]).not.toContain("images");
});

test("a command that is suspended in the middle of a reconcile is woken by the next", async () => {
  await using world = await createWorld();
  const { epic } = await midway(world);
  await killAll(world);
  // The real git, except that once, while the dead runner's work is being saved, the process that called it is stopped.
  const suspend = 'if mkdir "$HOME/suspended" 2>/dev/null; then kill -STOP $PPID; fi';
  writeFiles(world.bin, {
    git: `#!/bin/sh\ncase "$*" in *write-tree*) ${suspend};; esac\nexec ${Bun.which("git")} "$@"\n`,
  });
  const first = world.start([join(world.bin, "hekate"), "status"]);
  await until(() => processInfo(first.child.pid)?.stopped);

  expect((await world.wait(epic)).task("a").outcomes).toEqual(["crashed", "landed"]);
  expect((await first.done).code).toBe(0);
});
