import { expect, test } from "bun:test";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { configFrom } from "../../src/config/config.ts";
import { briefFrom, requestContextOf, showConversation } from "../../src/planning/context.ts";
import { filesIn, issuesIn } from "../../src/planning/mentions.ts";
import { createSandbox, writeFiles } from "../support/sandbox.ts";

const entry = (uuid, parentUuid, type, content, more = {}) => ({
  uuid,
  parentUuid,
  type,
  message: { content },
  ...more,
});

async function requestContextIn(box, { request = "", entries = [], repos = {} }) {
  writeFiles(box.dir, { "session.jsonl": `${entries.map((each) => JSON.stringify(each)).join("\n")}\n{"cut off` });
  const place = { repo: box.repo, gitDir: join(box.repo, ".git"), base: "HEAD", searchPath: box.bin };
  const input = {
    ...place,
    request,
    providers: ["glm"],
    transcript: join(box.dir, "session.jsonl"),
    createdAt: 1000,
  };
  return requestContextOf(configFrom({ providers: { glm: {} }, repos }), input);
}

test("mentions are told from addresses, code and colours", () => {
  const text =
    'See @a.md, (@b/c.ts#L3) and @"d e.md". Mail x@y.com, `@Input` #12, #0a0, a#3, (#7) #1234567\n```\n@z #9\n```';
  expect(filesIn(text).map(({ path, lines }) => [path, lines])).toEqual([
    ["a.md", undefined],
    ["b/c.ts", [3, 3]],
    ["d e.md", undefined],
  ]);
  expect(issuesIn(text)).toEqual(["12", "7"]);
});

test("an attached file is read in the encoding that its byte-order mark names", async () => {
  await using box = await createSandbox();
  writeFiles(box.repo, { "notes.md": Buffer.from("\uFEFFCafé", "utf16le") });
  const { attachments } = await requestContextIn(box, { request: "@notes.md" });
  expect(attachments.map(({ text }) => text)).toEqual(["Café"]);
});

test("the conversation is what was said and still stands when the epic was created", async () => {
  await using box = await createSandbox();
  const plan = { type: "tool_use", id: "p", name: "ExitPlanMode", input: { plan: "The plan." } };
  const result = (tool_use_id, content) => ({ type: "tool_result", tool_use_id, content });
  const entries = [
    entry("0", null, "user", "Before the compaction."),
    { uuid: "1", parentUuid: null, type: "system" },
    entry("2", "1", "user", "The summary.<system-reminder>Not said.</system-reminder>"),
    entry("3", "2", "user", "Rewound."),
    entry("4", "2", "assistant", [{ type: "thinking" }, plan, { type: "tool_use", id: "q", name: "AskUserQuestion" }]),
    entry("5", null, "user", "A subagent's.", { isSidechain: true }),
    entry("6", "4", "user", [result("other", "A tool's output."), result("q", "Postgres.")]),
    entry("7", "a line that was not understood", "user", "A skill's text.", { isMeta: true }),
    entry("8", "7", "user", "About a closed project.", { cwd: join(box.dir, "closed") }),
    entry("9", "8", "user", "Afterwards.", { timestamp: new Date(2000).toISOString() }),
  ];
  const requestContext = await requestContextIn(box, {
    entries,
    repos: { [join(box.dir, "closed")]: { providers: [] } },
  });

  const said = "User: The summary.\n\nAssistant: The plan.\n\nUser: Postgres.";
  expect(showConversation(requestContext.turns)).toBe(said);
  expect([undefined, "None.", "- Postgres"].map((brief) => briefFrom(requestContext, brief))).toEqual([
    said,
    "",
    "- Postgres",
  ]);
});

test("a long conversation keeps its end, within the budget", () => {
  const turns = Array.from({ length: 100 }, (_, n) => ({ speaker: "user", text: `${n} `.repeat(2000) }));
  const shown = showConversation(turns);
  expect(shown.length).toBeLessThan(61_000);
  expect(shown).toMatch(/^\[earlier turns are left out\][\s\S]*99 $/);
});

test("a file that may not or cannot be sent is named, with the reason", async () => {
  await using box = await createSandbox();
  writeFiles(box.dir, {
    "closed/a.md": "x",
    "repo/.env": "x",
    "repo/logo.png": "\0",
    "repo/long.md": "x".repeat(30_000),
  });
  symlinkSync(".env", join(box.repo, "link.txt"));
  const { attachments, remarks } = await requestContextIn(box, {
    request: "@link.txt @logo.png @../closed/a.md @long.md @types/node #5",
    repos: { [join(box.dir, "closed")]: { providers: ["claude"] } },
  });

  expect(attachments.map(({ text }) => text.length)).toEqual([20_000]);
  expect(remarks).toEqual([
    "@link.txt was left out: the guard keeps it from models.",
    "@logo.png was left out: it is not text.",
    "@../closed/a.md was left out: [repos] keeps it from this epic's providers.",
    "@long.md was cut to its first 20000 characters.",
    "#5 was left out: gh is not installed.",
  ]);
});
