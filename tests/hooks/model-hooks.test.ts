import { expect, test } from "bun:test";
import { join } from "node:path";
import { completionHookEntry } from "../../src/claude/completion-hook.ts";
import { HOOK_EVENTS } from "../../src/claude/hook-entries.ts";
import { inTurn, refuse, say, startModel, use } from "../support/model.ts";
import { fails, isUnsure, passes, rowsOf } from "../support/reviewers.ts";
import { writeFiles } from "../support/sandbox.ts";
import { answers, createWorld, put } from "../support/world.ts";

/** A session's file, in which the user and Claude take turns. Each turn is its text and its time. */
function transcript(world, ...turns) {
  const lines = turns.map(([content, at = 0], index) => {
    const links = { uuid: `u${index}`, parentUuid: index ? `u${index - 1}` : null };
    return JSON.stringify({
      type: index % 2 ? "assistant" : "user",
      message: { content },
      timestamp: new Date(at),
      ...links,
    });
  });
  writeFiles(world.dir, { "session.jsonl": lines.join("\n") });
  return { transcript_path: join(world.dir, "session.jsonl") };
}

const lessonsOf = (world) =>
  rowsOf(world, "SELECT advice FROM lessons WHERE source = 'summary'").map(({ advice }) => advice);

test("by default no hook spends tokens", async () => {
  await using world = await createWorld();
  const fields = {
    ...transcript(world, ["Do a and b."], ["I did a."]),
    prompt: "Do a.",
    tool_name: "Bash",
    tool_input: { command: "ls" },
  };
  for (const event of HOOK_EVENTS) expect((await world.hook(event, fields)).code).toBe(0);
  await world.quiet();
  expect(world.requests()).toEqual([]);

  await world.hook("Stop", fields, { env: { HEKATE_LLM_STOP_HOOK: "1" } });
  expect(world.requests()).toHaveLength(1);
});

test("with the real Claude Code, the Stop check makes Claude go on once, and its end is summarised", async () => {
  await using world = await createWorld({ real: true, providers: { glm: {} }, config: { hooks: { summaries: true } } });
  await using own = startModel((request) =>
    say(request.text.includes("is not written") ? "Now both." : "I wrote the code."),
  );
  const summary = answers({ lessons: ["Every change needs its docs."] });
  world.reviewer = (request) =>
    (request.text.includes("You are summarising") ? summary : fails("The manual is not written."))(request);
  const { json } = await world.claude(own, "Write the code and the manual.", { env: { HEKATE_LLM_STOP_HOOK: "1" } });
  await world.quiet();

  expect(json.result).toBe("Now both.");
  expect(own.requests).toHaveLength(2);
  const [check, summarising, ...more] = world.requests();
  expect(check.model).toBe("glm-5.3-flash");
  expect(check.text).toContain("<user>\nWrite the code and the manual.\n</user>\n<assistant>\nI wrote the code.");
  expect(summarising.text).toContain("I wrote the code.");
  expect(more).toEqual([]);
  expect(lessonsOf(world)).toEqual(["Every change needs its docs."]);
  expect(world.faults()).toBe("");
});

test.each(["prompt", "agent"])("the real Claude Code runs the native %s hook, and goes on once", async (kind) => {
  await using world = await createWorld();
  const isJudge = ({ text }) => text.includes("Hekate's completion check.") && /"stop_hook_active":/.test(text);
  await using own = startModel((request) => {
    if (!isJudge(request)) return say("I wrote the code.");
    const verdict = request.text.includes('"stop_hook_active":true')
      ? { ok: true, reason: "" }
      : { ok: false, reason: "No manual." };
    return kind === "agent" ? inTurn(use("StructuredOutput", verdict))(request) : say(JSON.stringify(verdict));
  });
  const settings = JSON.stringify({ hooks: { Stop: [{ hooks: [completionHookEntry(kind)] }] } });
  await world.claude(own, "Write the code and the manual.", { hooks: false, args: ["--settings", settings] });

  const turns = own.requests.filter((request) => !isJudge(request));
  expect(turns.map(({ text }) => text.includes("No manual."))).toEqual([false, true]);
  expect(own.requests.find(isJudge).model).toStartWith("claude-haiku");
});

