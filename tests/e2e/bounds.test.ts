// No model spends without bound, and none is cut short while it works. All on the real Claude Code.

import { expect, test } from "bun:test";
import { bash, handIn, inTurn, onlyPings, refuse, say, stoppedBy, use } from "../support/model.ts";
import { eventsOf } from "../support/reviewers.ts";
import { writeFiles } from "../support/sandbox.ts";
import { createWorld, gate, perPrompt, put, writes } from "../support/world.ts";

const createRealWorld = ({ agents = {}, ...options } = {}) =>
  createWorld({
    real: true,
    providers: { deepseek: {} },
    config: { agents },
    env: { HEKATE_TIME_SCALE: "0.1" },
    ...options,
  });

test("an agent that repeats itself is told, and then stopped; one that polls is not", async () => {
  await using world = await createRealWorld({ agents: { attempts: 1, turns: 25 } });
  let counter = 0;
  const epic = await world.run({
    same: { does: () => bash("cat missing.txt") },
    cycle: { does: perPrompt(({ step }) => bash(step % 2 ? "ls" : "false"), writes("cycle.txt")) },
    polls: { does: inTurn(...Array(14).fill(bash("sleep 0.01; test -f never")), put("polls.txt")) },
    endless: { does: () => bash(`echo ${counter++}`) },
  });
  expect(epic.task("same")).toMatchObject({ status: "failed", outcomes: ["looping"] });
  expect(world.requests("same").length).toBeLessThan(14);
  expect(world.requests("cycle").at(-1).prompts[1]).toContain("a cycle of 2 calls");
  expect([epic.task("cycle").outcomes, epic.task("polls").outcomes]).toEqual([["landed"], ["landed"]]);
  expect(world.requests("polls").at(-1).prompts).toHaveLength(1);
  expect(epic.task("endless").reason).toContain("after 25 turns ([agents] turns)");
});

test("keep-alive pings are no sign of life, and an attempt has a time limit", async () => {
  await using world = await createRealWorld({ agents: { attempts: 1, stall: "5s", timeout: "12s" } });
  const epic = await world.run({
    pings: { does: onlyPings },
    slow: { does: inTurn(bash("node -e 'setInterval(() => {}, 1e3)'")) },
  });
  expect([epic.task("pings").outcomes, epic.task("slow").outcomes]).toEqual([["stalled"], ["over_limit"]]);
});

test("a reply that is too long, refused or unreadable is its conversation's fault, and not the provider's", async () => {
  await using world = await createRealWorld();
  const onceBad = (key, reply) => ({
    does: (request) => (request.text.includes("could not go on") ? writes(key)(request) : reply),
  });
  const epic = await world.run({
    long: onceBad("long", stoppedBy("max_tokens", say("and"))),
    unreadable: onceBad("unreadable", stoppedBy("tool_use", say("Now"))),
    refused: { does: () => stoppedBy("refusal") },
  });
  for (const key of ["long", "unreadable"]) expect(epic.task(key).outcomes).toEqual(["unusable", "landed"]);
  expect(epic.task("refused").reason).toBe("the model refused to answer (5 times in a row)");
  expect(eventsOf(world, "provider_out")).toEqual([]);
});

test("a check or a command that outlasts the shell's patience runs to its end", async () => {
  const waits = "node -e 'setTimeout(() => {}, 4000)'";
  await using world = await createRealWorld({ check: `test ! -f slow.txt || ${waits}` });
  writeFiles(world.home, { ".claude/settings.json": JSON.stringify({ env: { BASH_DEFAULT_TIMEOUT_MS: "1500" } }) });
  const notified = ({ text }) => text.includes("completed (exit code 0)");
  const impatient =
    (...replies) =>
    (request) =>
      notified(request) ? handIn("Built it.") : inTurn(...replies)(request);
  const epic = await world.run({
    slow: { does: inTurn(bash("touch slow.txt; hekate check")) },
    moved: { does: impatient(bash(`${waits} && touch moved.txt`), handIn("I'll wait.")) },
    own: {
      does: impatient(
        use("Bash", { command: `${waits} && touch own.txt`, run_in_background: true }),
        say("I'll wait."),
      ),
    },
    server: {
      does: inTurn(use("Bash", { command: "touch server.txt; sleep 600", run_in_background: true }), bash("sleep 0.3")),
    },
  });
  expect(world.requests("slow")[1].lastResult).toContain("The check passed");
  for (const key of ["moved", "own", "server"]) {
    expect(epic.task(key).outcomes).toEqual(["landed"]);
    expect(await world.fileOn(epic.branch, `${key}.txt`)).toBe("");
  }
});

test("the empty result after a resume is not the end of the work", async () => {
  await using world = await createRealWorld();
  const held = gate();
  const slowly = async () => Bun.sleep(1500).then(() => put("second.txt"));
  const first = inTurn(
    put("first.txt"),
    use("Bash", { command: "sleep 600", run_in_background: true }),
    held.before({ hang: true }),
  );
  const begun = await world.begin({
    a: { does: (request) => (request.text.includes("You were interrupted") ? inTurn(slowly) : first)(request) },
  });
  await held.reached;
  await world.hekate("pause", begun.id);
  await world.hekate("resume", begun.id);
  const epic = await world.wait(begun);
  expect(await world.fileOn(epic.branch, "second.txt")).toBe("second.txt\n");
  expect(world.requests("a").some(({ text }) => text.includes("not handed in"))).toBe(false);
});

test("replies that report no tokens are estimated, and a flat rate has a budget of its own", async () => {
  const unreported = (reply) => ({ ...reply, usage: { input_tokens: 0, output_tokens: 0 } });
  const does = inTurn(unreported(put("a.txt")), unreported(put("b.txt")), unreported(handIn()));
  await using metered = await createRealWorld();
  const paused = await metered.run({ a: { does } }, "--budget", "0.001");
  expect(paused).toMatchObject({ status: "paused", cost_estimated: true });
  expect(paused.reason).toMatch(/an estimated \$0\.00\d+ spent/);

  await using flat = await createWorld({
    providers: { glm: { flat_rate: true } },
    config: { agents: { flat_rate_budget: 0.001 } },
  });
  const stopped = await flat.run({ a: {} }, "--budget", "0.0001");
  expect(stopped.reason).toContain("its flat-rate budget of");
  expect((await flat.status()).alerts[0].command).toBe(`hekate resume ${stopped.id} --flat-rate-budget USD`);
  await flat.hekate("resume", stopped.id, "--flat-rate-budget", "1");
  expect((await flat.wait(stopped)).status).toBe("complete");
});

test("an outage that keeps costing tokens for nothing fails the task in the end", async () => {
  await using world = await createWorld({ providers: { deepseek: {} }, env: { HEKATE_TIME_SCALE: "0.02" } });
  const epic = await world.run({ a: { does: inTurn(bash("ls"), refuse(500, "overloaded")) } });
  expect(epic.task("a").reason).toContain("10 attempts in a row used tokens and changed nothing");
});
