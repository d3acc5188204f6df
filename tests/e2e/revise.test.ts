import { expect, test } from "bun:test";
import { inTurn, refuse, say, startModel } from "../support/model.ts";
import { until } from "../support/sandbox.ts";
import { answers, createWorld, gate, isPlanning, perPrompt, put, writes } from "../support/world.ts";

const statuses = (epic) => Object.fromEntries(epic.tasks.map(({ id, status }) => [id.split(".")[1], status]));

/** An epic whose first task is under way until the gate opens. */
async function underWay(world) {
  const held = gate();
  const epic = await world.begin({
    store: { does: held.before(writes("store.txt")) },
    routes: { depends_on: ["store"] },
    cookies: { depends_on: ["store"] },
  });
  await held.reached;
  return { held, epic };
}

test("revise replans what has not started, holds it meanwhile, and leaves a running task alone", async () => {
  await using world = await createWorld();
  const { held, epic } = await underWay(world);
  const planning = gate();
  const plan = world.plan({
    store: {},
    routes: { description: "Routes that use headers.", depends_on: ["headers"] },
    headers: { depends_on: ["store"] },
  });
  world.planner = planning.before(answers(plan));

  const revising = world.hekate("revise", epic.id, "use headers, not cookies");
  expect((await planning.reached).prompts[0]).toMatch(/- store \(in_progress\)[\s\S]*"id":"cookies"[\s\S]*not cookies/);
  expect((await world.hekate("revise", epic.id, "again")).stderr).toContain("already being revised");
  held.open();
  await until(async () => (await world.epic(epic)).task("routes").reason === "waiting for the planner");
  planning.open();

  expect(await revising).toMatchObject({ code: 0, stdout: expect.stringContaining("- headers: Do headers (deepseek") });
  const done = await world.wait(epic);
  expect(statuses(done)).toEqual({ store: "complete", routes: "complete", cookies: "skipped", headers: "complete" });
  expect(await world.subjects(done)).toEqual(["Do store", "Do headers", "Do routes"]);
  expect(done.task("store").attempts).toHaveLength(1);
  expect(world.requests("routes")[0].prompts[0]).toMatch(/Routes that use headers\.[\s\S]*use headers, not cookies/);
});

test("a revision that fails leaves the plan as it was, and a paused epic can be revised down to nothing", async () => {
  await using world = await createWorld();
  const { held, epic } = await underWay(world);
  world.planner = answers(world.plan({ store: { description: "A different store." } }));
  const failed = await world.hekate("revise", "change the store");
  expect(failed).toMatchObject({ code: 1, stderr: expect.stringMatching(/stays as it was.*store is used twice/) });
  expect(statuses(await world.epic(epic))).toEqual({ store: "in_progress", routes: "pending", cookies: "pending" });

  await world.hekate("pause");
  world.planner = answers({ tasks: [] });
  expect((await world.hekate("revise", "--json", "drop it all")).json.status).toBe("paused");
  held.open();
  await world.hekate("resume");
  expect(Object.values(statuses(await world.wait(epic)))).toEqual(["skipped", "skipped", "skipped"]);
});

test("a task that only an exhausted provider may take is split, and its dependants wait for the parts", async () => {
  const spent = refuse(429, "Usage limit reached. Your limit will reset at 2099-01-01 00:00:00");
  await using world = await createWorld();
  const epic = await world.begin({
    engine: { complexity: 10, does: inTurn(put("draft.txt"), spent) },
    docs: { depends_on: ["engine"] },
  });
  await until(async () =>
    (await world.epic(epic)).task("engine").reason.includes(`hekate revise ${epic.id} --split engine`),
  );
  world.planner = perPrompt(
    answers(world.plan({ all: { complexity: 9 } })),
    answers(world.plan({ core: { complexity: 7 }, shell: { complexity: 3, depends_on: ["core", "docs"] } })),
  );

  expect((await world.hekate("revise", epic.id, "--split", "engine")).code).toBe(0);
  const done = await world.wait(epic);
  expect(done.status).toBe("complete");
  expect(done.task("engine")).toMatchObject({ status: "skipped", reason: "split into core, shell" });
  expect(await world.subjects(done)).toEqual(["Do core", "Do shell", "Do docs"]);
  expect(world.requests().find(isPlanning)).toMatchObject({ provider: "glm" });
  const command = /`git (diff \S+ \S+)`/.exec(world.requests("core")[0].prompts[0])[1];
  expect(await world.git(...command.split(" "))).toContain("+draft.txt");
});

test("with every provider out, an endpoint still splits a task into parts that are merely easier", async () => {
  const spent = refuse(429, "Usage limit reached. Your limit will reset at 2099-01-01 00:00:00");
  const parts = { tasks: [{ id: "core", description: "The core.", complexity: 4 }] };
  await using endpoint = startModel(inTurn(say(JSON.stringify(parts))));
  const planner = { base_url: endpoint.url, key_env: "PLAN_KEY", model: "thinker" };
  await using world = await createWorld({
    providers: { glm: {} },
    config: { planner },
    env: { PLAN_KEY: "dummy-key" },
  });
  const epic = await world.begin({ engine: { complexity: 8, does: inTurn(spent) } });
  await until(async () => (await world.epic(epic)).waits_until);

  expect((await world.hekate("revise", epic.id, "--split", "engine")).code).toBe(0);
  expect(endpoint.requests[0].text).toContain("more than 7");
});

test("add gives a running or a finished epic one more task, word for word and without a planner", async () => {
  await using world = await createWorld({ check: "true" });
  const { held, epic } = await underWay(world);
  world.agents["log-logins"] = inTurn(put("log.txt"), say("Logged."));
  expect((await world.hekate("add", epic.id, "Log logins", "--after", "routes,cook")).code).toBe(0);
  held.open();
  expect((await world.subjects(await world.wait(epic))).at(-1)).toBe("Log logins");

  await world.hekate("add", "Rotate keys", "--complexity", "9", "--kind", "refactor");
  const done = await world.wait(epic);
  expect(done.task("rotate-keys")).toMatchObject({
    status: "complete",
    provider: "claude",
    kind: "refactor",
    checked: true,
  });
  expect(world.requests().filter(isPlanning)).toEqual([]);

  for (const [args, cause] of [
    [["add", epic.id], "the task is empty"],
    [["add", "x y", "--after", "nothing"], "there is no task"],
    [["add", "x y", "--complexity", "11"], "--complexity must be"],
    [["revise", epic.id, " "], "the change is empty"],
    [["revise", "--split", "store"], "is landed"],
  ]) {
    expect(await world.hekate(...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  }
  expect((await world.epic(epic)).tasks).toHaveLength(5);
});

test("nothing restarts the tasks of a cancelled epic by the way", async () => {
  await using world = await createWorld();
  const { epic } = await underWay(world);
  await world.hekate("cancel");
  for (const args of [["add", "one more"], ["revise", "less"], ["sync"]]) {
    expect(await world.hekate(...args)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("would start store"),
    });
  }
  expect((await world.epic(epic)).status).toBe("cancelled");
});