test("the Stop check lets Claude stop unless a model is sure, and is not asked where it must not be", async () => {
  await using world = await createWorld({ providers: { deepseek: {} }, config: { hooks: { completion_check: true } } });
  const session = transcript(world, ["Do a and b. My password=hunter2hunter2"], ["I did a."]);
  const stop = async (fields = {}, env = {}, event = "Stop") => {
    const { code, json } = await world.hook(event, { ...session, ...fields }, { env });
    return [code, json?.decision];
  };

  world.reviewer = fails("b is not done");
  expect(await stop({ stop_hook_active: true })).toEqual([0, undefined]);
  expect(await stop({}, { HEKATE_ROLE: "agent", HEKATE_LLM_STOP_HOOK: "1" })).toEqual([0, undefined]);
  expect(await stop({}, { HEKATE_LLM_STOP_HOOK: "0" })).toEqual([0, undefined]);
  expect(await stop({}, {}, "SubagentStop")).toEqual([0, undefined]);
  expect(await stop({ transcript_path: join(world.dir, "gone") })).toEqual([0, undefined]);
  expect(world.requests()).toEqual([]);
  expect(await stop()).toEqual([0, "block"]);
  expect(world.requests()[0].text).not.toContain("hunter2");

  for (world.reviewer of [passes(), isUnsure("b?"), inTurn(say("Hm.")), () => refuse(500, "down")])
    expect(await stop()).toEqual([0, undefined]);
  expect(world.faults()).toContain("deepseek is unreachable");
});

test("a conversation goes only to a provider that may see its repository", async () => {
  await using world = await createWorld();
  const session = transcript(world, ["Do a."], ["Done."]);
  world.reconfigure({ hooks: { completion_check: true }, repos: { [world.repo]: { providers: ["glm", "claude"] } } });
  await world.hook("Stop", session);
  world.reconfigure({ hooks: { completion_check: true, provider: "claude" } });
  await world.hook("Stop", session);
  expect(world.requests().map(({ provider }) => provider)).toEqual(["glm", "claude"]);
});

test("nothing is summarised twice", async () => {
  await using world = await createWorld({ config: { hooks: { summaries: true } } });
  world.reviewer = (request) => answers({ lessons: request.text.match(/^Use .*/gm) })(request);
  const early = [["Which tool?"], ["Use pnpm."]];
  for (const event of ["PreCompact", "PreCompact", "SessionEnd"]) {
    const later =
      event === "SessionEnd"
        ? [
            ["Which port?", Date.now()],
            ["Use 8080.", Date.now()],
          ]
        : [];
    await world.hook(event, transcript(world, ...early, ...later));
    await world.quiet();
  }
  expect(world.requests().map(({ text }) => text.match(/^Use .*/gm))).toEqual([["Use pnpm."], ["Use 8080."]]);
  expect(lessonsOf(world).toSorted()).toEqual(["Use 8080.", "Use pnpm."]);
});

test("an agent's compaction is summarised by its runner, which has the keys", async () => {
  await using world = await createWorld({ config: { hooks: { summaries: true } } });
  world.reviewer = answers({ lessons: ["The parser is generated."] });
  const compacts = async () => {
    const [{ id }] = rowsOf(world, "SELECT id FROM workers WHERE role = 'runner'");
    const env = { HEKATE_ROLE: "agent", HEKATE_ATTEMPT: id };
    await world.hook("PreCompact", transcript(world, ["Fix it."], ["I see."]), { env });
    return put("a.txt");
  };
  await world.run({ a: { does: inTurn(compacts) } });
  await world.quiet();
  expect(lessonsOf(world)).toEqual(["The parser is generated."]);
  expect(rowsOf(world, "SELECT 1 FROM usage WHERE role = 'summary' AND taskId NOT NULL")).toHaveLength(1);
});
