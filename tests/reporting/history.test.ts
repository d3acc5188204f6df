import { expect, test } from "bun:test";
import { utimesSync } from "node:fs";
import { paths } from "../../src/config/paths.ts";
import { countQuota } from "../../src/providers/quota.ts";
import { findPrunable, prune } from "../../src/recovery/prune.ts";
import { metricsText } from "../../src/reporting/metrics.ts";
import { statsOf } from "../../src/reporting/stats.ts";
import { recordEvent } from "../../src/store/events.ts";
import { DAY } from "../../src/system/clock.ts";
import { namesIn } from "../../src/system/files.ts";
import { logEntry, logPath } from "../../src/tasks/log.ts";
import { testWith } from "../support/programs.ts";
import { createState } from "../support/state.ts";

function recordSome({ db, epic, provider }) {
  epic("e", { a: { state: "landed", attempts: [["deepseek", "landed"]] } }, { status: "complete" });
  const ended = { provider: "deepseek", complexity: 3, outcome: "landed" };
  for (const duration_ms of [400, 20_000, 9_000_000]) recordEvent(db, "attempt_ended", { ...ended, duration_ms });
  for (const prefetch_hit of [true, false]) recordEvent(db, "task_verified", { prefetch_hit });
  recordEvent(db, "guard_denied", { rule: 'odd "rule"\n\\' });
  recordEvent(db, "lesson_given");
  countQuota(db, provider, { prompts: 12 });
}

test("metrics count what happened, and stay as they are when every event is pruned", async () => {
  using state = createState({ events: { max_mb: 0 } });
  recordSome(state);
  const before = await metricsText(state.db, state.config);
  expect(before.split("\n")).toContainValues([
    'hekate_agent_tasks_total{provider="deepseek",complexity="3",outcome="landed"} 3',
    'hekate_provider_quota_remaining{provider="deepseek"} 88',
    'hekate_active_agents{provider="deepseek"} 0',
    'hekate_tokens_total{provider="deepseek",kind="output"} 700',
    'hekate_cost_usd_total{provider="deepseek"} 0.02',
    'hekate_attempt_duration_seconds_bucket{provider="deepseek",le="10"} 1',
    'hekate_attempt_duration_seconds_bucket{provider="deepseek",le="3600"} 2',
    'hekate_attempt_duration_seconds_bucket{provider="deepseek",le="+Inf"} 3',
    'hekate_attempt_duration_seconds_sum{provider="deepseek"} 9020.4',
    "hekate_lesson_hits_total 1",
    "hekate_prefetch_hits_total 1",
    'hekate_guard_denials_total{rule="odd \\"rule\\"\\n\\\\"} 1',
  ]);
  prune(state.db, state.config);
  expect(state.events()).toEqual([]);
  expect(await metricsText(state.db, state.config)).toBe(before);
});

testWith("promtool")("promtool accepts the metrics, with history and without", async () => {
  using state = createState();
  for (const prepare of [() => {}, recordSome]) {
    prepare(state);
    const stdin = Buffer.from(await metricsText(state.db, state.config));
    const { exitCode, stderr } = Bun.spawnSync([Bun.which("promtool"), "check", "metrics"], { stdin, env: {} });
    expect([exitCode, String(stderr)]).toEqual([0, ""]);
  }
});

test("with no history no figure is made up", () => {
  using state = createState();
  expect(Object.values(statsOf(state.db)).map(({ value, met }) => [value, met])).toEqual(Array(6).fill([null, null]));
});

test("the six figures follow from the history", () => {
  using state = createState();
  const { db } = state;
  const task = (taskState, ...attempts) => ({ state: taskState, attempts });
  state.epic("e", {
    clean: task("landed", ["deepseek", "landed", 2000]),
    moved: task("landed", ["deepseek", "exhausted", 2000], ["glm", "landed", 4000]),
    repaired: task("landed", ["deepseek", "check_failed", 8000], ["glm", "landed", 8000]),
    lost: task("failed", ["deepseek", "empty", 9000]),
    skipped: task("skipped"),
  });
  for (const duration_ms of [10_000, 20_000, 90_000]) recordEvent(db, "epic_planned", { duration_ms });
  recordEvent(db, "task_verified", { saved_ms: 7000, waited_ms: 1000 });
  recordEvent(db, "task_verified", { saved_ms: 0, waited_ms: 2000 });
  for (let given = 0; given < 9; given++) recordEvent(db, "lesson_given");
  db.run("UPDATE events SET at = ? WHERE kind = 'lesson_given'", [Date.now()]);
  db.run("UPDATE events SET at = at - ? WHERE id = (SELECT max(id) FROM events)", [10 * DAY]);

  expect(statsOf(db)).toMatchObject({
    planning_time: { value: 20, met: true, samples: 3 },
    spawn_time: { value: 6, met: false, samples: 6 },
    first_attempt_success: {
      value: 50,
      providers: [
        { provider: "deepseek", value: 33.33, met: false },
        { provider: "glm", value: 100, met: true, samples: 1 },
      ],
    },
    task_failure_rate: { value: 25, met: false },
    lessons_used: { value: 4.5, met: false, samples: 2 },
    verification_wait_saved: { value: 70, met: true },
  });
  expect(statsOf(db, Date.now() - DAY).lessons_used).toMatchObject({ value: 8, met: true });
});

test("old events go unless their epic is open, and over the size tool calls go first", () => {
  using state = createState({ events: { keep: "10d", max_mb: 0.01 } });
  const { db, config } = state;
  state.epic("open");
  recordEvent(db, "old_but_open", { epic: "open" });
  recordEvent(db, "old");
  db.run("UPDATE events SET at = at - ?", [11 * DAY]);
  recordEvent(db, "recent");
  for (const n of [1, 2, 3]) recordEvent(db, "tool_use", { n, input: "x".repeat(4000) });

  expect(findPrunable(db, config)).toEqual([{ action: "prune_events", text: "remove 2 old events" }]);
  expect(state.events()).toHaveLength(6);
  prune(db, config);
  expect(state.events().map(({ type, data }) => data.n ?? type)).toEqual(["old_but_open", "recent", 2, 3]);
});

test("logs go by age and by size, oldest first, and an open epic's never", () => {
  using state = createState({ logs: { keep: "10d", max_mb: 1 } });
  state.epic("open");
  const ages = { fresh: 0, second: 1, crowded: 2, open: 50 };
  const write = (epic, days, bytes) => {
    logEntry(logPath(epic, "a"), "note", "x".repeat(bytes));
    const time = new Date(Date.now() - days * DAY);
    utimesSync(logPath(epic, "a"), time, time);
  };
  write("ancient", 11, 1);
  expect(findPrunable(state.db, state.config)).toMatchObject([{ text: "remove the old logs of ancient" }]);
  for (const [epic, days] of Object.entries(ages)) write(epic, days, 400_000);
  prune(state.db, state.config);
  expect(namesIn(paths.logs()).sort()).toEqual(["fresh", "open", "second"]);
});
