import { expect } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/compile.ts";
import { addGitHub, thread } from "../support/github.ts";
import { inTurn, say, startModel } from "../support/model.ts";
import { testWith } from "../support/programs.ts";
import { writeFiles } from "../support/sandbox.ts";
import { answers, createWorld, gate, writes } from "../support/world.ts";

const guide = readFileSync(join(root, "docs", "guide.md"), "utf8");
const blocks = (language) =>
  [...guide.matchAll(/^```(\w*)\n([\s\S]*?)\n```/gm)].flatMap(([, tag, code]) => (tag === language ? code : []));
const linesIn = (language) => blocks(language).flatMap((code) => code.split("\n"));

testWith("gh")("the guide's day runs as written, from the conversation to the merged pull request", async () => {
  const providers = { deepseek: {}, glm: { quota: { limit: 100 } }, claude: { auth: "login" } };
  const env = { CLAUDE_CODE_OAUTH_TOKEN: "dummy-subscription-token" };
  await using world = await createWorld({ real: true, providers, env, check: "test -f README.md" });
  await using own = startModel(inTurn(say("OAuth with PKCE, then.")));
  const hub = await addGitHub(world, { issues: { 12: { title: "Let people log in", body: "", comments: [] } } });
  writeFiles(world.repo, { "notes.md": "No passwords.\n" });
  const held = gate();
  const tasks = {
    tokens: {
      title: "Token store",
      description: "Store each user's tokens, and renew them.",
      files: ["tokens.txt"],
      complexity: 6,
      does: held.before(writes("tokens.txt")),
    },
    routes: { title: "Login routes", description: "Add /login and /callback.", complexity: 3, depends_on: ["tokens"] },
    banner: { title: "Welcome banner", description: "Greet a user who has logged in.", depends_on: ["routes"] },
  };
  world.planner = answers({ ...world.plan(tasks, "OAuth login"), brief: "- Use PKCE." });
  world.reviewer = inTurn(({ text }) => say(text.includes("OAuth with PKCE, then.") ? "At PKCE." : "No idea."));

  let args = [];
  for (const prompt of linesIn("text")) {
    const { json } = await world.claude(own, prompt.slice(2), { args });
    args = ["--resume", json.session_id];
  }
  expect((await held.reached).prompts[0]).toMatch(/Use PKCE\.[\s\S]*No passwords\.[\s\S]*Let people log in/);
  const { systemMessage } = (await world.hook("Stop")).json;
  const general = (text) => text.replace(/agreed-\w{4}|\$[\d.]+/g, "…");
  expect(general(systemMessage)).toStartWith(general(blocks("")[0]));

  // Each `next` runs the guide's next command. Between them stands what the rest of the world does.
  const commands = linesIn("sh");
  const next = async (what) => {
    expect(commands[0]).toContain(what);
    const result = await world.exec(["sh", "-c", commands.shift()]);
    expect(result).toMatchObject({ code: 0 });
    return result.stdout;
  };
  world.planner = answers(world.plan({ ...tasks, routes: { ...tasks.routes, description: "With a cookie." } }));
  await next("revise");
  await next("add");
  expect(await next("continue")).toBe("At PKCE.\n");
  held.open();
  await next("wait");
  expect(world.requests("routes")[0].prompts[0]).toContain("With a cookie.");
  expect(await next("try")).toContain("banner.txt");
  await hub.push("main", { "theirs.txt": "theirs\n" });
  await next("revert");
  await next("sync");
  await next("pr");
  hub.set({
    runs: [{ databaseId: 1, workflowName: "Test", conclusion: "failure", log: "1 failed" }],
    threads: [thread("routes.txt", [[2, "Name the route."]])],
  });
  await next("--fix");
  await next("wait");
  await next("pr");
  await hub.squashMerge();
  expect(await next("clean")).toContain("removed, as it is in origin/main");

  expect(commands).toEqual([]);
  expect((await hub.git("ls-tree", "--name-only", "main")).split("\n")).toEqual([
    ...[".hekate.toml", "README.md", "ci-1.txt", "document-the-login.txt"],
    ...["review-2.txt", "routes.txt", "theirs.txt", "tokens.txt"],
  ]);
  expect(await world.git("for-each-ref", "refs/hekate", "refs/heads/hekate")).toBe("");
  expect(await world.git("status", "--porcelain")).toBe("?? notes.md");
  expect(await world.worktrees()).toEqual([]);
  expect((await world.status()).alerts.map(({ kind }) => kind)).not.toContain("epic_finished");
  expect(world.faults()).toBe("");
});
