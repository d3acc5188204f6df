import { expect, test } from "bun:test";
import { chmodSync, copyFileSync, existsSync, lstatSync, mkdirSync, statSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { binary } from "../../scripts/compile.ts";
import { HOOK_EVENTS } from "../../src/claude/hook-entries.ts";
import { inTurn, startModel, use } from "../support/model.ts";
import { testWith } from "../support/programs.ts";
import { startRedis } from "../support/redis.ts";
import { writeFiles } from "../support/sandbox.ts";
import { createMachine, GOOD_KEY, read } from "./machine.ts";

const THEIRS = `{
\t"permissions": {"allow": ["Bash(ls)"]},
\t"hooks": {
\t\t"PreToolUse": [
\t\t\t{"matcher": "Bash", "hooks": [{"type": "command", "command": "true"}]}
\t\t],
\t\t"Stop": [ ]
\t},
\t"statusLine": {"type": "command", "command": "date"}
}`;

test("others' hooks, a link and its file's mode survive, and uninstall gives the file back byte for byte", async () => {
  await using box = await createMachine();
  const dotfile = join(box.home, "dotfiles", "claude.json");
  writeFiles(box.home, { "dotfiles/claude.json": THEIRS });
  chmodSync(dotfile, 0o640);
  mkdirSync(dirname(box.settings));
  symlinkSync("../dotfiles/claude.json", box.settings);

  const first = await box.hekate("init", "--yes", "--statusline", "--stop-judge", "prompt");
  expect(first.code).toBe(0);
  expect(first.stderr).toContain("Your status line in");
  const { hooks, statusLine } = JSON.parse(read(dotfile));
  expect(Object.keys(hooks).toSorted()).toEqual(HOOK_EVENTS.toSorted());
  expect(hooks.PreToolUse.map((group) => group.hooks[0].command)).toEqual(["true", binary]);
  expect(hooks.Stop.map((group) => group.hooks[0].type)).toEqual(["command", "prompt"]);
  expect(statusLine.command).toBe("date");
  expect(read(dotfile)).toStartWith(THEIRS.split("\n").slice(0, 5).join("\n"));
  expect(read(`${box.settings}.hekate-backup`)).toBe(THEIRS);

  const installed = box.files();
  expect((await box.hekate("init", "--yes", "--json")).json).toMatchObject({ written: false, changes: [] });
  expect(box.files()).toEqual(installed);

  expect((await box.hekate("uninstall")).code).toBe(0);
  expect(read(dotfile)).toBe(THEIRS);
  expect(lstatSync(box.settings).isSymbolicLink()).toBe(true);
  expect(statSync(dotfile).mode & 0o777).toBe(0o640);
  expect(existsSync(`${box.settings}.hekate-backup`)).toBe(false);
});

test("a settings file that does not parse is left alone, with its line named", async () => {
  await using box = await createMachine();
  const broken = [
    ['{\n  "model": "opus"\n  "env": {}\n}', "3: this is not JSON (comma expected)"],
    ['{\n  // mine\n  "env": {}\n}', "2: this is not JSON (a comment)"],
    ['{\n  "env": {},\n}', "3: this is not JSON"],
    ['{\n  "hooks": {\n    "Stop": {}\n  }\n}', "3: hooks.Stop must be a list"],
  ];
  for (const [text, cause] of broken) {
    writeFiles(box.home, { ".claude/settings.json": text });
    const before = box.files();
    const { code, stderr } = await box.hekate("init", "--yes");
    expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining(`${box.settings}:${cause}`) });
    expect(box.files()).toEqual(before);
  }
});

test("Claude Code fires the hooks once, from a path with spaces and from both scopes", async () => {
  await using box = await createMachine({ files: { "README.md": "x\n", ".gitignore": ".env\n" } });
  const env = { CLAUDE_CONFIG_DIR: join(box.home, "claude config") };
  const moved = join(box.dir, "my tools", "hekate");
  mkdirSync(dirname(moved));
  copyFileSync(binary, moved);
  writeFiles(box.repo, { ".env": "TOKEN=dummy-value-in-env\n" });

  await box.hekate("init", "--yes", { env });
  await box.exec([moved, "init", "--yes", "--scope", "project"], { env });
  expect(read(box.settings)).toBeUndefined();
  expect(read(join(env.CLAUDE_CONFIG_DIR, "settings.json"))).toBe(read(join(box.repo, ".claude/settings.local.json")));
  expect(await box.git("status", "--porcelain")).toBe("");

  await using model = startModel(inTurn(use("Read", { file_path: join(box.repo, ".env") })));
  const args = ["--output-format", "stream-json", "--verbose", "--include-hook-events"];
  const { stdout } = await box.claude(model, "Read the file", { hooks: false, env, args });
  const fired = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .filter(({ subtype }) => subtype === "hook_response");
  expect(fired.map(({ hook_event, exit_code }) => `${hook_event} ${exit_code}`)).toEqual([
    "SessionStart 0",
    "UserPromptSubmit 0",
    "PreToolUse 2",
    "Stop 0",
  ]);
  expect(model.requests.at(-1).text).not.toContain("dummy-value-in-env");

  await box.hekate("uninstall", { env, cwd: box.home });
  expect(read(join(env.CLAUDE_CONFIG_DIR, "settings.json"))).toBeUndefined();
  expect(existsSync(join(box.repo, ".claude"))).toBe(false);
  expect(read(join(box.repo, ".git/info/exclude"))).not.toContain("Hekate");
});

