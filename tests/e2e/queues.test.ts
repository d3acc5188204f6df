import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { bash, inTurn } from "../support/model.ts";
import { eventsOf } from "../support/reviewers.ts";
import { until } from "../support/sandbox.ts";
import { appends, createWorld, gate, perPrompt, put, startingTogether, writes } from "../support/world.ts";

test("checks that would fail side by side wait their turn, and the wait is not part of their time limit", async () => {
  await using world = await createWorld({
    providers: { deepseek: { slots: 6 } },
    recipe: { check: 'mkdir "$HOME/busy" && sleep 0.5 && rmdir "$HOME/busy"', timeout: "2s" },
    config: { checks: { parallel: 1 } },
  });
  const epic = await world.run(startingTogether(world, 6));

  expect(epic.status).toBe("complete");
  expect(eventsOf(world, "check_ran").filter(({ passed }) => !passed)).toEqual([]);
  expect(world.faults()).toBe("");
});

test("an agent's own check waits its turn, and says so", async () => {
  await using world = await createWorld({
    check: 'test ! -f slow.txt || { touch "$TMPDIR/started"; until test -s "$TMPDIR/said"; do sleep 0.1; done; }',
    config: { checks: { parallel: 1 } },
  });
  const whenBusy = bash('until test -f "$TMPDIR/started"; do sleep 0.1; done; touch own.txt');
  const epic = await world.run({
    slow: {},
    own: { does: inTurn(whenBusy, bash('hekate check 2>&1 | tee "$TMPDIR/said"')) },
  });

  expect(epic.task("own").outcomes).toEqual(["landed"]);
  expect(world.requests("own")[2].lastResult).toMatch(/Other checks are using the machine[\s\S]*The check passed/);
});

test("tasks that clash on a file take turns, so each is resolved once", async () => {
  await using world = await createWorld({ providers: { deepseek: { slots: 4 } }, files: { "list.txt": "" } });
  const late = { t4: { does: appends("list.txt", "t4") }, t5: { does: appends("list.txt", "t5") } };
  const epic = await world.run({ ...startingTogether(world, 4, (key) => appends("list.txt", key)), ...late });

  const lines = (await world.fileOn(epic.branch, "list.txt")).trim().split("\n");
  expect(lines.toSorted()).toEqual(["t0", "t1", "t2", "t3", "t4", "t5"]);
  expect(Math.max(...epic.tasks.map(({ attempts }) => attempts.length))).toBe(2);
});

test("a small epic gets the next slot, although a large one was there first", async () => {
  await using world = await createWorld({ config: { agents: { max: 1 } } });
  const first = gate();
  const large = await world.begin({ a: { does: inTurn(first.before(put("a.txt"))) }, b: {}, c: {} });
  await first.reached;
  const small = await world.begin({ small: {} });
  await until(async () => (await world.epic(small)).task("small").reason === "waiting for a slot");
  first.open();
  await world.wait(large);

  expect([...new Set(world.requests().map(({ task }) => task))]).toEqual(["a", "small", "b", "c"]);
});

test("a failure in the middle of long output reaches the agent and the log, and all of it is kept", async () => {
  const tap = `seq 800 | sed 's/.*/ok & - a case with a name that is as long as real ones/; s/^ok 401 /not &/'`;
  await using world = await createWorld({ files: { "tap.sh": tap }, check: "test ! -f bad || { sh tap.sh; false; }" });
  const epic = await world.run({ a: { does: perPrompt(writes("bad"), inTurn(bash("mv bad good"))) } });

  const prompt = world.requests("a").at(-1).prompts[1];
  expect(prompt).toMatch(/Failures:\n {2}not ok 401 [\s\S]*lines left out/);
  const file = /The whole output is in (\S+)/.exec(prompt)[1];
  expect(readFileSync(file, "utf8").split("\n")).toHaveLength(801);
  for (const flags of [[], ["--full"], ["--json"]]) {
    const { stdout } = await world.hekate("logs", `${epic.id}.a`, ...flags);
    expect(new Set(stdout.match(/ok \d+ - a/g)).size).toBe(800);
  }
});
