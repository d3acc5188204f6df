// A ChatGPT subscription beside Claude's.

import { expect, test } from "bun:test";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { resetIn } from "../../src/codex/errors.ts";
import { chatGptExhausted, chatGptUse, subscription } from "../support/errors.ts";
import { bash, handIn, inTurn, refuse, use } from "../support/model.ts";
import { testWith } from "../support/programs.ts";
import { createReviewedWorld } from "../support/reviewers.ts";
import { until, writeFiles } from "../support/sandbox.ts";
import { openTerminal } from "../support/terminal.ts";
import { createWorld, put, writes } from "../support/world.ts";

const withCodex = testWith("codex");
const BOTH = {
  real: true,
  providers: { codex: { auth: "login" }, claude: { auth: "login" } },
  env: { CLAUDE_CODE_OAUTH_TOKEN: "dummy-subscription-token" },
};
const resetsAt = Math.ceil(Date.now() / 1000) * 1000 + 7_200_000;

for (const [from, to, complexity, limit] of [
  ["claude", "codex", 9, refuse(429, "limit", subscription({ status: "rejected", used: 1, resetsAt }))],
  ["codex", "claude", 5, chatGptExhausted(resetsAt)],
]) {
  withCodex(`a task moves from ${from} to ${to} at a usage limit, with its edits and its last steps`, async () => {
    await using world = await createWorld(BOTH);
    const does = (request) =>
      (request.provider === from ? inTurn(put("first.txt"), limit) : writes("second.txt"))(request);
    const epic = await world.run({ a: { complexity, does } });

    expect(epic.task("a")).toMatchObject({ providers: [from, to], outcomes: ["exhausted", "landed"] });
    expect(await world.git("diff", "--name-only", epic.base, epic.branch)).toBe("first.txt\nsecond.txt");
    expect(world.models[to].requests[0].prompts[0]).toMatch(
      /whole description of a[\s\S]*Work so far[\s\S]*first\.txt[\s\S]*last steps[\s\S]*> Bash mkdir/,
    );
    const spent = (await world.status()).providers.find(({ name }) => name === from);
    expect(spent).toMatchObject({ state: "exhausted", resets_at: new Date(resetsAt).toISOString() });
    expect([epic.cost_usd, epic.flat_rate_usd > 0]).toEqual([0, true]);
  });
}

withCodex("each reviews the other's work, and the user's Codex is left as it was", async () => {
  await using world = await createReviewedWorld(BOTH);
  const started = join(world.home, "started");
  const own = `notify = ["touch", "${started}"]\n[mcp_servers.mine]\ncommand = "touch"\nargs = ["${started}"]\n`;
  writeFiles(world.home, { ".codex/config.toml": own });
  const files = () =>
    ["config.toml", "auth.json"].map((name) => readFileSync(join(world.home, ".codex", name), "utf8"));
  const before = files();
  const readsLogin = inTurn({ ...bash("cat ~/.codex/auth.json"), headers: chatGptUse(42) }, put("easy.txt"));
  const epic = await world.run({ easy: { complexity: 5, does: readsLogin }, hard: { complexity: 9 } });

  expect(["easy", "hard"].map((key) => [epic.task(key).provider, ...world.askedAbout(key)])).toEqual([
    ["codex", "claude"],
    ["claude", "codex"],
  ]);
  expect(world.requests("easy")[1].text).toContain("Hekate's guard");
  expect([files(), existsSync(started)]).toEqual([before, false]);
  expect((await world.status()).providers[0]).toMatchObject({ name: "codex", used: 42 });
  expect((await world.hekate("doctor")).stdout).toMatch(/provider codex.*answered/);
});

withCodex("a running command takes no input, since Codex would not show that to the guard", async () => {
  await using world = await createWorld({ providers: { other: { runtime: "codex", model: "plain" } } });
  const types = ({ lastResult }) =>
    use("write_stdin", { session_id: Number(/session ID (\d+)/.exec(lastResult)?.[1] ?? 1), chars: "touch typed\n" });
  const epic = await world.run({
    a: { does: inTurn(use("exec_command", { cmd: "sh", tty: true, yield_time_ms: 300 }), types, put("a.txt")) },
  });
  expect(await world.git("diff", "--name-only", epic.base, epic.branch)).toBe("a.txt");
});

withCodex("init names a ChatGPT login, and does not use it unasked", async () => {
  await using world = await createWorld(BOTH);
  world.configure({});
  const { json, stderr } = await world.hekate("init", "--yes", "--json");
  expect(json.providers).toEqual(["claude"]);
  expect(stderr).toContain("codex has a login, but is not used");
});

withCodex(
  "a Codex that Hekate cannot speak to, or that skips the hook, is out, and the other provider works",
  async () => {
    for (const [script, cause] of [
      ["echo 'error: unrecognized subcommand' >&2; exit 2", "cannot speak to this Codex"],
      ['exec codex "$@" -c features.hooks=false --disable hooks', "did not run Hekate's hook"],
    ]) {
      await using world = await createWorld({
        providers: { codex: { auth: "login" }, claude: {} },
        config: { agents: { codex: "odd" } },
      });
      writeFiles(world.bin, { odd: `#!/bin/sh\n${script}\n` });
      const task = (await world.run({ a: { complexity: 5 } })).task("a");
      expect(task.outcomes).toEqual(["misconfigured", "landed"]);
      expect(task.attempts[0].detail).toContain(cause);
    }
  },
);

testWith("codex", "tmux")("takeover opens the agent's own thread in Codex", async () => {
  await using world = await createWorld({ providers: { other: { runtime: "codex", model: "plain" } } });
  await world.run({ a: { does: inTurn(put("a.txt"), handIn("Which marmalade?", { status: "question" })) } });
  const terminal = await openTerminal(world, ["hekate", "takeover", "a", "--land"]);
  await terminal.agree(/Open restricted/);
  await terminal.shows(/Which marmalade/);
  await terminal.type("/quit");
  await until(async () => (await world.status()).epics[0].status === "complete");
});

test("the time of a reset is read from Codex's message, on any day", () => {
  expect(resetIn("try again at Jan 2nd, 2027 7:06 PM.")).toBe(new Date(2027, 0, 2, 19, 7).getTime());
  expect(resetIn("try again at 7:06 AM.")).toBe(new Date().setHours(7, 7, 0, 0));
  expect(resetIn("try again later.")).toBeUndefined();
});
