import { expect, test } from "bun:test";
import { appendFileSync } from "node:fs";
import { styleText } from "node:util";
import fc from "fast-check";
import { conversation } from "../../src/cli/view/conversation.ts";
import { liveView, repaint } from "../../src/cli/view/live.ts";
import { reportLines } from "../../src/cli/view/report.ts";
import { statusLines } from "../../src/cli/view/status.ts";
import { countQuota } from "../../src/providers/quota.ts";
import { entriesOf, readLog } from "../../src/reporting/log-reader.ts";
import { buildReport } from "../../src/reporting/report-data.ts";
import { statusDocument } from "../../src/reporting/status.ts";
import { insert } from "../../src/store/rows.ts";
import { logEntry, logPath, readLines } from "../../src/tasks/log.ts";
import { updateTask } from "../../src/tasks/tasks.ts";
import { createState } from "../support/state.ts";

const plain = (width) => ({ width, now: Date.now(), ink: (_style, text) => text });
const coloured = (width) => ({
  ...plain(width),
  ink: (style, text) => text && styleText(style, text, { validateStream: false }),
});
const HOSTILE = `漢字かな👩‍👩‍👧 e\u0301 \x1b]0;title\x07\x1b[2J\ttab\r\n${"長".repeat(90)} ${"w".repeat(300)}`;
const message = (type, ...content) => JSON.stringify({ type, message: { content } });

test("every view fits 60 to 200 columns, whatever its text, and passes on no escape of that text", async () => {
  using state = createState();
  const id = "a-rather-long-name-for-an-epic-3f2a";
  const attempts = [
    ["deepseek", "exhausted"],
    ["a-provider-with-a-long-name", "landed"],
  ];
  const task = (stage) => ({
    state: stage,
    title: HOSTILE,
    reason: HOSTILE,
    summary: HOSTILE,
    beadsId: HOSTILE,
    attempts,
  });
  const tasks = { "a-task-with-a-really-long-key": task("asking"), b: task("working"), c: task("landed") };
  const epic = state.epic(id, tasks, { title: HOSTILE, notes: [HOSTILE], unmet: [HOSTILE], budget: 5 });
  state.epic(`${id}-old`, { a: task("failed") }, { status: "failed", title: HOSTILE });
  countQuota(state.db, state.provider, { prompts: 100 });
  const [status, account] = [state.status(), await buildReport(state.db, epic)];
  const log = [
    ...["attempt", "prompt", "check", "review", "outcome", "note"].map((kind) =>
      JSON.stringify({ type: "hekate", kind, at: "2026-01-01T00:00:00Z", text: HOSTILE }),
    ),
    message(
      "assistant",
      { type: "text", text: HOSTILE },
      { type: "tool_use", name: HOSTILE, input: { command: HOSTILE } },
    ),
    message("user", { type: "tool_result", content: HOSTILE }),
  ].flatMap(entriesOf);

  for (let width = 59; width <= 200; width += width < 100 ? 1 : 10) {
    const draw = (page) => [
      ...statusLines(page, status),
      ...statusLines(page, status, 23),
      ...reportLines(page, account),
      ...log.flatMap(conversation(page, false)),
    ];
    expect(draw(coloured(width)).filter((line) => Bun.stringWidth(line) > width)).toEqual([]);
    expect(draw(plain(width)).filter((line) => /\p{Cc}/u.test(line))).toEqual([]);
  }
});

test("what needs a person comes first, and tasks stand in dependency order with what they are doing", () => {
  using state = createState();
  const tasks = {
    last: { dependsOn: ["busy"], reason: "waiting for busy" },
    busy: { state: "working", dependsOn: ["first"], attempts: [["deepseek", null]], beadsId: "app-7" },
    first: { state: "landed", reason: "landed as 1234abcd", attempts: [["deepseek", "landed"]] },
    asks: { state: "asking", reason: "asks: Which one?", dependsOn: ["last"] },
  };
  state.epic("e", tasks);
  const seat = { id: "w", role: "runner", seat: "e.busy", epicId: "e", taskId: "e.busy", claimedAt: 1 };
  insert(state.db, "workers", { ...seat, provider: "deepseek", tool: "Bash" });
  logEntry(logPath("e", "busy"), "attempt", "deepseek");
  const call = { type: "tool_use", name: "Bash", input: { command: "npm test" } };
  appendFileSync(logPath("e", "busy"), `${message("assistant", call)}\n`);
  countQuota(state.db, state.provider, { prompts: 50 });

  const status = state.status();
  const now = Date.parse(status.epics[0].created_at);
  expect(statusLines({ ...plain(80), now }, status).join("\n")).toBe(`Needs you
  ? e.asks asks: Which one?
    hekate tell e.asks "…"

Title of e  e
██████▒▒▒▒▒▒░░░░░░░░░░░░  active · 1/4 · 0s · $0.04 · hekate/e
  ✓ first         deepseek  1m  $0.02  landed as 1234abcd
  ● busy   app-7  deepseek  1m  $0.02  Bash npm test
  ○ last                               waiting for busy
  ? asks                               asks: Which one?

Providers
  deepseek  1/6 agents  ready  ██████░░░░░░  50 of 100 prompts  resets in 5h`);
});

