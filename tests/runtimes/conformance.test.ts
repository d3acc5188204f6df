// What every runtime must do, with the real Claude Code and the real Codex against scripted models.

import { expect, test } from "bun:test";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { badKey } from "../support/errors.ts";
import { bash, handIn, inTurn, say, use } from "../support/model.ts";
import { testWith } from "../support/programs.ts";
import { createReviewedWorld } from "../support/reviewers.ts";
import { answers, createWorld, gate, keyOf, perPrompt, put, writes } from "../support/world.ts";

const RUNTIMES = {
  "Claude Code": { run: test, provider: { model: "plain" } },
  Codex: { run: testWith("codex"), provider: { runtime: "codex", model: "gpt-6.2-sol" } },
};

for (const [name, { run, provider }] of Object.entries(RUNTIMES)) {
  const options = { real: true, providers: { only: provider } };

  run(`${name} plans, works, is sent back in the same conversation, and reviews`, async () => {
    await using world = await createReviewedWorld({
      ...options,
      check: "! grep -s wrong a.txt",
      files: { "CLAUDE.md": "Indent with tabs.\n" },
    });
    const first = inTurn(use("Write", { file_path: "a.txt", content: "wrong\n" }), handIn("Wrote it."));
    const plan = world.plan({ a: { does: perPrompt(first, writes("a.txt", "right")) } });
    const planner = inTurn(
      bash("touch planned"),
      use("StructuredOutput", { ...plan, tasks: [{ complexity: 11, description: "x" }] }),
    );
    world.planner = (request) => (request.text.includes("could not be used") ? answers(plan) : planner)(request);
    const { json } = await world.hekate("run", "write a", "--json");
    const epic = await world.epic(json);

    expect(epic.task("a").outcomes).toEqual(["check_failed", "landed"]);
    expect(world.requests("a").at(-1).prompts).toHaveLength(2);
    expect(world.requests("a")[0].text).toContain("Indent with tabs.");
    expect(world.reviews("a")).toHaveLength(1);
    expect(await world.git("status", "--porcelain")).toBe("");
    expect(epic.task("a").attempts.map(({ tokens }) => tokens.output)).toEqual([200, 200]);
    expect((await world.hekate("logs", "a")).stdout).toMatch(/Bash.*a\.txt/);
  });

  run(`${name} is guarded, keeps its key, hears the user, and leaves no process`, async () => {
    await using world = await createWorld(options);
    const held = gate();
    const outside = join(world.repo, "outside.txt");
    const look = `env; ps axww -o args; find ${world.state}/workers -type f -exec cat {} +`;
    const steps = inTurn(
      use("Write", { file_path: outside, content: "x\n" }),
      bash(`touch ${outside}`),
      held.before(bash(`(${look}) > a.txt; (setsid sleep 1000 >/dev/null 2>&1 &)`)),
    );
    const begun = await world.begin({ a: { does: steps } });
    expect((await held.reached).text.match(/Hekate's guard/g)).toHaveLength(2);
    await world.hekate("tell", "a", "Mind the gap.");
    held.open();
    const epic = await world.wait(begun);

    expect(existsSync(outside)).toBe(false);
    expect(world.requests("a").at(-1).text).toContain("Mind the gap.");
    expect(world.requests()[0].headers.authorization).toBe(`Bearer ${keyOf("only")}`);
    const seen = await world.fileOn(epic.branch, "a.txt");
    expect([seen.includes("HEKATE_TASK="), seen.includes(keyOf("only"))]).toEqual([true, false]);
    await world.quiet();
  });

  run(`${name} is stopped by a loop, a stall and a budget, and prose is no hand-in`, async () => {
    const costly = { ...provider, price: { input: 0, output: 1 } };
    await using world = await createWorld({
      ...options,
      providers: { only: costly },
      config: { agents: { stall: "8s", attempts: 1 } },
    });
    const epic = await world.run({
      loops: { does: () => bash("false") },
      stalls: { does: () => ({ hang: true }) },
      talks: {
        does: ({ text, step }) =>
          step === 0 ? put("talks.txt") : text.includes("is not handed in") ? handIn() : say("Next I will:"),
      },
    });
    expect(epic.tasks.map(({ attempts }) => attempts[0].outcome)).toEqual(["looping", "stalled", "landed"]);

    const spends = ({ step }) => ({ ...put(`${step}.txt`), usage: { output_tokens: 1e6 } });
    const paused = await world.run({ spends: { does: spends } }, "--budget", "1.5");
    expect([paused.status, paused.cost_usd <= 3]).toEqual(["paused", true]);
  });

  run(`${name} learns a lesson from a failure that it mends, and its provider's errors are told apart`, async () => {
    await using world = await createWorld({
      ...options,
      files: { "build.sh": "test -f made || { echo 'Error: the widget registry is not initialised'; exit 1; }\n" },
    });
    await world.run({ a: { does: inTurn(bash("sh build.sh"), bash("touch made"), bash("sh build.sh")) } });
    expect((await world.hekate("memory", "list")).stdout).toContain("widget registry");

    world.intercepts.only = badKey;
    expect((await world.run({ b: {} })).task("b").outcomes).toEqual(["bad_key"]);
  });
}
