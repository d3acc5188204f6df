import { expect, test } from "bun:test";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { createSandbox } from "../support/sandbox.ts";

const agent = { env: { HEKATE_ROLE: "agent" } };
const npmTest = { tool_name: "Bash", tool_input: { command: "npm test" } };

test("lessons are added, listed, searched and forgotten", async () => {
  await using box = await createSandbox();
  const memory = (...args) => box.hekate("memory", ...args);
  expect((await memory()).stdout).toBe("No lessons yet in this repository.\n");
  const { json: added } = await memory("add", "Start the database first", "--error", "ECONNREFUSED", "--json");
  await memory("add", "Migrations are generated, with token=abcdefgh1234");

  expect(added).toMatchObject({ state: "kept", source: "user", hits: 0, fades_at: null });
  expect((await memory("list")).stdout).toMatch(/^ID +STATE.*\n\w{12} +kept.*token=\[redacted\]\n.*database first\n$/);
  expect((await memory("list", "--limit", "1")).stderr).toContain("1 more lesson");
  expect((await memory("search", 'migrat "NEAR(* -', "--json")).json.total).toBe(1);
  const error = "Exit code 1\nError: connect ECONNREFUSED 127.0.0.1:5432";
  expect((await box.hook("PostToolUseFailure", { ...npmTest, error }, agent)).stdout).toContain("database first");
  expect((await memory("search", error, "--json")).json.lessons).toMatchObject([{ id: added.id, hits: 1 }]);

  expect((await memory("forget", added.id.slice(0, 6))).stdout).toStartWith(`Forgot ${added.id}`);
  expect((await memory("search", "database")).stdout).toBe("No lesson matches.\n");
});

test("what an agent adds is not passed off as the user's, and holds no secret of its environment", async () => {
  await using box = await createSandbox();
  const env = { ...agent.env, SHOP_TOKEN: "correct-horse" };
  const add = () => box.hekate("memory", "add", "Log in with correct-horse", "--json", { env });
  const { json: added } = await add();
  expect(added).toMatchObject({ state: "inbox", source: "summary", advice: "Log in with [redacted]" });

  await box.hekate("memory", "forget", added.id);
  expect((await add()).code).toBe(2);
});

test("wrong usage exits 2 with the cause and the remedy", async () => {
  await using box = await createSandbox();
  for (const [args, message] of [
    [["serach", "x"], "did you mean search?"],
    [["add", " "], 'hekate memory add "what to know"'],
    [["add", "long ".repeat(200)], "at most 500 characters"],
    [["add", "x", "--error", "123"], "nothing to know an error by"],
    [["forget", "abc"], "has no lesson abc"],
    [["list", "--limit", "few"], "whole number"],
    [["list", { cwd: box.home }], "inside a repository"],
  ]) {
    expect(await box.hekate("memory", ...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  }
});

test("the user's own session neither teaches nor is taught, and nor are agents with memory off", async () => {
  await using box = await createSandbox();
  await box.hook("PostToolUseFailure", { ...npmTest, error: "Error: broken" });
  expect(existsSync(join(box.state, "hekate.db"))).toBe(false);

  await box.hekate("memory", "add", "It needs a display", "--command", "npm test");
  expect((await box.hook("PreToolUse", npmTest)).stdout).toBe("");
  box.configure({ memory: { enabled: false } });
  expect((await box.hook("PreToolUse", npmTest, agent)).stdout).toBe("");
  expect((await box.hekate("memory", "add", "More")).stderr).toContain("memory is switched off");
  box.configure({});
  expect((await box.hook("PreToolUse", npmTest, agent)).stdout).toContain("It needs a display");
});
