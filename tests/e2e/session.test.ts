// Hekate as the user's own Claude Code meets it.

import { expect, test } from "bun:test";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { bash, inTurn, say, startModel, use } from "../support/model.ts";
import { testWith } from "../support/programs.ts";
import { realClaude, until, writeFiles } from "../support/sandbox.ts";
import { openSession } from "../support/terminal.ts";
import { answers, createWorld } from "../support/world.ts";

const providers = { deepseek: {} };
const pluginOf = (folder) => join(folder, ".claude/skills/hekate");

testWith("tmux")("an interactive session starts an epic, asks after it, answers its planner and merges", async () => {
  await using world = await createWorld({ providers });
  const plan = answers(world.plan({ greet: {} }, "Greeting"));
  world.planner = (request) =>
    (request.text.includes("In French") ? plan : answers({ question: "Which language?" }))(request);
  await world.hekate("init", "--yes");
  const scripts = {
    // The skill's text arrives as a prompt.
    "This is how things stand": ({ prompts }) =>
      say(`Seen: ${/Which language/.exec(prompts.at(-1).split("stand now")[1])}.`),
    "how is it going?": inTurn(use("Skill", { skill: "hekate:background-work" })),
    "tell it: French": inTurn(bash('hekate tell add "In French."'), say("Passed on.")),
    "merge it": inTurn(bash("hekate merge"), say("Merged.")),
  };
  await using own = startModel((request) => {
    const found = Object.entries(scripts).find(([words]) => request.prompts.at(-1)?.includes(words));
    return request.tools.length > 0 && found ? found[1](request) : say("A title");
  });
  const session = await openSession(
    world,
    own,
    "--permission-mode",
    "default",
    "--allowedTools",
    "Skill,Bash(hekate tell:*)",
  );

  await session.type("create epic: add a greeting");
  await session.shows(/Hekate started epic/);
  expect(own.requests.filter(({ tools }) => tools.length > 0)).toEqual([]);
  await until(async () => (await world.status()).alerts.length > 0);

  await session.type("how is it going?");
  await session.shows(/Seen: Which language/);
  expect(own.requests.at(-1).text).toMatch(/Hekate, in the background: epic add-a-greeting\S* .* needs the user/);
  const { epics } = await world.status();
  expect(epics).toHaveLength(1);

  await session.type("tell it: French");
  await session.shows(/Passed on/);
  expect((await world.wait(epics[0])).status).toBe("complete");

  await session.type("merge it");
  await session.agree();
  await session.shows(/Merged\./);
  expect(existsSync(join(world.repo, "greet.txt"))).toBe(true);
});

test("the plugin is valid and small, stays away from agents, and goes with uninstall", async () => {
  await using world = await createWorld({ real: true, providers });
  await using own = startModel();
  const ask = (prompt) => world.claude(own, prompt, { hooks: false });
  await ask("Hello");
  await world.hekate("init", "--yes");
  await ask("Hello");
  const [before, after] = own.requests.map(({ body }) => JSON.stringify(body).length);
  expect(own.requests[1].text).toContain("hekate:background-work");
  // At four characters a token, under 200 tokens.
  expect(after - before).toBeLessThan(800);
  expect(await world.exec([realClaude, "plugin", "validate", pluginOf(world.home)])).toMatchObject({ code: 0 });

  world.reconfigure({ agents: { tools: ["skills"] } });
  expect((await ask("/hekate:task fix the footer")).stdout).toContain("Hekate started epic fix-the-footer");
  expect(own.requests).toHaveLength(2);
  await world.wait((await world.status()).epics[0]);
  expect(world.requests().at(-1).tools).toContain("Skill");
  expect(world.requests().at(-1).text).not.toContain("hekate:");

  await world.hekate("uninstall");
  expect(existsSync(join(world.home, ".claude/skills"))).toBe(false);
});

test("a project's plugin stays out of git, and a skill of the user's own is not touched", async () => {
  await using world = await createWorld({ providers });
  writeFiles(pluginOf(world.home), { "SKILL.md": "Mine.\n" });
  await world.hekate("init", "--yes");
  expect(readdirSync(pluginOf(world.home))).toEqual(["SKILL.md"]);
  await world.hekate("init", "--yes", "--scope", "project");
  expect(existsSync(pluginOf(world.repo))).toBe(true);
  expect(await world.git("status", "--porcelain")).toBe("");
});

test("a prompt carries an open epic's state only when that has changed", async () => {
  await using world = await createWorld({ providers, config: { planner: { approve: true } } });
  const { id } = await world.run({ a: {} });
  const told = async (fields = {}) =>
    /in the background.*/.exec((await world.hook("UserPromptSubmit", { prompt: "Hi", ...fields })).stdout)?.[0];
  expect(await told({ cwd: world.home })).toBeUndefined();
  expect(await told()).toContain("is proposed, 0 of 1 task done");
  expect(await told()).toBeUndefined();
  await world.hekate("pause", id);
  expect(await told()).toContain("is paused");
});

test("a login that is only a variable is named as the cause, and works from a typed epic once it is saved", async () => {
  await using world = await createWorld({ real: true, providers: { claude: { auth: "login" } } });
  const env = { CLAUDE_CODE_OAUTH_TOKEN: "dummy-subscription-token" };
  const remedy = /save the token: (\(.*\))/.exec((await world.hekate("doctor", "--quick", { env })).stdout)[1];
  await world.hook("UserPromptSubmit", { prompt: "create task: greet" });
  const [epic] = (await world.status()).epics;
  await world.wait(epic);
  expect((await world.hekate("status")).stdout).toContain("keys/claude-login");

  await world.exec(["sh", "-c", remedy], { env });
  expect((await world.wait(epic)).status).toBe("complete");
});

test("the desktop is told when an epic ends", async () => {
  await using world = await createWorld({ providers, config: { alerts: {} } });
  const notifier = `#!/bin/sh\nfor last; do :; done\necho "$last" >> "$HOME/shown"\n`;
  writeFiles(world.bin, { osascript: notifier });
  const { id } = await world.run({ a: {} });
  await world.quiet();
  expect(readFileSync(join(world.home, "shown"), "utf8")).toBe(`${id} is complete, on hekate/${id}\n`);
});
