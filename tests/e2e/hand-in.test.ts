// The end of a turn is not the end of the work. All on the real Claude Code.

import { expect, test } from "bun:test";
import { bash, handIn, inTurn, nothing, say, together } from "../support/model.ts";
import { createReviewedWorld, fails, passes } from "../support/reviewers.ts";
import { answers, createWorld, perPrompt, put, writes } from "../support/world.ts";

const real = { real: true, providers: { deepseek: {}, glm: {} } };
const wasReminded = ({ text }) => text.includes("Your task is not handed in");
const bodyOf = (world, task) => world.git("log", "-1", "--format=%b", task.commit);

test("an agent that stops halfway is asked to go on, and uses no attempt", async () => {
  await using world = await createWorld(real);
  /** Writes one of its two files, and ends every turn in this way until Hekate reminds it. */
  const stopsWith = (key, ending) => ({
    does(request) {
      if (request.step === 0) return put(`${key}-1.txt`);
      if (!wasReminded(request)) return ending;
      return request.lastResult.includes("second") ? handIn("Wrote both.") : bash(`touch ${key}-2.txt; echo second`);
    },
  });
  const epic = await world.run({
    empty: stopsWith("empty", nothing()),
    markup: stopsWith("markup", say('<tool_call>{"name": "Write", "arguments": {}}</tool_call>')),
    early: stopsWith("early", together(bash("false"), handIn("All done."))),
  });
  for (const key of ["empty", "markup", "early"]) {
    expect(epic.task(key).outcomes).toEqual(["landed"]);
    expect(await world.fileOn(epic.branch, `${key}-2.txt`)).toBe("");
    expect(await bodyOf(world, epic.task(key))).toStartWith("Wrote both.\n\nHekate-Task");
  }
});

test("a question in prose goes to the user, whose answer reaches the reviewer and later tasks", async () => {
  await using world = await createReviewedWorld({ ...real, files: { "AGENTS.md": "Every route needs a test.\n" } });
  const asks = inTurn(say("Before I start I need one clarification: should it also strip `mailto:`? Let me know."));
  const waiting = await world.run({
    strip: { does: perPrompt(asks, writes("strip.txt")) },
    use: { depends_on: ["strip"], files: ["use.txt"] },
  });
  expect(waiting.task("strip")).toMatchObject({ stage: "asking", outcomes: ["asked"] });
  expect(world.requests("strip")[0].text).toMatch(/must leave to them\n\n- Do use \(use.txt\)/);
  expect(world.requests("strip")[0].text.split("The whole description of strip.")).toHaveLength(2);

  await world.hekate("tell", "strip", "Yes, and tel: too.");
  const epic = await world.wait(waiting);
  const answered = /strip `mailto:`[\s\S]*Yes, and tel: too/;
  expect(world.reviews("strip")[0].text).toMatch(answered);
  expect(world.reviews("strip")[0].text).toContain("Every route needs a test.");
  expect(world.requests("use")[0].text).toMatch(answered);
  expect(world.requests("use")[0].text).toContain("Do strip: Wrote strip.txt.");
  expect(await bodyOf(world, epic.task("strip"))).not.toContain("clarification");
});

test("work that is already there is confirmed, and a blocked task is never complete", async () => {
  await using world = await createReviewedWorld(real);
  world.reviewers.deepseek = (request) =>
    (request.text.includes("## Task untrue") && request.text.includes("a claim")
      ? fails("It is not there.")
      : passes())(request);
  const claims = inTurn(handIn("It is in README.md.", { status: "already_done" }));
  const epic = await world.run({
    there: { does: claims },
    after: { depends_on: ["there"] },
    untrue: { does: perPrompt(claims, writes("untrue.txt")) },
    stuck: { does: inTurn(put("half.txt"), handIn("The schema is missing.", { status: "blocked" })) },
  });
  expect(epic.task("there")).toMatchObject({ status: "complete", commit: null });
  expect(epic.task("after").status).toBe("complete");
  expect(epic.task("untrue").outcomes).toEqual(["review_failed", "landed"]);
  expect(epic.task("stuck")).toMatchObject({
    stage: "asking",
    outcomes: ["blocked", "blocked"],
    providers: ["deepseek", "glm"],
  });
  expect(await world.fileOn(epic.branch, "half.txt")).toBeUndefined();
});

test("what the project's own hook writes is no work, but lands beside work", async () => {
  const hooks = { SessionStart: [{ hooks: [{ type: "command", command: "echo generated > index.txt" }] }] };
  await using world = await createWorld({ ...real, files: { ".claude/settings.json": JSON.stringify({ hooks }) } });
  const epic = await world.run({ a: { does: perPrompt(inTurn(bash("ls | head")), writes("a.txt")) } });
  expect(epic.task("a").outcomes).toEqual(["empty", "landed"]);
  expect(await world.fileOn(epic.branch, "index.txt")).toBe("generated\n");
});

test("a flag goes to the agent, then to a stronger reviewer, and what that lets through needs a look", async () => {
  const files = { "a.test.js": 'test("adds", () => {\n  assert.equal(add(1, 1), 2);\n});\n' };
  await using world = await createReviewedWorld({ ...real, files });
  world.reviewers.glm = answers({ verdict: "pass", confidence: 0.9, findings: ["The test no longer checks add."] });
  const litter = "debug.mjs out.log index.js.bak SUMMARY.md";
  const hollow = put("a.test.js", 'test("adds", () => {\n  assert.ok(true);\n});\n');
  const epic = await world.run({
    messy: { does: perPrompt(inTurn(bash(`touch work.txt ${litter}`)), inTurn(bash(`rm ${litter}`))) },
    hollow: { does: perPrompt(inTurn(hollow), inTurn(handIn("add is going away."))) },
  });

  expect(epic.tasks.map(({ attempts }) => attempts.map(({ outcome }) => outcome).join())).toEqual(
    Array(2).fill("flagged,landed"),
  );
  expect(await world.git("diff", "--name-only", epic.base, epic.branch)).toBe("a.test.js\nwork.txt");
  expect(world.askedAbout("hollow")).toEqual(["glm"]);
  expect(world.reviews("hollow")[0].text).toMatch(/empties 1 assertion[\s\S]*add is going away/);
  for (const command of ["report", "status"]) {
    const { stdout } = await world.hekate(command, epic.id);
    expect(stdout).toMatch(/empties 1 assertion[\s\S]*The test no longer checks add/);
    expect(stdout).not.toContain("debug.mjs");
  }
});
