import { expect, test } from "bun:test";
import { join } from "node:path";
import { binary } from "../../scripts/compile.ts";
import { completionHookEntry } from "../../src/claude/completion-hook.ts";
import { checkHooks, checkOverrides } from "../../src/setup/doctor/settings.ts";
import { withHekate } from "../../src/setup/own-entries.ts";
import { openDatabase } from "../../src/store/database.ts";
import { inTurn, say, startModel } from "../support/model.ts";
import { testWith } from "../support/programs.ts";
import { startRedis } from "../support/redis.ts";
import { createSandbox, writeFiles } from "../support/sandbox.ts";
import { createMachine, GOOD_KEY } from "./machine.ts";

const NO_REDIS = { HEKATE_REDIS_URL: "" };
const statuses = ({ json }) => Object.fromEntries(json.checks.map(({ part, status }) => [part, status]));
const findingOn = ({ json }, part) => json.checks.find((finding) => finding.part === part);

test("on a sound machine each part is tried, those not in use are notes, and nothing is written", async () => {
  const recipe =
    'setup = "touch ready"\ncheck = "test -f ready -a -f .env.local -a -z \\"$Z_AI_API_KEY\\""\ncopy = [".env.local"]\n';
  await using box = await createMachine({
    files: { ".hekate.toml": recipe, ".gitignore": ".env.local\n" },
    env: { Z_AI_API_KEY: GOOD_KEY },
  });
  await using planner = startModel(inTurn(say('{"ok":true}')));
  writeFiles(box.repo, { ".env.local": "" });
  writeFiles(box.home, { ".claude/settings.json": withHekate("{}", binary) });
  box.configure({
    providers: { glm: { base_url: box.model.url } },
    planner: { base_url: planner.url, model: "small" },
  });
  openDatabase({ path: join(box.state, "hekate.db") }).close();
  const before = box.files();

  const result = await box.hekate("doctor", "--json", { env: NO_REDIS });

  expect(statuses(result)).toEqual({
    ...{ config: "ok", git: "ok", "claude code": "ok", hooks: "ok", overrides: "ok", database: "ok" },
    ...{
      "provider glm": "ok",
      planner: "ok",
      plugin: "note",
      check: "ok",
      login: "note",
      redis: "note",
      beads: "note",
    },
  });
  expect(result.code).toBe(0);
  expect([box.model.requests.length, planner.requests.length]).toEqual([1, 1]);
  expect(box.files()).toEqual(before);
});

test("each broken part is named with its remedy, and the exit code is 1", async () => {
  await using box = await createMachine({
    files: { ".hekate.toml": 'check = "echo 3 tests failed; exit 4"\n' },
    env: { Z_AI_API_KEY: "dummy-wrong-key" },
  });
  const local = { base_url: box.model.url };
  box.configure({ providers: { glm: local, deepseek: local, claude: local } });
  writeFiles(box.state, { "hekate.db": "not a database, but long enough to be taken for one".repeat(20) });
  const before = box.files();

  const result = await box.hekate("doctor", "--json");

  expect(result.code).toBe(1);
  const broken = result.json.checks.filter(({ status }) => status === "broken");
  const said = Object.fromEntries(broken.map(({ part, detail, remedy }) => [part, `${detail} → ${remedy}`]));
  expect(said).toEqual({
    login: expect.stringContaining("claude auth login"),
    hooks: "they are not installed → run hekate init",
    database: expect.stringMatching(/cannot be read.*move it away/),
    redis: expect.stringContaining("HEKATE_REDIS_URL"),
    "provider glm": expect.stringMatching(/refuses its key.*set Z_AI_API_KEY/),
    "provider deepseek": expect.stringContaining("DEEPSEEK_API_KEY is not set"),
    check: expect.stringMatching(/3 tests failed\n\[exit 4\]/),
  });
  expect(box.files()).toEqual(before);
});

