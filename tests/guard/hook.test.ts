import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { openDatabase } from "../../src/store/database.ts";
import { bash, inTurn, startModel, use } from "../support/model.ts";
import { writeFiles } from "../support/sandbox.ts";
import { createMachine } from "./machine.ts";

const ask = (machine, command, fields = {}, env = {}) =>
  machine.hook("PreToolUse", { tool_name: "Bash", tool_input: { command }, ...fields }, { env });
const databaseOf = (machine) => openDatabase({ path: join(machine.state, "hekate.db") });

test("the hook denies with exit 2 and an event, asks in JSON, and is otherwise silent", async () => {
  await using machine = await createMachine();

  expect(await ask(machine, "rm -rf dist")).toMatchObject({ code: 0, stdout: "", stderr: "" });
  expect((await ask(machine, "git reset --hard")).json.hookSpecificOutput.permissionDecision).toBe("ask");
  const denied = await ask(machine, "git reset --hard", { cwd: machine.worktree }, machine.agentEnv);
  expect(denied).toMatchObject({ code: 2, stderr: expect.stringContaining("git restore <file>") });

  using db = databaseOf(machine);
  const events = db.query("SELECT taskId, sessionId, data FROM events WHERE kind = 'guard_denied'").all();
  expect(events).toMatchObject([{ taskId: "epic.task", sessionId: "session-1" }]);
  expect(JSON.parse(events[0].data)).toEqual({ rule: "git", tool: "Bash", reason: denied.stderr.trim() });
});

test("the project is the one that the session started in, wherever its shell has gone", async () => {
  await using machine = await createMachine();
  const elsewhere = { cwd: join(machine.home, "Documents") };

  expect((await ask(machine, "rm -rf old", elsewhere, { CLAUDE_PROJECT_DIR: machine.repo })).code).toBe(2);
  expect((await ask(machine, "rm -rf ../dist", { cwd: join(machine.repo, "src") })).code).toBe(0);
});

test("a locked database, a broken one and a broken config leave the guard on its defaults", async () => {
  await using machine = await createMachine();
  {
    using db = databaseOf(machine);
    db.run("BEGIN EXCLUSIVE");
    expect((await ask(machine, "cat .env")).code).toBe(2);
  }
  writeFiles(machine.state, { "hekate.db": "not a database ".repeat(100) });
  machine.configure('[guard]\noff = ["secrets", "nonsense"]');

  expect((await ask(machine, "cat .env")).code).toBe(2);
  expect((await ask(machine, "ls")).code).toBe(0);
  const explained = await machine.hekate("guard", "cat .env");
  expect(explained).toMatchObject({ code: 1, stderr: expect.stringContaining("config.toml:2") });
});

test("the user's config loosens the guard, and a repository's does not", async () => {
  await using machine = await createMachine();
  const loose = '[guard]\noff = ["secrets"]\n';

  writeFiles(machine.repo, { ".hekate.toml": loose });
  expect((await ask(machine, "cat .env")).code).toBe(2);
  machine.configure(loose);
  expect((await ask(machine, "cat .env")).code).toBe(0);
});

test("hekate guard explains a verdict, and its exit code tells which", async () => {
  await using machine = await createMachine();

  expect(await machine.hekate("guard", "git stash")).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^allow/),
  });
  expect((await machine.hekate("guard", "--agent", "--json", "git push")).json).toMatchObject({
    verdict: "deny",
    rule: "push",
  });
  expect((await machine.hekate("guard", "git clean -f")).code).toBe(3);
  const read = await machine.hekate("guard", "--tool", "Read", "settings.txt");
  expect(read).toMatchObject({
    code: 1,
    stdout: expect.stringContaining(`${machine.repo}/.env, which is an env file`),
  });
  expect((await machine.hekate("guard", " ")).code).toBe(2);
});

test("Claude Code is stopped from showing a secret, and its model reads why", async () => {
  await using machine = await createMachine();
  await using model = startModel(
    inTurn(use("Read", { file_path: join(machine.repo, ".env") }), bash("cat .env.example")),
  );

  await machine.claude(model, "Look at the settings");

  const results = model.requests.map(({ lastResult }) => lastResult);
  expect(results).toContainEqual(expect.stringContaining("Read .env.example for the names"));
  expect(results.at(-1)).toContain("TOKEN=");
  expect(model.requests.at(-1).text).not.toContain("made-up-value");
});

test("an agent that writes to the main checkout, or uses its stash, is denied and told the right way", async () => {
  await using machine = await createMachine();
  const stray = use("Write", { file_path: join(machine.repo, "src/b.ts"), content: "b" });
  await using model = startModel(inTurn(stray, bash(`git -C ${machine.repo} stash`)));
  writeFiles(machine.worktree, { "src/a.ts": "changed" });

  await machine.claude(model, "Do the task", { cwd: machine.worktree, env: machine.agentEnv });

  const { text } = model.requests.at(-1);
  expect(text).toContain(`in your own worktree, at ${machine.worktree}/src/b.ts`);
  expect(text).toContain("Do that in your own worktree");
  expect(await Bun.file(join(machine.repo, "src/b.ts")).exists()).toBe(false);
  expect(await machine.git("stash", "list")).toBe("");
  expect(readFileSync(join(machine.worktree, "src/a.ts"), "utf8")).toBe("changed");
});
