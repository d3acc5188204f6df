import { expect, test } from "bun:test";
import { inTurn, say } from "../support/model.ts";
import { createReviewedWorld, fails, passes, rowsOf } from "../support/reviewers.ts";
import { answers } from "../support/world.ts";

const unmetOf = (world) => JSON.parse(rowsOf(world, "SELECT unmet FROM epics")[0].unmet);

test("a requirement that the planner dropped becomes a task", async () => {
  await using world = await createReviewedWorld();
  world.planner = answers({ ...world.plan({ login: {}, session: {} }), brief: "Sessions last a day." });
  world.final = (request) => (request.text.includes("+unmet.txt") ? passes() : fails("There is no logout."))(request);
  const { json: epic } = await world.hekate("run", "--json", "add login and logout");

  expect(epic.status).toBe("complete");
  expect(epic.tasks.map(({ title, status }) => [title, status])).toEqual([
    ["Do login", "complete"],
    ["Do session", "complete"],
    ["There is no logout.", "complete"],
  ]);
  expect(world.finalReviews()[0].text).toContain("add login and logout");
  for (const { text } of [...world.reviews(), ...world.finalReviews()]) expect(text).toContain("Sessions last a day.");
  expect(unmetOf(world)).toEqual([]);
});

test("a plan is compared with its own tasks, tasks are added once, and what stays unmet is reported", async () => {
  await using world = await createReviewedWorld();
  world.final = fails("The greeting is not translated.");
  const epic = await world.run({ greet: {}, wave: {} });

  expect(world.finalReviews()[0].text).toContain("The whole description of greet.");
  expect(world.finalReviews()).toHaveLength(2);
  expect(epic.tasks).toHaveLength(3);
  expect(epic.status).toBe("complete");
  expect(unmetOf(world)).toEqual(["The greeting is not translated."]);
});

test("an epic is not complete without its final review, and is paused when nobody can give it", async () => {
  await using world = await createReviewedWorld({ providers: { glm: {} }, env: { HEKATE_TIME_SCALE: "0.05" } });
  world.final = inTurn(say("Fine."));
  const paused = await world.run({ greet: {}, wave: {} });
  expect(paused).toMatchObject({ code: 3, status: "paused" });
  expect(paused.reason).toContain("no reviewer could give the final review: glm's answer is unreadable");

  world.final = passes();
  await world.hekate("resume", paused.id);
  expect((await world.wait(paused)).status).toBe("complete");
});

test("the one task of an epic is reviewed against the whole request, and not again", async () => {
  await using world = await createReviewedWorld();
  world.planner = answers(world.plan({ login: {} }));
  await world.hekate("run", "add login and logout");
  expect(world.reviews()[0].text).toContain("all of which this one task must do\n\nadd login and logout");
  expect(world.finalReviews()).toEqual([]);
});
