import { expect, test } from "bun:test";
import fc from "fast-check";
import { parse, stringify } from "smol-toml";
import { completionHookEntry } from "../../src/claude/completion-hook.ts";
import { HOOK_EVENTS } from "../../src/claude/hook-entries.ts";
import { ownHooks, withHekate, withoutHekate } from "../../src/setup/own-entries.ts";
import { withSetting } from "../../src/setup/toml-edit.ts";

const SEEDED = { seed: 20_26, numRuns: 100 };
const BINARY = "/opt/it's mine/hekate";

const theirHook = fc.record({
  type: fc.constant("command"),
  command: fc.constantFrom("true", "echo hekate hook", "not-hekate hook"),
});
const theirGroup = fc.record({
  matcher: fc.constant("Bash"),
  hooks: fc.array(theirHook, { minLength: 1, maxLength: 2 }),
});
const theirHooks = fc.dictionary(
  fc.constantFrom("Stop", "PreToolUse", "WorktreeCreate"),
  fc.array(theirGroup, { minLength: 1, maxLength: 2 }),
  { minKeys: 1 },
);
const settingsText = fc
  .tuple(
    fc.record({ env: fc.jsonValue({ maxDepth: 2 }), hooks: theirHooks, model: fc.string() }, { requiredKeys: [] }),
    fc.constantFrom("", "  ", "    ", "\t"),
    fc.constantFrom("\n", "\r\n"),
    fc.constantFrom("", "\uFEFF"),
  )
  .map(([value, indent, newline, mark]) => mark + `${JSON.stringify(value, null, indent)}\n`.replaceAll("\n", newline));

test("in any settings, Hekate's entries go in once and come out leaving every other byte", () => {
  fc.assert(
    fc.property(settingsText, (text) => {
      const extras = { statusLine: true, stopJudge: "agent" };
      const installed = withHekate(text, BINARY, extras);
      expect(JSON.parse(installed.trim()).statusLine.command).toEndWith(" statusline");
      expect(ownHooks(installed)).toHaveLength(HOOK_EVENTS.length + 1);
      expect(withHekate(installed, BINARY, extras)).toBe(installed);
      expect(withHekate(installed, "/bin/hekate")).toBe(withHekate(text, "/bin/hekate", extras));
      expect(withoutHekate(installed)).toBe(text);
    }),
    { ...SEEDED, numRuns: 25 },
  );
});

test("entries that are stale, doubled, narrowed or judged too often are put right", () => {
  const byShell = { type: "command", command: "/old/hekate hook" };
  const direct = { type: "command", command: BINARY, args: ["hook"] };
  const text = JSON.stringify({
    hooks: {
      Stop: [{ hooks: [byShell, direct] }],
      PreToolUse: [{ matcher: "Bash", hooks: [direct] }, { hooks: [completionHookEntry("prompt")] }],
      WorktreeCreate: [{ hooks: [direct] }],
    },
  });
  const { hooks } = JSON.parse(withHekate(text, BINARY));
  expect(hooks).toEqual(JSON.parse(withHekate("{}", BINARY)).hooks);
  expect(hooks.PreToolUse[0].hooks[0].timeout).toBeGreaterThanOrEqual(10);
  expect(HOOK_EVENTS.filter((event) => hooks[event][0].hooks[0].async)).toEqual(["PostToolUse"]);
});

test.each([
  [
    "[planner] # why\nmodel = 'm' # which\n\n[redis]\n",
    "[planner] # why\nmodel = 'm' # which\napprove = true\n\n[redis]\n",
  ],
  ["[planner]\n  approve  =  false # for now", "[planner]\n  approve  =  true # for now"],
  ["planner.model = 'm'\n[redis]\n", "planner.model = 'm'\nplanner.approve = true\n[redis]\n"],
  ["planner = { model = 'm' } # inline\n", 'planner = { model = "m", approve = true } # inline\n'],
  ["[planner.price]\ninput = 1", "[planner.price]\ninput = 1\n\n[planner]\napprove = true\n"],
  ['note = """\n[planner]\n"""\n', 'note = """\n[planner]\n"""\n\n[planner]\napprove = true\n'],
])("a setting is added to %j without disturbing it", (before, after) => {
  expect(withSetting(before, { path: ["planner", "approve"], value: true })).toBe(after);
});

test("in any TOML document, a setting changes that value and no other", () => {
  const awkward = fc.string({ unit: fc.constantFrom(..."ab.=#[]{}\"'\\\n ") });
  const leaf = fc.oneof(
    awkward,
    fc.integer(),
    fc.array(awkward),
    fc.array(fc.dictionary(awkward, awkward), { maxLength: 2 }),
  );
  const table = (known) =>
    fc
      .tuple(fc.dictionary(awkward, leaf, { maxKeys: 3 }), fc.record(known, { requiredKeys: [] }))
      .map(([a, b]) => ({ ...a, ...b }));
  fc.assert(
    fc.property(
      table({ providers: table({ glm: table({ model: leaf.filter((value) => !Array.isArray(value)) }) }) }),
      awkward,
      (document, value) => {
        const edited = withSetting(stringify(document), { path: ["providers", "glm", "model"], value });
        const providers = { ...document.providers, glm: { ...document.providers?.glm, model: value } };
        expect(parse(edited)).toEqual({ ...document, providers });
      },
    ),
    SEEDED,
  );
});
