import { expect, test } from "bun:test";
import { badKey, noBalance, subscription, tooMany, zaiExhausted } from "../support/errors.ts";
import { bash, handIn, inTurn, refuse, use } from "../support/model.ts";
import { until } from "../support/sandbox.ts";
import { answers, createWorld, isPlanning, keyOf, perPrompt, put, writes } from "../support/world.ts";

const providerIn = async (world, name) => (await world.status()).providers.find((provider) => provider.name === name);
const LOGIN = { env: { CLAUDE_CODE_OAUTH_TOKEN: "dummy-login-token" }, real: true };

test("a task whose provider runs out after its first edit goes on with the next, and keeps that edit", async () => {
  const resetsAt = Math.ceil(Date.now() / 1000) * 1000 + 3_600_000;
  const glm = { intercept: ({ step }) => step > 0 && zaiExhausted(resetsAt) };
  await using world = await createWorld({ real: true, providers: { deepseek: {}, glm, claude: {} } });
  const thoughtful = { ...put("first.txt"), thinking: "a thought of glm's" };
  const epic = await world.run({
    moved: { complexity: 7, does: perPrompt(inTurn(thoughtful), inTurn(bash("cp first.txt second.txt"))) },
    later: { complexity: 5, depends_on: ["moved"] },
    easy: {},
  });

  expect(epic.task("moved")).toMatchObject({ providers: ["glm", "claude"], outcomes: ["exhausted", "landed"] });
  expect(epic.task("later").providers).toEqual(["deepseek"]);
  expect(await world.fileOn(epic.branch, "second.txt")).toBe("first.txt\n");
  expect(await providerIn(world, "glm")).toMatchObject({
    state: "exhausted",
    resets_at: new Date(resetsAt).toISOString(),
  });

  const [resumed] = world.models.claude.requests;
  expect(resumed.model).toStartWith("claude-sonnet");
  expect(JSON.stringify(resumed.body.messages)).toContain("first.txt");
  expect(JSON.stringify(resumed.body.messages)).not.toContain("a thought of glm's");
});

test("when every provider is out the epic says until when, sleeps, and goes on by itself", async () => {
  let resetsAt: number | undefined;
  const intercept = () => {
    resetsAt ??= Math.ceil(Date.now() / 1000) * 1000 + 4000;
    return Date.now() < resetsAt && zaiExhausted(resetsAt);
  };
  await using world = await createWorld({ providers: { glm: { intercept } }, config: { agents: { attempts: 1 } } });
  const begun = await world.begin({ a: {} });
  await world.quiet();

  expect((await world.epic(begun)).task("a")).toMatchObject({ status: "complete", outcomes: ["exhausted", "landed"] });
  expect((await world.epic(begun)).task("a").attempts[0].detail).toContain("glm is exhausted until");
});

test("a waiting epic has one sleeper, which ends with the epic", async () => {
  await using world = await createWorld({ providers: { glm: { intercept: () => zaiExhausted() } } });
  const begun = await world.begin({ a: {}, b: {} });
  const agents = async () => (await world.hekate("agents", "--json")).json.agents;
  await until(async () => (await agents()).map(({ state }) => state).join() === "sleeping");

  expect((await world.epic(begun)).task("a")).toMatchObject({
    status: "pending",
    reason: expect.stringMatching(/glm is exhausted until 20/),
  });
  await world.hekate("cancel");
  await world.quiet();
});

test("a wrong key marks its provider at once, and with no other the epic waits for a person", async () => {
  const intercept = ({ headers }) => headers.authorization !== "Bearer the-right-key" && badKey();
  await using world = await createWorld({ real: true, providers: { deepseek: { slots: 1, intercept } } });
  const epic = await world.run({ a: {}, b: {}, c: {} });

  expect(epic).toMatchObject({ code: 3, status: "active", needs_person: true });
  expect(epic.tasks.flatMap(({ attempts }) => attempts.map(({ outcome }) => outcome))).toEqual(["bad_key"]);
  expect(world.requests().length).toBeLessThanOrEqual(6);
  expect((await world.hekate("providers", "--test")).code).toBe(1);

  world.env.DEEPSEEK_TEST_KEY = "the-right-key";
  expect((await world.wait(epic)).code).toBe(0);
});

