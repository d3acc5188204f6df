// What a user says to an epic after its start: answers to its planner, and follow-ups.

import { expect, test } from "bun:test";
import { join } from "node:path";
import { bash, handIn, inTurn, say } from "../support/model.ts";
import { until } from "../support/sandbox.ts";
import { answers, createWorld, perPrompt, writes } from "../support/world.ts";

const providers = { deepseek: {} };

test.each([
  ["its field", answers({ question: "Which language?" })],
  ["a plan with no tasks", answers({ title: "Greeting", brief: "Which language?", tasks: [] })],
  ["prose", inTurn(say("Which language?"))],
])("a planner's question in %s reaches the user, and the answer the planner and the agents", async (_, asks) => {
  await using world = await createWorld({ providers });
  const plan = answers({ ...world.plan({ a: {} }), assumptions: ["No emoji."], brief: "Use tabs." });
  world.planner = (request) => (request.text.includes("In French") ? plan : asks)(request);
  const { code, json: waiting } = await world.hekate("run", "greet people", "--json");
  expect([code, waiting.status, waiting.question, waiting.needs_person]).toEqual([
    3,
    "planning",
    "Which language?",
    true,
  ]);
  expect((await world.hekate("status")).stdout).toMatch(/asks: Which language\?\n +hekate tell greet "…"/);
  expect((await world.hook("UserPromptSubmit", { prompt: "Hi" })).json.systemMessage).toContain("Which language?");
  expect((await world.hekate("tell", "greet", "…")).code).toBe(2);

  await world.hekate("tell", "greet", "In French.");
  const epic = await world.wait(waiting);
  expect(epic).toMatchObject({ status: "complete", question: null, assumptions: ["No emoji.", "Use tabs."] });
  expect(world.requests("a")[0].text).toMatch(
    /has decided\n\n.*language\?\n.*In French.\n\n## What the planner assumed.*\n\n- No emoji.\n- Use tabs./,
  );
  expect((await world.hekate("report")).stdout).toContain("The planner assumed: No emoji.");
  expect((await world.hekate("tell", "greet", "More.")).stderr).toContain("has asked nothing");
});

test("a message to a landed task goes on in its conversation, and lands as a commit of its own", async () => {
  await using world = await createWorld({ real: true, providers, check: "! grep -r wrong a.txt" });
  const epic = await world.run({
    a: { does: perPrompt(writes("a.txt", "wrong"), writes("a.txt", "right"), writes("a.txt", "louder")) },
  });
  expect((await world.hekate("diff", "a", "--attempt", "1")).stdout).toContain("+wrong");
  expect((await world.hekate("diff", "a", "--attempt", "3")).stderr).toContain("has had 2 attempts");

  expect((await world.hekate("tell", "a", "Say it louder")).stdout).toContain("a-follow-up");
  const after = await world.wait(epic);
  expect(await world.subjects(after)).toEqual(["Do a", "Say it louder"]);
  expect(await world.fileOn(after.branch, "a.txt")).toBe("louder");
  expect(after.task("a-follow-up").attempts[0].session_id).toBe(epic.task("a").attempts[0].session_id);
  expect(world.requests("a").at(-1).prompts.at(-1)).toMatch(/^Your task has landed[\s\S]*Say it louder/);
});

test("merge takes the epic that has work, and status keeps to its repository", async () => {
  await using world = await createWorld({ providers });
  const asks = inTurn(handIn("Which?", { status: "question" }));
  await world.run({ a: {} });
  expect((await world.hekate("run", "fail to plan", "--json")).json.status).toBe("failed");
  expect((await world.hekate("merge")).stdout).toContain("was merged");

  const cwd = join(world.dir, "other");
  await world.git("clone", "-q", world.repo, cwd);
  await world.hekate("run", "--plan", world.planFile({ b: { does: asks } }, "Far away"), { cwd });
  const { stdout } = await world.hekate("status");
  expect(stdout).toContain("1 open epic in other repositories, 1 waiting for you");
  expect(stdout).not.toContain("Far away");
  expect((await world.status()).epics).toHaveLength(3);
  expect((await world.hekate("status", { cwd })).stdout).toContain('hekate tell b "…"');
  expect((await world.hekate("status", "--all")).stdout).toContain('hekate tell far.b "…"');
  expect((await world.hekate("takeover", "far.b", "--provider", "deepsek", "--land")).stderr).toContain("deepseek");
});

test("a piped status shows a here-document as a short line", async () => {
  await using world = await createWorld({ providers });
  await world.begin({ a: { does: inTurn(bash(`cat > a.txt <<EOF\n${"a long line\n".repeat(200)}EOF\nsleep 100`)) } });
  const line = await until(async () => /.*Bash cat.*/.exec((await world.hekate("status")).stdout)?.[0]);
  expect(line.length).toBeLessThan(200);
});
