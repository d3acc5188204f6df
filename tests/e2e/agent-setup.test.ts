// What an agent on the real Claude Code may write, and what it is given and told.
import { expect, test } from "bun:test";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { bash, inTurn, say, use } from "../support/model.ts";
import { writeFiles } from "../support/sandbox.ts";
import { answers, createWorld, gate, isPlanning, writes } from "../support/world.ts";

const write = (file_path, content = "# made up\n") => use("Write", { file_path, content });

test("an agent writes its worktree's settings files, while the guard and the user's deny rules hold", async () => {
  const files = { ".claude/settings.json": JSON.stringify({ permissions: { ask: ["Edit(asked.txt)"] } }) };
  await using world = await createWorld({ real: true, files });
  writeFiles(world.home, { ".claude/settings.json": JSON.stringify({ permissions: { deny: ["Edit(.idea/**)"] } }) });
  const settings = [
    ".claude/commands/a.md",
    ".husky/pre-commit",
    ".npmrc",
    ".pre-commit-config.yaml",
    ".vscode/a.json",
  ];
  const does = inTurn(
    ...settings.map((path) => write(path)),
    bash("mkdir -p .cargo && echo '[build]' > .cargo/config.toml 2>/dev/null"),
    write(".idea/denied.xml"),
    write("asked.txt"),
    write(".vscode/.env"),
    write(join(world.home, ".npmrc")),
    use("Agent", {
      description: "Help",
      prompt: "Say hello.",
      subagent_type: "general-purpose",
      model: "fable",
      run_in_background: false,
    }),
    say("Wrote the settings."),
  );
  world.reviewer = inTurn(say("Hello."));
  const epic = await world.run({ a: { does } });

  const added = await world.git("diff", "--name-only", epic.base, epic.branch);
  expect(added.split("\n")).toEqual([".cargo/config.toml", ...settings]);
  expect(existsSync(join(world.home, ".npmrc"))).toBe(false);

  const { text, model } = world.requests("a")[0];
  expect(text).toContain(`You are the model ${model}.`);
  expect(text).not.toMatch(/iteration of Claude|powered by the model named/);
  expect(new Set(world.requests().map((request) => request.model))).toEqual(new Set([model]));
});

test("agents and checks have a PORT of their own, and only a new task's agent is told to do it", async () => {
  const check = 'test "$PORT" = "$HEKATE_PORT"';
  await using world = await createWorld({ real: true, check, config: { review: { enabled: true, prefetch: false } } });
  const gates = { one: gate(), two: gate() };
  const notesPort = (key) => gates[key].before(inTurn(bash(`echo $PORT > ${key}.txt`), say("Noted the port.")));
  const docs = { depends_on: ["one"] };
  const epic = await world.begin({ one: { does: notesPort("one") }, two: { does: notesPort("two") }, docs });
  await Promise.all([gates.one.reached, gates.two.reached]);

  const plan = world.plan({ docs, host: { does: writes("host.txt") } });
  world.planner = answers({ ...plan, brief: "Indent with tabs." });
  expect((await world.hekate("revise", epic.id, "also add withHost, and use tabs")).code).toBe(0);
  gates.one.open();
  gates.two.open();
  const done = await world.wait(epic);

  expect(done.status).toBe("complete");
  const ports = await Promise.all(["one.txt", "two.txt"].map((path) => world.fileOn(done.branch, path)));
  expect(new Set(ports.map(Number).filter((port) => port > 1024)).size).toBe(2);
  expect(world.requests().find(isPlanning).text).toContain(`Each task must pass \`${check}\``);
  const told = (words) =>
    ["one", "two", "docs", "host"].filter((key) => world.requests(key).at(-1).text.includes(words));
  expect(told("withHost")).toEqual(["host"]);
  expect(told("Indent with tabs.")).toEqual(expect.arrayContaining(["docs", "host"]));
  const finalReview = world.requests().find(({ text }) => text.includes("You are reviewing a finished epic"));
  expect(finalReview.text).toMatch(/Indent with tabs[\s\S]*also add withHost/);
});