test("--dry-run names the login and the keys that it finds, and writes nothing", async () => {
  await using box = await createMachine({
    files: { "package.json": '{"scripts":{"test":"node --test"}}', "package-lock.json": "{}" },
    env: { DEEPSEEK_API_KEY: GOOD_KEY, ANTHROPIC_API_KEY: GOOD_KEY },
  });
  writeFiles(box.bin, { bd: "#!/bin/sh\necho bd version 1.3.0\n" });
  const before = box.files();

  const { code, stdout, stderr } = await box.hekate("init", "--dry-run");
  expect(code).toBe(0);
  for (const text of [
    "not logged in",
    "Beads: bd version 1.3.0",
    "Set-up: npm ci",
    "Check: npm test",
    "from DEEPSEEK_API_KEY",
  ]) {
    expect(stderr).toContain(text);
  }
  expect(stderr).toContain("will see your code: deepseek (api.deepseek.com), claude (api.anthropic.com).");
  expect(stdout).toContain('+ [providers.claude]\n  + auth = "key"');
  expect(stdout + stderr).not.toContain(GOOD_KEY);

  const loggedIn = await box.hekate("init", "--dry-run", { env: { CLAUDE_CODE_OAUTH_TOKEN: "dummy-login-token" } });
  expect(loggedIn.stdout).toContain("+ [providers.claude]");
  expect(loggedIn.stdout).not.toContain("auth =");
  expect(box.files()).toEqual(before);
  expect(existsSync(join(box.home, ".claude.json"))).toBe(false);
});

test("without a terminal or --yes it asks nothing and names the flag", async () => {
  await using box = await createMachine();
  expect(await box.hekate("init")).toMatchObject({ code: 2, stderr: expect.stringContaining("--yes") });
  expect(await box.hekate("init", "--yes=no")).toMatchObject({ code: 2 });
  expect(await box.hekate("init", "-y", "--scope", "project", { cwd: box.home })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("not in a git repository"),
  });
  expect(read(box.settings)).toBeUndefined();
});

test("a write that fails takes back those before it", async () => {
  await using box = await createMachine();
  writeFiles(box.home, { "not-a-folder": "" });
  const before = box.files();
  const result = await box.hekate("init", "--yes", { env: { CLAUDE_CONFIG_DIR: join(box.home, "not-a-folder") } });
  expect(result).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/cannot write .*settings\.json.*nothing was changed/),
  });
  expect(box.files()).toEqual(before);
});

testWith("redis-server")(
  "--yes adopts a Redis that answers, keeps its password out, and switches no extra on",
  async () => {
    await using box = await createMachine();
    await using open = await startRedis();
    await using locked = await startRedis({ password: "dummy-password" });

    await box.hekate("init", "--yes");
    const { stderr } = await box.hekate("init", "--yes", { env: { HEKATE_REDIS_URL: locked.url } });
    expect(stderr).toContain("its password stays in HEKATE_REDIS_URL");
    expect(box.config()).toEqual({});

    await box.hekate("init", "--yes", { env: { HEKATE_REDIS_URL: open.url } });
    expect(box.config()).toEqual({ redis: { url: open.url } });
    expect(read(box.settings)).not.toMatch(/"prompt"/);
  },
);

test("--yes names a key that it leaves unused, and does not call a refused one ready", async () => {
  await using box = await createMachine({ env: { Z_AI_API_KEY: "dummy-wrong-key", DEEPSEEK_API_KEY: GOOD_KEY } });
  box.configure({ providers: { glm: { base_url: box.model.url } } });
  const { stdout, stderr } = await box.hekate("init", "--yes");
  expect(stderr).toContain("deepseek has a key, but is not used, since the config does not list it; to add it");
  expect(stdout).toContain("No provider can run a task yet");
  expect(Object.keys(box.config().providers)).toEqual(["glm"]);
});