testWith("redis-server")("--quick sends no request, and a broken config does not hide the other parts", async () => {
  await using redis = await startRedis();
  await using box = await createMachine({ env: { Z_AI_API_KEY: GOOD_KEY, HEKATE_REDIS_URL: redis.url } });
  writeFiles(box.dir, { "old-claude": "#!/bin/sh\necho '1.0.3 (Claude Code)'\n" });
  box.configure({ providers: { glm: { base_url: box.model.url } }, agents: { claude: join(box.dir, "old-claude") } });
  const quick = await box.hekate("doctor", "--quick", "--json");
  expect(statuses(quick)).toMatchObject({ "provider glm": "note", redis: "ok", "claude code": "broken" });
  expect(findingOn(quick, "claude code").remedy).toBe("run claude update");

  box.configure("[agents]\nmaxx = 3\n");
  const { code, stdout } = await box.hekate("doctor");
  expect(code).toBe(1);
  expect(stdout).toMatch(/^broken +config .*config\.toml:2: unknown key agents\.maxx\n +→ did you mean max\?\nok +git/);
  expect(box.model.requests).toEqual([]);
});

test("it names a key that is not used, finds Beads from a linked worktree, and guesses nothing of a broken config", async () => {
  await using box = await createMachine({ env: { ...NO_REDIS, Z_AI_API_KEY: GOOD_KEY, DEEPSEEK_API_KEY: GOOD_KEY } });
  box.configure({ providers: { glm: { base_url: box.model.url } } });
  writeFiles(box.bin, { bd: "#!/bin/sh\necho bd version 1.3.0\n" });
  writeFiles(box.repo, { ".beads/config.yaml": "" });
  await box.git("worktree", "add", "--detach", join(box.dir, "linked"));
  const linked = await box.hekate("doctor", "--quick", "--json", { cwd: join(box.dir, "linked") });
  expect(findingOn(linked, "providers")).toMatchObject({ status: "note", detail: expect.stringMatching(/^deepseek/) });
  expect(findingOn(linked, "beads").status).toBe("ok");

  box.configure("[agents]\nmaxx = 3\n");
  const unread = await box.hekate("doctor", "--quick", "--json");
  expect(findingOn(unread, "login").detail).toBe("Claude Code is not logged in");
  expect(findingOn(unread, "redis").detail).toContain("not tested");
});

test("hooks that are missing, switched off, dead or judged too often are broken", async () => {
  await using box = await createSandbox();
  writeFiles(box.dir, { "mute/hekate": "#!/bin/sh\n", "sound/hekate": "#!/bin/sh\necho refused >&2; exit 2\n" });
  const installed = (folder) => JSON.parse(withHekate("{}", join(box.dir, folder, "hekate")));
  const sound = installed("sound");
  const on = (event, groups) => ({ hooks: { ...sound.hooks, [event]: groups } });
  const [guard] = sound.hooks.PreToolUse[0].hooks;
  const faults = async (user, local = {}, managed = {}) => {
    const texts = Object.entries({ user, local, managed }).map(([name, value]) => [
      name,
      typeof value === "string" ? value : JSON.stringify(value),
    ]);
    writeFiles(box.dir, Object.fromEntries(texts));
    const files = { own: [join(box.dir, "user"), join(box.dir, "local")], managed: [join(box.dir, "managed")] };
    const findings = [...(await checkHooks(files, { folder: box.dir })), ...checkOverrides(files, {})];
    return findings
      .filter(({ status }) => status === "broken")
      .map(({ detail }) => detail)
      .join("\n");
  };

  expect(await faults(sound)).toBe("");
  expect(await faults({ ...sound, disableAllHooks: true }, { disableAllHooks: false })).toBe("");
  expect(await faults({ ...sound, env: { ANTHROPIC_BASE_URL: "http://127.0.0.1:9" } })).toBe("");
  expect(await faults(sound, { disableAllHooks: true })).toContain("local sets disableAllHooks");
  expect(await faults(sound, {}, { allowManagedHooksOnly: true })).toContain("allowManagedHooksOnly");
  expect(await faults(sound, "{\n// note\n}")).toContain("local:2: this is not JSON");
  expect(await faults(on("Stop", []))).toBe("there is none for Stop");
  expect(await faults(on("PreToolUse", [{ matcher: "Bash", hooks: [guard] }]))).toBe("there is none for PreToolUse");
  expect(await faults(on("PreToolUse", [{ hooks: [{ ...guard, timeout: 2 }] }]))).toContain("only 2s");
  expect(await faults(on("PreToolUse", [{ hooks: [guard, completionHookEntry("prompt")] }]))).toContain(
    "on PreToolUse is refused",
  );
  expect(await faults(installed("gone"))).toContain("no longer exists");
  expect(await faults(installed("mute"))).toContain("does not answer");
  expect(await faults(sound, installed("mute"))).toContain("each event runs both");
});
