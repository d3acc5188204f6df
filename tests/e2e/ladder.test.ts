// One Claude login, and the smallest model that will do.

import { expect, test } from "bun:test";
import { join } from "node:path";
import { subscription } from "../support/errors.ts";
import { bash, handIn, inTurn, refuse } from "../support/model.ts";
import { createReviewedWorld } from "../support/reviewers.ts";
import { until } from "../support/sandbox.ts";
import { answers, createWorld, isPlanning, perPrompt, put, writes } from "../support/world.ts";

const LOGIN = {
  real: true,
  env: { CLAUDE_CODE_OAUTH_TOKEN: "dummy-subscription-token" },
  providers: { claude: { auth: "login" } },
};
const familyOf = ({ model }) => /haiku|sonnet|opus/.exec(model)[0];
const modelsOf = (task) => task.attempts.map(({ model }) => model);

test("each task gets the model, the effort and the tools that it needs, and the planner the strongest", async () => {
  await using world = await createReviewedWorld(LOGIN);
  const notebook = { complexity: 5, description: "Mend analysis.ipynb." };
  world.planner = answers(world.plan({ easy: {}, notebook, hard: { complexity: 9 } }));
  const { json: epic } = await world.hekate("run", "three things", "--json");

  const [easy, middle, hard] = ["easy", "notebook", "hard"].map((key) => world.requests(key)[0]);
  expect([easy, middle, hard, world.requests().find(isPlanning)].map(familyOf)).toEqual([
    "haiku",
    "sonnet",
    "opus",
    "opus",
  ]);
  expect([middle, hard].map(({ body }) => body.output_config.effort)).toEqual(["medium", "high"]);
  const extras = ({ tools }) => tools.filter((tool) => /^(Agent|Task|Skill|NotebookEdit)$/.test(tool));
  expect([easy, middle, hard].map(extras)).toEqual([[], ["NotebookEdit"], ["Agent"]]);
  expect(["easy", "hard"].map((key) => familyOf(world.reviews(key)[0]))).toEqual(["haiku", "opus"]);

  expect(epic.models.map(({ provider, model }) => `${provider} ${model}`)).toEqual([
    "claude haiku",
    "claude opus",
    "claude sonnet",
  ]);
  expect(await world.git("log", "-1", "--format=%B", epic.tasks[0].commit)).toMatch(
    /Hekate-Provider: claude\b[\s\S]*haiku/,
  );
  expect((await world.hekate("stats")).stdout).toMatch(/claude.*\n +haiku +100%/);
  expect((await world.hekate("route", "--complexity", "5", "--json")).json).toMatchObject({
    provider: "claude",
    model: "sonnet",
  });
  // Only the agents' conversations can be resumed, so only theirs are kept.
  expect([...new Bun.Glob("*/*.jsonl").scanSync(join(world.home, ".claude/projects"))]).toHaveLength(3);
});

test("a second fault moves a task up in the same conversation, and its last attempt is on the strongest", async () => {
  await using world = await createWorld({
    providers: { claude: {} },
    check: "! test -f bad",
    config: { agents: { attempts: 4 } },
  });
  const mends = perPrompt(writes("bad", "1"), writes("bad", "2"), writes("bad", "3"), inTurn(bash("mv bad good")));
  const epic = await world.run({ a: { does: mends } });
  expect(modelsOf(epic.task("a"))).toEqual(["haiku", "haiku", "sonnet", "opus"]);
  expect(world.requests("a").at(-1).prompts).toHaveLength(4);
});

test.each([
  ["the plan lacks", refuse(404, { type: "not_found_error", message: "model: claude-opus" })],
  ["is at its own limit", refuse(429, "limit", subscription({ status: "rejected", claim: "seven_day_opus" }))],
])("a model that %s gives way to the next, and the account goes on", async (_, refusal) => {
  await using world = await createWorld(LOGIN);
  world.intercepts.claude = (request) => familyOf(request) === "opus" && refusal;
  world.planner = answers(world.plan({ a: { complexity: 9 } }));
  const { json: epic } = await world.hekate("run", "one hard thing", "--json");
  expect([epic.status, ...modelsOf(epic.tasks[0])]).toEqual(["complete", "sonnet"]);
  expect((await world.hekate("providers")).stdout).toContain("opus is out");
});

test("create task: skips the planner, and its one diff is reviewed once", async () => {
  await using world = await createReviewedWorld({ providers: { claude: {} } });
  expect((await world.hook("UserPromptSubmit", { prompt: "create task queue support" })).stdout).toBe("");
  await world.hook("UserPromptSubmit", { prompt: "Create task: fix the footer" });
  const epic = await world.wait((await world.status()).epics[0]);
  expect(epic).toMatchObject({ status: "complete", tasks: [{ title: "fix the footer" }] });
  expect(
    world
      .requests()
      .filter(({ step }) => step === 0)
      .map(({ model }) => model),
  ).toEqual(["sonnet", "haiku"]);
  expect((await world.hekate("run", "x", "--complexity", "2")).stderr).toContain("add --single");
});

test("a week at 81% parks nothing, its own reserve says how to go on, and the report gives the window's share", async () => {
  await using world = await createWorld(LOGIN);
  const at = (reply, used, week) => ({ ...reply, headers: subscription({ used, week }) });
  const first = await world.run({ a: { does: inTurn(at(put("a.txt"), 0.05, 0.81), at(handIn(), 0.08, 0.81)) } });
  expect(first.task("a").outcomes).toEqual(["landed"]);
  expect((await world.hekate("report", first.id)).stdout).toMatch(/about 3% of a\s+five-hour\s+window/);

  const epic = await world.begin({
    b: { does: perPrompt(inTurn(at(put("b.txt"), 0.09, 0.96), put("more")), writes("c.txt")) },
  });
  await until(async () => /weekly_reserve\s+=\s+0/.test((await world.hekate("status", epic.id)).stdout));
  world.reconfigure({ providers: { claude: { auth: "login", base_url: world.models.claude.url, weekly_reserve: 0 } } });
  await world.hekate("resume", epic.id);
  expect((await world.wait(epic)).task("b").outcomes).toEqual(["exhausted", "landed"]);
});

test("one agent warms the cache before its sibling starts", async () => {
  await using world = await createWorld({ providers: { claude: {} }, env: { HEKATE_TIME_SCALE: "10" } });
  let answeredAt = 0;
  world.intercepts.claude = async () => {
    if (world.requests().length > 1) return;
    await Bun.sleep(1000);
    answeredAt = performance.now();
  };
  await world.run({ a: { complexity: 6 }, b: { complexity: 6 } });
  expect(world.requests()[1].at).toBeGreaterThan(answeredAt);
});