test("on a short screen the tasks at work stay in sight, and the rest are counted", () => {
  using state = createState();
  const stageOf = (n) => (n < 300 ? "landed" : n === 400 ? "working" : "ready");
  state.epic("e", Object.fromEntries(Array.from({ length: 500 }, (_, n) => [`t${n}`, { state: stageOf(n) }])));
  const lines = statusLines(plain(80), state.status(), 20);
  expect(lines).toHaveLength(20);
  expect(lines.join("\n")).toMatch(/● t400[\s\S]*… and 186 pending, 300 complete[\s\S]*deepseek/);
});

test("status lists the open epics and the ten that ended last, and the work of other machines", () => {
  using state = createState({ redis: { url: "redis://127.0.0.1:9" } });
  for (let n = 0; n < 12; n++) state.epic(`e${n}`, {}, { status: "complete", createdAt: n, endedAt: 100 - n });
  expect(state.status().epics.map(({ id }) => id)).toEqual(Array.from({ length: 10 }, (_, n) => `e${n}`));

  const hear = (key, value) => insert(state.db, "peerValues", { key, home: "h", value, expiresAt: Date.now() + 1e7 });
  const tasks = [{ id: "far.a", title: "A", status: "in_progress", provider: "glm" }];
  hear("epic:far", { id: "far", title: "Far", branch: "b", status: "active", host: "lap\x1b[2Jtop", tasks });
  hear("epic:junk", { id: 7 });
  hear("agent:far.a", { task: "far.a", provider: "glm", host: "laptop", heartbeat_at: "" });
  const text = statusLines(plain(80), statusDocument(state.db, state.config, [])).join("\n");
  expect(text).toContain("Other machines\n  laptop  far  active  0/1  1 agent");
});

test("piped, each change is one plain line, and no change is none", () => {
  using state = createState();
  const written = [];
  const view = liveView({ isTTY: false, write: (line) => written.push(line) });
  const show = () => {
    view.show(state.status());
    return written.splice(0);
  };
  expect(show()).toEqual([expect.stringContaining("hekate run")]);
  state.epic("e", { a: {}, b: {} });
  expect(show()).toEqual(["e.a: pending\n", "e.b: pending\n", "e: active\n"]);
  expect(show()).toEqual([]);
  updateTask(state.db, "e.a", { state: "failed", reason: "two\n\x1b[31mlines" });
  expect(show()).toEqual(["e.a: failed, two lines\n", "task_failed: e.a failed: two lines; next: hekate retry e.a\n"]);
});

/** As much of a terminal as a repaint uses. */
function play(screen, output) {
  let [row, column] = [screen.length - 1, 0];
  for (const [text, amount, code] of output.matchAll(/\p{Cc}\[\??(\d*)([A-Za-z])|[\r\n]|\w+/gu)) {
    if (code === "A") row -= Number(amount);
    else if (code === "K" || code === "J")
      screen.splice(row, code === "J" ? Infinity : 1, screen[row].slice(0, column));
    else if (text === "\n") [screen[row + 1], row, column] = [screen[row + 1] ?? "", row + 1, 0];
    else if (!code && text !== "\r") [screen[row], column] = [text + screen[row].slice(text.length), text.length];
  }
}

test("a repaint turns any frame into any other, and writes no line that is already there", () => {
  const frame = fc.array(fc.constantFrom("", "a", "bb", "cccc"), { maxLength: 6 });
  fc.assert(
    fc.property(frame, frame, (before, after) => {
      const screen = ["above", ...before, ""];
      play(screen, repaint(before, after));
      expect(screen).toEqual(["above", ...after, ""]);
      expect(repaint(after, after)).toBe("");
    }),
    { seed: 1, numRuns: 500 },
  );
  expect(repaint(["a", "same", "b"], ["c", "same", "d"])).not.toContain("same");
});

test("a log is read to its last whole line, within bounds, and without secrets", () => {
  using _state = createState();
  const path = logPath("e", "a");
  expect(readLog("e", "a")).toEqual({ entries: [], truncated: false });
  logEntry(path, "check", `token=abcdefgh12345678 ${"x".repeat(50_000)}`);
  const parts = [{ type: "text", text: "denied" }, { type: "image" }];
  const line = message("user", { type: "tool_result", is_error: true, content: parts });
  appendFileSync(path, `not json\n{"type":"unknown"}\n${line.slice(0, 20)}`);
  const { next } = readLines(path, 0);
  appendFileSync(path, `${line.slice(20)}\n`);
  expect(readLines(path, next).lines).toEqual([line]);

  const [check, result] = readLog("e", "a").entries;
  expect(check.text).toStartWith("token=[redacted]");
  expect(check.text.length).toBeLessThan(8100);
  expect(result).toEqual({ kind: "result", failed: true, text: "denied\n[image]" });

  appendFileSync(path, `${line}\n`.repeat(2500));
  expect(readLog("e", "a")).toMatchObject({ truncated: true, entries: { length: 2000 } });
});
