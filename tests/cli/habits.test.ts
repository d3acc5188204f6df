import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { version } from "../../package.json";
import { COMMANDS } from "../../src/cli/commands.ts";
import { helpFor } from "../../src/cli/help.ts";
import { configSchema } from "../../src/config/schema.ts";
import { testWith } from "../support/programs.ts";
import { createSandbox, until, writeFiles } from "../support/sandbox.ts";

test("each command's help has examples, and they use only its own flags", async () => {
  for (const [name, load] of COMMANDS) {
    const command = await load();
    const [usage, examples] = helpFor(name, command).split("Examples:");
    expect(examples).toContain(`hekate ${name}`);
    const typed = examples.replace(/"[^"\n]*"/g, "").match(new RegExp(`hekate ${name}[^|>#\n]*`, "g")) ?? [];
    for (const flag of typed.join(" ").match(/ --[\w-]+/g) ?? []) expect(usage).toContain(flag);
  }
});

test("it gives its version and help, and suggests what was meant", async () => {
  await using box = await createSandbox();
  expect((await box.hekate("--version")).stdout).toBe(`${version}\n`);
  expect((await box.hekate("help", "init")).stdout).toContain("--yes, -y");
  const slips = {
    doctr: "doctor",
    "--verison": "--version",
    "init --dryrun": "--dry-run",
    "init --scope projcet": "project",
    "schema plna": "plan",
  };
  for (const [typed, meant] of Object.entries(slips)) {
    expect(await box.hekate(...typed.split(" "))).toMatchObject({
      code: 2,
      stdout: "",
      stderr: expect.stringContaining(`did you mean ${meant}?`),
    });
  }
});

test("a stack trace comes only with HEKATE_DEBUG=1", async () => {
  await using box = await createSandbox();
  const env = { TMPDIR: join(box.dir, "missing") };
  expect(await box.hekate("uninstall", { env })).toMatchObject({
    code: 1,
    stderr: expect.not.stringMatching(/^\s+at /m),
  });
  expect((await box.hekate("uninstall", { env: { ...env, HEKATE_DEBUG: "1" } })).stderr).toMatch(/^\s+at /m);
});

test("it exits quietly when its reader has gone", async () => {
  await using box = await createSandbox();
  // The writer starts only once the reader has closed its end.
  const pipeline = 'mkfifo closed; { cat closed; hekate schema; echo "exit $?" >&2; } | { exec <&-; : >closed; }';
  expect((await box.exec(["sh", "-c", pipeline], { cwd: box.dir })).stderr).toBe("exit 0\n");
});

test("a hook payload past 64 MB is ignored and logged, and the hook exits 0", async () => {
  await using box = await createSandbox();
  const result = await box.hook("PreToolUse", {
    tool_name: "Write",
    tool_input: { content: "x".repeat(64 * 1024 * 1024) },
  });
  expect(result).toMatchObject({ code: 0, stdout: "" });
  expect(readFileSync(join(box.state, "logs", "hekate.log"), "utf8")).toContain("larger than 64 MB");
});

test("the JSON Schemas follow the schemas that read the files", async () => {
  await using box = await createSandbox();
  const [config, repo, plan] = await Promise.all(
    ["config", "repo", "plan"].map(async (name) => (await box.hekate("schema", name)).json),
  );
  expect(Object.keys(config.properties)).toEqual(Object.keys(configSchema.entries));
  expect(config.properties.agents.properties.max).toEqual({ type: "integer", minimum: 1, default: 12 });
  expect(config.properties.hooks.properties.summaries.default).toBe(false);
  expect(repo.properties.copy).toMatchObject({ type: "array", items: { type: "string" } });
  expect(plan.properties.tasks).toMatchObject({
    maxItems: 5000,
    items: {
      required: ["description", "complexity"],
      additionalProperties: false,
      properties: { complexity: { maximum: 10 } },
    },
  });
});

const COMPLETIONS = {
  "hekate unin": "uninstall",
  "hekate init --sco": "--scope",
  "hekate init --scope pr": "project",
  "hekate run text --det": "--detach",
  "hekate schema pl": "plan",
};

testWith("bash")("bash completes commands, flags and values", async () => {
  await using box = await createSandbox();
  for (const [line, word] of Object.entries(COMPLETIONS)) {
    const script = `eval "$(hekate completions bash)"; COMP_WORDS=(${line}); COMP_CWORD=${line.split(" ").length - 1}; _hekate; echo "\${COMPREPLY[@]}"`;
    expect((await box.exec(["bash", "-c", script])).stdout).toBe(`${word}\n`);
  }
});

testWith("fish")("fish completes commands, flags and values", async () => {
  await using box = await createSandbox();
  const script = [
    "hekate completions fish | source",
    ...Object.keys(COMPLETIONS).map((line) => `complete -C '${line}' | cut -f1`),
  ];
  const { stdout } = await box.exec([Bun.which("fish"), "--no-config", "-c", script.join("\n")]);
  expect(stdout.trim().split("\n")).toEqual(Object.values(COMPLETIONS));
});

testWith("zsh")("zsh completes commands, flags and values", async () => {
  await using box = await createSandbox();
  writeFiles(box.home, {
    ".zshrc":
      'autoload -Uz compinit; compinit -u; eval "$(hekate completions zsh)"\nhekate() { echo "got:$@[-1]" }\nPS1=ready:\n',
  });
  let screen = "";
  const terminal = {
    data(_terminal, bytes) {
      screen += Buffer.from(bytes).toString();
    },
  };
  const zsh = Bun.spawn([Bun.which("zsh"), "-d", "-i"], {
    cwd: box.repo,
    env: { ...box.env, TERM: "xterm" },
    terminal,
  });
  for (const [line, word] of Object.entries(COMPLETIONS)) {
    await until(() => screen.includes("ready:"));
    screen = "";
    zsh.terminal.write(`${line}\t\r`);
    expect(await until(() => /got:(\S+)\s[\s\S]*ready:/.exec(screen)?.[1])).toBe(word);
  }
});
