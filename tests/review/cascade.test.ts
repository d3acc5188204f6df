import { expect, test } from "bun:test";
import { join } from "node:path";
import { resolveProviders } from "../../src/config/providers.ts";
import { learnedReviewerOrder, recordFirstOpinion } from "../../src/review/reviewer-order.ts";
import { openDatabase } from "../../src/store/database.ts";
import { bash, inTurn, refuse, say, use } from "../support/model.ts";
import { createReviewedWorld, eventsOf, fails, isUnsure, passes, rowsOf } from "../support/reviewers.ts";
import { until, writeFiles } from "../support/sandbox.ts";
import { answers, createWorld, perPrompt, put, writes } from "../support/world.ts";

const byTask = (scripts) => (request) => (scripts[/^## Task (\S+):/m.exec(request.prompts[0])[1]] ?? passes())(request);

test("with the real Claude Code, a wrong change that passes the check is caught, repaired and landed", async () => {
  await using world = await createReviewedWorld({ real: true, check: "test -f README.md" });
  const finding = "sum.js subtracts b, and must add it";
  world.reviewers.deepseek = (request) => (request.text.includes("+a - b") ? fails(finding) : passes())(request);
  world.final = inTurn(
    use("Write", { file_path: "sum.js", content: "" }),
    use("Grep", { pattern: "a", path: "sum.js", output_mode: "content" }),
    use("StructuredOutput", { verdict: "pass", confidence: 1, findings: [] }),
  );
  writeFiles(world.repo, { "sum.js": "a is in the user's checkout" });
  const does = perPrompt(writes("sum.js", "a - b"), writes("sum.js", "a + b"));
  const epic = await world.run({ sum: { does, acceptance: ["it adds"] }, other: { depends_on: ["sum"] } });

  expect(epic.task("sum").outcomes).toEqual(["review_failed", "landed"]);
  expect(await world.fileOn(epic.branch, "sum.js")).toBe("a + b");
  expect(world.requests("sum").at(-1).prompts[1]).toContain(finding);
  expect(world.reviews()[0].text).toContain("it adds");
  expect(world.reviews()[0].tools).not.toContainAnyValues(["Read", "Bash", "Edit", "Write"]);
  expect(world.finalReviews()[0].tools).not.toContainAnyValues(["Bash", "Edit", "Write"]);
  expect(world.requests().at(-1).lastResult).toContain("a + b");
  expect((await world.hekate("memory", "list")).stdout).toContain(finding);
  expect(eventsOf(world, "review_done").map(({ task, verdict }) => [task, verdict])).toEqual([
    ["sum", "fail"],
    ["sum", "pass"],
    ["other", "pass"],
    [undefined, "pass"],
  ]);
  expect(await world.worktrees()).toEqual([]);
  expect(world.faults()).toBe("");
});

test("complexity picks the first reviewer, doubt goes up, and every review is billed", async () => {
  const quota = { limit: 100, unit: "prompts", window: "5h" };
  await using world = await createReviewedWorld({ providers: { deepseek: { quota }, glm: {}, claude: {} } });
  world.reviewers.deepseek = byTask({ doubted: isUnsure(), timid: passes(0.4) });
  world.reviewers.glm = byTask({ hardest: isUnsure() });
  const complexities = { easy: 2, timid: 3, doubted: 6, hard: 8, hardest: 10 };
  const epic = await world.run(
    Object.fromEntries(Object.entries(complexities).map(([key, complexity]) => [key, { complexity }])),
  );

  expect(epic.status).toBe("complete");
  expect(Object.keys(complexities).map((key) => world.askedAbout(`${key}:`))).toEqual([
    ["deepseek"],
    ["deepseek", "glm"],
    ["deepseek", "glm"],
    ["glm"],
    ["glm", "claude"],
  ]);
  expect((await world.status()).providers[0]).toMatchObject({ name: "deepseek", used: 2 + 3 });
  expect(rowsOf(world, "SELECT usd FROM usage WHERE role = 'reviewer' AND usd > 0")).toHaveLength(8 + 1);
  expect(rowsOf(world, "SELECT sort, settled FROM firstOpinions ORDER BY taskId").map(Object.values)).toEqual([
    ["feature 5-7", 0],
    ["feature 1-4", 1],
    ["feature 8-10", 1],
    ["feature 8-10", 0],
    ["feature 1-4", 0],
  ]);
});

test("a first reviewer with a poor record is left out, and on a sampled task the second can overrule it", async () => {
  await using world = await createReviewedWorld({ config: { agents: { attempts: 1 } } });
  let [sampled, direct] = ["", ""];
  world.reviewers.glm = (request) => byTask({ [sampled]: fails("It is wrong.") })(request);
  world.planner = (request) => {
    using db = openDatabase({ path: join(world.state, "hekate.db") });
    const providers = resolveProviders({ deepseek: {}, glm: {} });
    const { id } = db.query("SELECT id FROM epics").get();
    const task = (key) => ({ id: `${id}.${key}`, kind: "feature", complexity: 2 });
    for (let n = 0; n < 6; n++) recordFirstOpinion(db, task(`earlier-${n}`), providers[0], false);
    const keys = Array.from({ length: 200 }, (_, n) => `t${n}`);
    [sampled, direct] = [true, false].map((on) =>
      keys.find((key) => learnedReviewerOrder(db, task(key), providers).samplingFirstReviewer === on),
    );
    return answers(world.plan({ [sampled]: {}, [direct]: {} }))(request);
  };
  const { json: epic } = await world.hekate("run", "--json", "two things");

  expect([world.askedAbout(`${sampled}:`), world.askedAbout(`${direct}:`)]).toEqual([["deepseek", "glm"], ["glm"]]);
  expect(epic.tasks.map(({ status }) => status)).toEqual(["failed", "complete"]);
  expect(rowsOf(world, "SELECT settled FROM firstOpinions")).toEqual(Array(7).fill({ settled: 0 }));
});

test("a red check costs no review, and a reviewer that is unreadable or down is passed over", async () => {
  await using world = await createReviewedWorld({ check: "test ! -f bad" });
  world.reviewers = { deepseek: inTurn(say("Looks good to me!")), glm: () => refuse(500, "down") };
  const epic = await world.run({ a: { does: perPrompt(writes("bad"), inTurn(bash("mv bad good"))) } });

  expect(epic.task("a").outcomes).toEqual(["check_failed", "landed"]);
  expect(world.askedAbout("a")).toEqual(["deepseek", "deepseek", "glm", "claude"]);
  expect(world.reviews().every(({ text }) => text.includes("+++ b/good"))).toBe(true);
});

test("with its last reviewer down a task waits, says why, and does not ask the first again", async () => {
  await using world = await createReviewedWorld({
    providers: { deepseek: {}, glm: {} },
    env: { HEKATE_TIME_SCALE: "0.2" },
  });
  world.reviewers = { deepseek: isUnsure(), glm: () => refuse(500, "down for repairs") };
  const begun = await world.begin({ a: {} });
  await until(() => world.askedAbout("a").length >= 3);
  await until(async () =>
    /^waiting for a reviewer: glm .*down for repairs/.test((await world.epic(begun)).task("a").reason),
  );
  world.reviewers.glm = passes();
  const epic = await world.wait(begun);

  expect(epic.task("a").outcomes).toEqual(["landed"]);
  expect(world.askedAbout("a").filter((name) => name === "deepseek")).toHaveLength(1);
  expect(eventsOf(world, "task_verified")).toHaveLength(1);
});

test("a reviewer that stays unreadable is given up on, and the task waits for a person", async () => {
  await using world = await createReviewedWorld({ providers: { glm: {} }, env: { HEKATE_TIME_SCALE: "0.05" } });
  world.reviewers.glm = answers({ verdict: "fail", confidence: 1, findings: [] });
  const held = await world.run({ a: {} });

  expect(held.code).toBe(3);
  expect(held.task("a").reason).toMatch(/no reviewer gave a verdict: glm's answer is unreadable.*say what is wrong/);
  expect(world.reviews()).toHaveLength(4 * 2);
});

test("when every reviewer is unsure, only a person lets the change through", async () => {
  await using world = await createReviewedWorld();
  world.reviewers = { deepseek: isUnsure(), glm: isUnsure("the format is not given") };
  const held = await world.run({ a: {} });
  expect(held.code).toBe(3);
  expect(held.task("a").reason).toContain("glm is unsure (the format is not given)");

  await world.hekate("approve", `${held.id}.a`);
  expect((await world.wait(held)).status).toBe("complete");
  expect(world.askedAbout("a")).toEqual(["deepseek", "glm"]);
});

test("a large diff is reviewed in parts that together hold every line", async () => {
  await using world = await createReviewedWorld({ providers: { glm: { context: 20_000 } } });
  world.reviewers.glm = (request) => (request.text.includes("+5999\n") ? fails("5999 is wrong") : passes())(request);
  const does = perPrompt(inTurn(bash("seq 9000 > numbers")), inTurn(bash("seq 3 > numbers")));
  const epic = await world.run({ a: { does } });

  const parts = world.reviews().filter(({ text }) => /part \d of 3/.test(text));
  expect(parts.flatMap(({ text }) => text.match(/^\+\d+$/gm))).toHaveLength(9000);
  expect(epic.task("a").outcomes).toEqual(["review_failed", "landed"]);
});

const TESTS = { "a.test.js": 'test("adds", f);\n', "b.test.js": 'test("rounds", f);\n' };

test("with reviews off, a deleted test still waits for approval, unless the task asked for that", async () => {
  await using world = await createWorld({ files: TESTS });
  const held = await world.run({
    sly: { does: inTurn(bash("rm a.test.js")) },
    asked: { does: inTurn(bash("rm b.test.js")), description: "Delete b.test.js." },
  });
  expect(held.code).toBe(3);
  expect(held.task("asked").status).toBe("complete");
  expect(held.task("sly").reason).toBe("held for approval: the change deletes 1 test (`adds`) of a.test.js.");
  expect(eventsOf(world, "task_flagged")).toEqual([{ task: "sly", reasons: ["deletes 1 test (`adds`) of a.test.js"] }]);

  await world.hekate("approve", `${held.id}.sly`);
  expect((await world.wait(held)).status).toBe("complete");
  expect(world.requests().filter(({ task }) => !task)).toEqual([]);
  expect(eventsOf(world, "task_verified")).toHaveLength(3);
  expect(held.task("sly").outcomes).toEqual(["flagged", "finished"]);
});

test("an approval outlasts a repair but covers nothing new, and no reviewer is sent a secret", async () => {
  await using world = await createReviewedWorld({ files: TESTS });
  const token = ["ghp", "Zk3vQ9rT1mB7cW5nH2sL8dF4jP6aE0uYgK1o"].join("_");
  world.reviewers.deepseek = (request) => (request.text.includes("other.txt") ? passes() : fails("no"))(request);
  const adds = (path, secret) => inTurn(put(path, secret));
  const does = perPrompt(adds("key.txt", token), inTurn(), adds("other.txt", token.replace("Zk3", "Ab4")));
  const held = await world.run({ a: { does } });
  expect(held.task("a").reason).toContain("adds a secret to key.txt");
  expect(world.reviews()).toEqual([]);

  await world.hekate("approve", `${held.id}.a`);
  const again = await world.wait(held);
  expect(again.task("a").reason).toBe("held for approval: the change adds a secret to other.txt.");
  await world.hekate("approve", `${held.id}.a`);
  expect((await world.wait(held)).status).toBe("complete");
  expect(world.reviews()[0].text).toContain("+[redacted]");
  expect([...world.reviews(), ...world.finalReviews()].some(({ text }) => text.includes(token))).toBe(false);
});
