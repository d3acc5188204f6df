import { expect, test } from "bun:test";
import { join } from "node:path";
import { addGitHub } from "../support/github.ts";
import { bash, inTurn, say, startModel } from "../support/model.ts";
import { testWith } from "../support/programs.ts";
import { until, writeFiles } from "../support/sandbox.ts";
import { answers, createWorld, gate, isPlanning, writes } from "../support/world.ts";

const TOKEN = `ghp_${"a1B2".repeat(9)}`;

testWith("gh")(
  "what was agreed in a real session, with its files and issues, reaches the planner and every agent",
  async () => {
    await using world = await createWorld({ files: { "README.md": "# Sample\n", "notes.txt": "TOOL-OUTPUT\n" } });
    world.reconfigure({ repos: { [world.repo]: { providers: ["glm", "claude"] } } });
    await addGitHub(world, { issues: { 12: { title: "Login loops", body: "Only on Safari.", comments: [] } } });
    writeFiles(world.repo, { "spec.md": "Tokens last 15 minutes.\n", ".env": "DATABASE=hunter2hunter2\n" });
    await using own = startModel(inTurn(bash("cat notes.txt"), say("Agreed: PKCE, and no implicit flow.")));
    world.planner = answers({ ...world.plan({ store: {}, routes: {} }), brief: "- Use PKCE." });

    const { json } = await world.claude(own, `How should login work? See @spec.md. My token is ${TOKEN}`);
    const typed = await world.claude(own, "create epic: do what we agreed, for #12 and #99, with @.env and @gone.md", {
      args: ["--resume", json.session_id],
    });
    const epic = await world.wait({ id: /epic (\S+),/.exec(typed.stdout)?.[1] });

    const [planner] = world.requests().filter(isPlanning);
    expect(planner.prompts[0]).toContain("User: How should login work?");
    expect(planner.prompts[0]).toContain("Assistant: Agreed: PKCE, and no implicit flow.");
    for (const { prompts } of [planner, world.requests("store")[0], world.requests("routes")[0]]) {
      expect(prompts[0]).toContain("Tokens last 15 minutes.");
      expect(prompts[0]).toContain("Login loops\n\nOnly on Safari.");
    }
    for (const key of ["store", "routes"]) {
      expect(world.requests(key)[0].prompts[0]).toContain("- Use PKCE.");
      expect(world.requests(key)[0].prompts[0]).not.toContain("How should login work?");
    }
    expect(world.requests().filter(({ text }) => new RegExp(`${TOKEN}|hunter2|TOOL-OUTPUT`).test(text))).toEqual([]);
    expect(world.models.deepseek.requests).toEqual([]);
    expect(epic.status).toBe("complete");
    expect(epic.notes).toContain("@.env was left out: the guard keeps it from models.");
    expect(epic.notes).toContain("@gone.md was left out: there is no such file.");
    expect(epic.notes.join()).toContain("#99 was left out: gh issue view failed: GraphQL: Could not resolve");
  },
);

test("the plan appears in the session once, with providers, cost and quota", async () => {
  const providers = { deepseek: {}, glm: { quota: { limit: 1 } }, claude: { flat_rate: true } };
  await using world = await createWorld({ providers });
  const held = gate();
  const tasks = {
    easy: { does: held.before(writes("easy.txt")) },
    middle: { complexity: 6, depends_on: ["easy"] },
    other: { complexity: 7, depends_on: ["easy"] },
    hard: { complexity: 9, depends_on: ["middle"] },
  };
  world.planner = answers(world.plan(tasks, "OAuth login"));
  await world.hook("UserPromptSubmit", { prompt: "create epic: add OAuth login" });
  await held.reached;

  const { systemMessage } = (await world.hook("Stop")).json;
  expect(systemMessage).toContain("- middle: Do middle (glm, complexity 6, after easy)");
  expect(systemMessage).toMatch(/Estimate, without reviews: about \$\d\.\d\d\./);
  expect(systemMessage).toMatch(/glm: about \d prompts, \$[\d.]+; quota left: 1 of 1 prompts, so some work will move/);
  expect(systemMessage).toMatch(/claude: about 1 prompt, on your plan/);
  expect((await world.hook("Stop")).stdout).toBe("");
});

test("a plan that waits for approval is shown with the way to start it, and can be revised first", async () => {
  await using world = await createWorld({ config: { planner: { approve: true } } });
  world.planner = answers(world.plan({ only: {} }));
  await world.hook("UserPromptSubmit", { prompt: "epic: one thing" });
  const { systemMessage } = await until(async () => (await world.hook("Stop")).json);
  expect(systemMessage).toMatch(/- only: Do only \(deepseek[\s\S]*hekate approve/);

  world.planner = answers(world.plan({ other: {} }));
  expect((await world.hekate("revise", "another thing")).stdout).toMatch(/- other: Do other[\s\S]*hekate approve/);
  expect((await world.status()).epics[0].status).toBe("proposed");
  expect(world.requests().every(isPlanning)).toBe(true);
});

test("a saved plan carries the uncommitted file that was mentioned in a subfolder", async () => {
  await using world = await createWorld({ files: { "spec.md": "The top one.\n", "web/kept.md": "Committed text.\n" } });
  writeFiles(world.repo, { "web/spec.md": "One\nTwo\n```\nFour\n" });
  world.planner = answers(world.plan({ only: {} }));
  const { json, stderr } = await world.hekate("plan", "build @spec.md#L2-3 like @kept.md", {
    cwd: join(world.repo, "web"),
  });

  expect(json.brief).toBe(
    "The file web/spec.md, lines 2 to 3, as the user has it (not committed):\n````\nTwo\n```\n````",
  );
  expect(world.requests()[0].prompts[0]).toContain("Committed text.");
  expect(stderr).toContain("Estimate");
});
