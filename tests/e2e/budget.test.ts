import { expect, test } from "bun:test";
import { inTurn, use } from "../support/model.ts";
import { answers, createWorld, isPlanning } from "../support/world.ts";

// Each scripted reply costs a dollar.
const providers = { glm: { price: { input: 1000, output: 0 } } };
const PAUSED = { code: 3, status: "paused", reason: expect.stringContaining("its budget of") };

test("a planner is stopped at the budget, and an answer that has been paid for is kept", async () => {
  await using world = await createWorld({ providers });
  world.planner = inTurn(use("Glob", { pattern: "*" }), { hang: true });
  const { json } = await world.hekate("run", "x", "--json", "--budget", "0.5");
  expect(await world.wait(json)).toMatchObject({ ...PAUSED, cost_usd: 1, tasks: [] });

  world.planner = answers(world.plan({ a: {} }));
  await world.hekate("resume", "--budget", "1.5");
  expect(await world.wait(json)).toMatchObject({ ...PAUSED, tasks: [{ attempts: [] }] });
  expect(world.requests().every(isPlanning)).toBe(true);
});

test("neither a task's review nor the final one is paid for beyond the budget", async () => {
  await using world = await createWorld({ providers, config: { review: { enabled: true, prefetch: false } } });
  const epic = await world.run({ a: {}, b: { depends_on: ["a"] } }, "--budget", "4.5");
  expect(epic).toMatchObject({ ...PAUSED, cost_usd: 5, tasks: [{}, { stage: "verifying" }] });

  await world.hekate("resume", "--budget", "5.5");
  expect(await world.wait(epic)).toMatchObject({ ...PAUSED, cost_usd: 6, tasks: [{}, { stage: "landed" }] });

  await world.hekate("resume", "--budget", "6.5");
  expect(await world.wait(epic)).toMatchObject({ code: 0, cost_usd: 7 });
});

test("a budget that comes with a repeated request holds for the epic that is open", async () => {
  await using world = await createWorld({ providers, config: { planner: { approve: true } } });
  // One task alone may get its last reply before it is stopped, and then the epic completes.
  const tasks = { a: {}, b: { depends_on: ["a"] } };
  const epic = await world.begin(tasks);
  await world.begin(tasks, "--budget", "0.5");
  await world.hekate("approve");
  expect(await world.wait(epic)).toMatchObject(PAUSED);
});