test("a model that its provider does not know waits for a person, and goes on once its name is corrected", async () => {
  const intercept = ({ model }) => model !== "glm-right" && refuse(404, { type: "not_found_error", message: model });
  const glm = { model: "glm-wrong", slots: 1, intercept };
  await using world = await createWorld({ real: true, providers: { glm } });
  const epic = await world.run({ a: {}, b: {} });

  expect(epic).toMatchObject({ code: 3, status: "active", needs_person: true });
  expect(epic.tasks.flatMap(({ attempts }) => attempts.map(({ outcome }) => outcome))).toEqual(["unknown_model"]);
  expect(epic.task("b").reason).toMatch(
    /glm does not know the model \(glm-wrong: .*correct the model's name.*config\.toml/,
  );
  expect(await providerIn(world, "glm")).toMatchObject({ state: "unreachable", resets_at: null });

  glm.model = "glm-right";
  world.reconfigure();
  expect((await world.wait(epic)).code).toBe(0);
});

test("slots shrink when a provider takes fewer requests than it has slots, and then recover", async () => {
  let open = 0;
  const intercept = async ({ step }) => {
    if (step > 0) return undefined;
    if (open >= 2) return tooMany();
    open++;
    await until(() => world.requests().length >= 4);
    open--;
  };
  await using world = await createWorld({ providers: { deepseek: { slots: 4, intercept } } });
  const epic = await world.run({ a: {}, b: {}, c: {}, d: {} });

  expect(epic.code).toBe(0);
  expect(epic.tasks.flatMap(({ attempts }) => attempts.map(({ outcome }) => outcome))).toContain("throttled");
  expect((await providerIn(world, "deepseek")).slots).toBeLessThan(4);
  world.env.HEKATE_TIME_SCALE = "0.0001";
  expect((await providerIn(world, "deepseek")).slots).toBe(4);
});

test("a long retry-after is not sat through while another provider is free", async () => {
  const deepseek = { intercept: () => tooMany({ "retry-after": "50" }) };
  await using world = await createWorld({ real: true, providers: { deepseek, glm: {} } });
  expect((await world.run({ a: {} })).task("a")).toMatchObject({
    providers: ["deepseek", "glm"],
    outcomes: ["throttled", "landed"],
  });
  expect(world.models.deepseek.requests).toHaveLength(1);
});

test.each([
  [400, "unknown variant `image_url`, expected `text`"],
  [404, "No endpoints found that support image input"],
])("a conversation that is refused with %p goes on as a new one, with the work so far", async (status, said) => {
  const hasPicture = ({ body }) => JSON.stringify(body.messages).includes('"type":"image"');
  const deepseek = { intercept: (request) => hasPicture(request) && refuse(status, said) };
  const pixel = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";
  await using world = await createWorld({
    real: true,
    providers: { deepseek },
    files: { "dot.png": Buffer.from(pixel, "base64") },
  });
  const look = inTurn(put("first.txt"), use("Read", { file_path: "dot.png" }));
  const epic = await world.run({
    a: { does: (request) => (request.text.includes("Work so far") ? handIn() : look(request)) },
  });

  expect(epic.task("a").outcomes).toEqual(["unusable", "landed"]);
  expect(world.requests("a").at(-1).prompts[0]).toMatch(
    /The whole description of a[\s\S]*first\.txt[\s\S]*Do not open images/,
  );
  expect(await world.fileOn(epic.branch, "first.txt")).toBe("first.txt\n");
});

test("the reserve keeps the end of a subscription's window for the user, whose own session is never stopped", async () => {
  await using world = await createWorld({ ...LOGIN, providers: { openrouter: {}, claude: { auth: "login" } } });
  const nearlyFull = { ...put("first.txt"), headers: subscription({ used: 0.85 }) };
  const epic = await world.run({
    a: { complexity: 9, does: perPrompt(inTurn(nearlyFull, put("more.txt")), writes("second.txt")) },
  });

  expect(epic.task("a")).toMatchObject({ providers: ["claude", "openrouter"], outcomes: ["exhausted", "landed"] });
  expect(await providerIn(world, "claude")).toMatchObject({
    used: 85,
    limit: 100,
    reason: expect.stringContaining("kept for you"),
  });
  expect(epic.task("a").attempts[0].cost_usd).toBe(0);
  expect(epic.task("a").attempts[0].flat_rate_usd).toBeGreaterThan(0);
  expect(await world.hook("PreToolUse", { tool_name: "Bash", tool_input: { command: "ls" } })).toMatchObject({
    code: 0,
    stdout: "",
  });
});

test("a subscription at its limit hands over the planner too, and paid overage is used only when allowed", async () => {
  const claude = {
    auth: "login",
    intercept: () => refuse(429, "limit", subscription({ status: "rejected", used: 1 })),
  };
  await using spent = await createWorld({ ...LOGIN, providers: { glm: {}, claude } });
  spent.planner = answers(spent.plan({ a: { complexity: 8 } }));
  expect((await spent.hekate("run", "x", "--json")).json.tasks[0].provider).toBe("glm");
  expect(
    spent
      .requests()
      .filter(isPlanning)
      .map(({ provider }) => provider),
  ).toEqual(["claude", "glm"]);

  for (const [overage, providers] of [
    [false, ["claude", "glm"]],
    [true, ["claude"]],
  ]) {
    await using world = await createWorld({ ...LOGIN, providers: { glm: {}, claude: { auth: "login", overage } } });
    const onOverage = { ...put("a.txt"), headers: subscription({ status: "rejected", used: 1, overage: true }) };
    const epic = await world.run({
      a: { complexity: 8, does: perPrompt(inTurn(onOverage, put("b.txt")), writes("c.txt")) },
    });
    expect(epic.task("a").providers).toEqual(providers);
  }
});

test("a cap on prompts refuses new ones and stops none; a cap on requests stops the agent", async () => {
  const long = (key) => inTurn(put(`${key}1`), put(`${key}2`), put(`${key}3`));
  await using prompts = await createWorld({
    providers: { deepseek: { quota: { limit: 2, unit: "prompts" } }, glm: {} },
  });
  const first = await prompts.run({ a: { does: long("a") }, b: { does: long("b") }, c: {} });
  expect(first.tasks.map(({ attempts }) => attempts.map(({ provider }) => provider))).toEqual([
    ["deepseek"],
    ["deepseek"],
    ["glm"],
  ]);
  expect(await providerIn(prompts, "deepseek")).toMatchObject({ used: 2, limit: 2, state: "exhausted" });

  await using requests = await createWorld({
    providers: { deepseek: { quota: { limit: 2, unit: "requests" } }, glm: {} },
  });
  const second = await requests.run({ a: { does: long("a") } });
  expect(second.task("a")).toMatchObject({ providers: ["deepseek", "glm"], outcomes: ["exhausted", "landed"] });
  expect(requests.models.deepseek.requests.length).toBeLessThanOrEqual(3);
});

test("cost comes from tokens and Hekate's own prices, also across a resume", async () => {
  const usage = { input_tokens: 10_000, cache_read_input_tokens: 50_000, output_tokens: 2000 };
  const deepseek = { intercept: ({ step }) => step > 0 && noBalance() };
  await using world = await createWorld({ real: true, providers: { deepseek, glm: {} } });
  const epic = await world.run({
    a: { does: perPrompt(inTurn({ ...put("a.txt"), usage }), inTurn({ ...handIn(), usage })) },
  });

  // 10,000 × 0.3 + 50,000 × 0.006 + 2,000 × 1.2, and then 10,000 × 1.4 + 50,000 × 0.26 + 2,000 × 4.4, a million.
  expect(epic.task("a").attempts.map(({ cost_usd }) => cost_usd)).toEqual([0.0057, 0.0358]);
  expect(epic).toMatchObject({ cost_usd: 0.0415, claude_api_usd: 0.18 });
  const { providers } = (await world.hekate("providers", "--json")).json;
  expect(providers).toMatchObject([
    { state: "no_credit", cost_usd: 0.0057 },
    { state: "ready", cost_usd: 0.0358, success_rate: 1 },
  ]);
});

test("a budget pauses the epic, and a larger one lets it go on", async () => {
  await using world = await createWorld({ providers: { glm: { price: { input: 1000, output: 0 } } } });
  const steps = Array.from({ length: 10 }, (_, index) => put(`${index}.txt`));
  const epic = await world.run({ a: { does: inTurn(...steps) } }, "--budget", "2.5");

  expect(epic).toMatchObject({ code: 3, status: "paused", reason: expect.stringContaining("budget of $2.50") });
  expect(epic.cost_usd).toBeLessThanOrEqual(4);
  expect((await world.hekate("resume")).code).toBe(2);
  await world.hekate("resume", "--budget", "50");
  expect((await world.wait(epic)).code).toBe(0);
});

test("a repository's code goes only to the providers that the user allowed", async () => {
  await using world = await createWorld({
    providers: { deepseek: {}, glm: { intercept: ({ task }) => task && noBalance() }, claude: {} },
  });
  world.reconfigure({ repos: { [`${world.dir}/`]: { providers: ["GLM"] } } });
  world.planner = answers(world.plan({ a: {} }));
  expect((await world.hekate("run", "x")).code).toBe(3);
  expect(new Set(world.requests().map(({ provider }) => provider))).toEqual(new Set(["glm"]));
});

test("a reconcile that lacks a key leaves the task waiting and says why", async () => {
  await using world = await createWorld({ config: { planner: { approve: true } } });
  const proposed = await world.run({ a: {} });
  delete world.env.DEEPSEEK_TEST_KEY;
  await world.hekate("approve");
  expect((await world.wait(proposed)).task("a")).toMatchObject({
    attempts: [],
    reason: "deepseek has no key: DEEPSEEK_TEST_KEY is not set",
  });
  world.env.DEEPSEEK_TEST_KEY = keyOf("deepseek");
  expect((await world.wait(proposed)).task("a").providers).toEqual(["deepseek"]);
});
