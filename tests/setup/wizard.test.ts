import { expect, test } from "bun:test";
import { statSync } from "node:fs";
import { join } from "node:path";
import { realClaude, until, writeFiles } from "../support/sandbox.ts";
import { createMachine, GOOD_KEY, read } from "./machine.ts";

const [ENTER, DOWN, CTRL_C] = ["\r", "\x1b[B", "\x03"];

test("the wizard asks for what it cannot find, tests the key, shows the change and writes it", async () => {
  await using box = await createMachine();
  box.configure(`# Mine\n[providers.glm]\nbase_url = "${box.model.url}" # nearby\n`);
  const wizard = box.terminal(["init"]);

  await wizard.answer("Where is the key for glm?", ENTER);
  await wizard.answer("The key for glm", `dummy-wrong-key${ENTER}`);
  await wizard.answer("glm refuses its key", "");
  await wizard.answer("Where is the key for glm?", ENTER);
  await wizard.answer("The key for glm", ` ${GOOD_KEY} ${ENTER}`);
  await wizard.answer("Add a provider?", ENTER);
  await wizard.answer("Which command checks this project?", `make verify${ENTER}`);
  await wizard.answer("wait for your approval", "y");
  await wizard.answer("Any extras?", `${DOWN} ${ENTER}`);
  await wizard.shows("Write this?");
  expect(wizard.screen()).toContain(`These providers will see your code: glm (${new URL(box.model.url).host}).`);
  expect(wizard.screen()).toContain("+ approve = true");
  expect(read(box.settings)).toBeUndefined();
  await wizard.answer("Write this?", ENTER);

  expect(await wizard.exited).toBe(0);
  expect(wizard.raw()).not.toContain(GOOD_KEY);
  const keyFile = join(box.state, "keys", "glm");
  expect(statSync(keyFile).mode & 0o777).toBe(0o600);
  expect(Object.keys(box.files()).filter((path) => box.files()[path].includes(GOOD_KEY))).toEqual([keyFile]);
  expect(box.model.requests.filter(({ headers }) => headers["x-api-key"] === GOOD_KEY)).toHaveLength(1);
  expect(read(join(box.state, "config.toml"))).toStartWith(
    `# Mine\n[providers.glm]\nbase_url = "${box.model.url}" # nearby\n`,
  );
  expect(box.config()).toMatchObject({ planner: { approve: true }, hooks: { summaries: true } });
  expect(read(join(box.repo, ".hekate.toml"))).toBe('check = "make verify"\n');
  expect(JSON.parse(read(box.settings)).statusLine.command).toEndWith("hekate statusline");

  const again = box.terminal(["init"]);
  await again.answer("Add a provider?", ENTER);
  await again.answer("Any extras?", ENTER);
  expect(await again.exited).toBe(0);
  await again.shows("Already set up.");
  expect(again.screen()).not.toMatch(/Where is the key|Which command|approval|Write this/);
});

test("the wizard takes a path to Claude Code and a command that prints the key", async () => {
  await using box = await createMachine({ files: { Makefile: "test:\n\ttrue\n" } });
  writeFiles(box.dir, { vault: `${GOOD_KEY}\nlogin: me\n` });
  box.configure({ providers: { DeepSeek: { base_url: box.model.url } }, agents: { claude: "no-such-claude" } });
  const wizard = box.terminal(["init"], { NO_COLOR: "1" });

  await wizard.answer("Where is Claude Code?", realClaude + ENTER);
  await wizard.answer("Where is the key for deepseek?", DOWN + ENTER);
  await wizard.answer("The command", `cat ${box.dir}/vault${ENTER}`);
  for (const question of ["Add a provider?", "approval", "Any extras?", "Write this?"])
    await wizard.answer(question, ENTER);

  expect(await wizard.exited).toBe(0);
  expect(wizard.screen()).toContain("Check: make test");
  expect(wizard.screen()).toContain("deepseek works");
  expect(wizard.raw()).not.toContain("\x1b[32m");
  expect(box.config()).toEqual({
    providers: { DeepSeek: { base_url: box.model.url, key_command: `cat ${box.dir}/vault` } },
    agents: { claude: realClaude },
    planner: { approve: false },
  });
  expect(Object.keys(JSON.parse(read(box.settings)))).toEqual(["hooks", "statusLine"]);
});

test("Ctrl-C at any question leaves everything as it was, and so does a no", async () => {
  await using box = await createMachine();
  const before = box.files();
  const questions = ["Add a provider?", "Which command checks", "approval", "Any extras?", "Write this?"];

  const walk = async (upTo, keys) => {
    const wizard = box.terminal(["init"]);
    for (const question of questions.slice(0, upTo)) await wizard.answer(question, ENTER);
    await wizard.answer(questions[upTo], keys);
    await wizard.shows("Nothing was changed.");
    return wizard.exited;
  };
  const codes = await Promise.all([...questions.map((_, index) => walk(index, CTRL_C)), walk(4, "n")]);

  expect(codes).toEqual([130, 130, 130, 130, 130, 0]);
  expect(box.files()).toEqual(before);
});

test("Ctrl-C while a key is being tested leaves no file and no process", async () => {
  await using box = await createMachine({ env: { Z_AI_API_KEY: GOOD_KEY } });
  box.configure({ providers: { glm: { base_url: box.model.url } } });
  box.model.script = () => ({ hang: true });
  const before = box.files();
  const wizard = box.terminal(["init"]);

  await until(() => box.model.requests.length > 0);
  await wizard.answer("Testing glm", CTRL_C);

  expect(await wizard.exited).toBe(130);
  expect(box.files()).toEqual(before);
  expect(box.processes()).toEqual([]);
});

test("a provider that is picked from the presets is listed with its key", async () => {
  await using box = await createMachine({ files: {} });
  const wizard = box.terminal(["init", "--dry-run"]);

  await wizard.answer("Add a provider?", ` ${ENTER}`);
  await wizard.answer("Where is the key for deepseek?", ENTER);
  await wizard.answer("The key for deepseek", GOOD_KEY + ENTER);
  for (const question of ["approval", "Any extras?"]) await wizard.answer(question, ENTER);

  await wizard.shows("Nothing was changed.");
  expect(wizard.screen()).toContain("will see your code: deepseek (api.deepseek.com).");
  expect(wizard.screen()).toContain("+ [providers.deepseek]");
  expect(wizard.screen()).toContain("the key for deepseek, readable only by you");
});
