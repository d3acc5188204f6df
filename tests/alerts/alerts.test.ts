import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { updateAlerts } from "../../src/alerts/dispatch.ts";
import { notifyAll } from "../../src/alerts/notify-command.ts";
import { configFrom } from "../../src/config/config.ts";
import { tellNews } from "../../src/hooks/steps/news.ts";
import { markProviderDown, noteReply } from "../../src/providers/health.ts";
import { countQuota } from "../../src/providers/quota.ts";
import { statusline } from "../../src/reporting/statusline.ts";
import { recordEvent } from "../../src/store/events.ts";
import { DAY } from "../../src/system/clock.ts";
import { awaitPerson, failTask } from "../../src/tasks/outcomes.ts";
import { getTask } from "../../src/tasks/tasks.ts";
import { transitionEpic, transitionTask } from "../../src/tasks/transitions.ts";
import { createState } from "../support/state.ts";
import { withVariables } from "../support/variables.ts";

const kindsIn = (state) => state.status().alerts.map(({ kind }) => kind);
const notices = ({ db }) => db.query("SELECT alert ->> 'kind' FROM notices").values().flat();
const settle = ({ db, config }) => updateAlerts(db, config);
const heard = ({ db }, cwd = "/repo") =>
  tellNews({ payload: { hook_event_name: "Stop", session_id: "s", cwd }, read: () => db })?.notice;

test("a quota under a fifth warns once, clears with its window, and warns again in the next", () => {
  using state = createState();
  const { db, provider } = state;
  countQuota(db, provider, { prompts: 80 });
  settle(state);
  expect(kindsIn(state)).toEqual([]);

  for (let more = 0; more < 3; more++) {
    countQuota(db, provider, { prompts: 1 });
    settle(state);
  }
  expect(state.events("quota_warning").map(({ data }) => data)).toMatchObject([
    { provider: "deepseek", remaining: 19, threshold: 20, unit: "prompts" },
  ]);
  expect(state.status().alerts).toMatchObject([{ kind: "quota_warning", remaining: 17, needs_person: false }]);
  expect([heard(state), heard(state)]).toEqual([expect.stringContaining("19 of 100 prompts left"), undefined]);

  db.run("UPDATE quotaWindows SET resetsAt = 1");
  settle(state);
  expect(kindsIn(state)).toEqual([]);
  expect(state.events("alert_cleared")).toHaveLength(1);
  countQuota(db, provider, { prompts: 90 });
  settle(state);
  expect(state.events("quota_warning")).toHaveLength(2);
});

test("a process that lacks a provider's key does not clear its alert", () => {
  using state = createState();
  countQuota(state.db, state.provider, { prompts: 90 });
  settle(state);
  updateAlerts(state.db, { ...state.config, providers: [], providersListed: false });
  settle(state);
  expect(state.events().map(({ type }) => type)).toEqual(["quota_warning"]);
});

test("an outage is one alert however often it is tried, and throttling is none", () => {
  using state = createState({ alerts: { notify: "true" } });
  const { db, provider } = state;
  const fail = (kind) => {
    markProviderDown(db, provider, { kind, reason: "no answer" });
    settle(state);
    const during = kindsIn(state);
    db.run("UPDATE health SET until = 1");
    settle(state);
    return during;
  };
  expect(fail("throttled")).toEqual([]);
  expect([fail("unreachable"), fail("unreachable")]).toEqual([["provider_out"], ["provider_out"]]);
  expect(notices(state)).toEqual(["provider_out"]);

  noteReply(db, provider.name);
  settle(state);
  fail("unreachable");
  expect(notices(state)).toEqual(["provider_out", "provider_out"]);
});

test("an outage that outlasts its first retry still reaches the session and the status line", () => {
  using state = createState();
  const { db, provider } = state;
  const failUntil = (until) => {
    markProviderDown(db, provider, { kind: "unreachable", reason: "no answer", until });
    settle(state);
  };
  failUntil(Date.now() + DAY);
  db.run("UPDATE health SET until = 1; UPDATE alerts SET until = 1");
  expect(heard(state)).toBeUndefined();
  failUntil(Date.now() + DAY);
  expect(statusline(db, { cwd: "/" })).toBe("Hekate: deepseek out");
  expect(heard(state)).toContain("deepseek is unreachable");
});

test("each thing that needs a person names the command, and comes before the rest", () => {
  using state = createState();
  countQuota(state.db, state.provider, { prompts: 90 });
  state.epic("done", {}, { status: "complete" });
  state.epic("mixed", { a: { state: "failed" }, b: { state: "asking" }, c: { state: "held" } }, { stuck: true });
  const spent = { a: { attempts: [["deepseek", "stopped"]] } };
  state.epic("dear", spent, { status: "paused", reason: "over budget", budget: 0.01 });
  state.epic("planned", {}, { status: "proposed" });
  const keyless = { b: { reason: "waiting for a", dependsOn: ["a"] }, a: { reason: "glm has no key" } };
  state.epic("keyless", keyless, { stuck: true });
  state.epic("resting", {}, { status: "paused", stuck: true });
  state.epic("dropped", { a: { state: "failed" } }, { status: "cancelled" });

  expect(state.status().alerts.map(({ kind, command, needs_person }) => [kind, command, needs_person])).toEqual([
    ["task_failed", "hekate retry mixed.a", true],
    ["task_asking", 'hekate tell mixed.b "…"', true],
    ["task_held", "hekate approve mixed.c", true],
    ["budget_reached", "hekate resume dear --budget USD", true],
    ["epic_waiting", "hekate approve planned", true],
    ["epic_waiting", "hekate retry keyless.a", true],
    ["quota_warning", null, false],
    ["epic_finished", "hekate merge done", false],
  ]);
});

test("a finished epic's alert lasts until it is merged, or for a day", () => {
  using state = createState();
  state.epic("old", {}, { status: "complete", endedAt: Date.now() - DAY - 1 });
  state.epic("new", {}, { status: "complete" });
  expect(state.status().alerts).toMatchObject([{ epic: "new" }]);
  recordEvent(state.db, "epic_merged", { epic: "new" });
  expect(kindsIn(state)).toEqual([]);
});

test("the session hears every question once, and only in the epic's repository", () => {
  using state = createState();
  state.epic("e", { a: { state: "working" }, b: { state: "working" } });
  for (const key of ["a", "b"]) {
    awaitPerson(state.db, `e.${key}`, "asking", `Which ${key}?`);
    settle(state);
  }
  expect(heard(state, "/other")).toBeUndefined();
  expect(heard(state).match(/Which \w/g)).toEqual(["Which b", "Which a"]);
  expect(heard(state)).toBeUndefined();
});

test("a question that the news told before it was raised is not told again", () => {
  using state = createState();
  state.epic("e", { a: { state: "working" } });
  awaitPerson(state.db, "e.a", "asking", "Which?");
  expect(heard(state)).toContain("Which?");
  settle(state);
  expect(heard(state)).toBeUndefined();
});

test("a failed task is told while its epic goes on, but not beside the epic's end or after a retry", () => {
  using state = createState();
  const { db } = state;
  state.epic("e", { a: {}, b: {}, c: {} });
  const fail = (key) => {
    transitionTask(db, `e.${key}`, "start");
    failTask(db, getTask(db, `e.${key}`), "it broke");
    settle(state);
  };
  fail("a");
  expect(heard(state)).toBe("Hekate: e.a failed: it broke. Go on with `hekate retry a`.");
  fail("b");
  transitionTask(db, "e.b", "retry");
  expect(heard(state)).toBeUndefined();
  fail("c");
  transitionEpic(db, "e", "failWork", { reason: "c failed" });
  settle(state);
  expect(heard(state).split("\n")).toEqual([expect.stringContaining("Epic e failed")]);
});

test("notify runs once for each alert, with its text as data and without a provider's key", async () => {
  using _key = withVariables({ NOTIFY_TEST_KEY: "short" });
  const out = '"$HEKATE_HOME/told"';
  const notify = `{ echo "$HEKATE_ALERT|$HEKATE_MESSAGE|$HEKATE_COMMAND|$NOTIFY_TEST_KEY"; cat; } >> ${out}; exit 3`;
  using state = createState({ providers: { glm: { key_env: "NOTIFY_TEST_KEY" } }, alerts: { notify } });
  state.epic("e", { a: { state: "failed", reason: "$(echo ran)" }, b: { state: "failed" } });
  for (let round = 0; round < 2; round++) {
    settle(state);
    await notifyAll(state.db, state.config);
  }

  const lines = readFileSync(join(state.dir, "told"), "utf8").trim().split("\n");
  expect(lines).toHaveLength(4);
  expect(lines[0]).toBe("task_failed|e.a failed: $(echo ran)|hekate retry e.a|");
  expect(JSON.parse(lines[1])).toMatchObject({ kind: "task_failed", task: "e.a", needs_person: true });
  expect(readFileSync(join(state.dir, "logs", "hekate.log"), "utf8")).toContain("failed for task_failed: exit 3");
});

test("the threshold can be set, and a wrong one is refused", () => {
  using state = createState({ alerts: { quota: "50%" } });
  countQuota(state.db, state.provider, { prompts: 51 });
  expect(state.status().alerts).toMatchObject([{ remaining: 49, threshold: 50 }]);
  expect(() => configFrom({ alerts: { quota: 20 } })).toThrow("alerts.quota must be a share");
});

test("the status line shows this repository's epic, counts the others and names what is out", () => {
  using state = createState();
  const line = () => statusline(state.db, { cwd: "/repo/src" });
  expect(line()).toBe("Hekate: idle");
  const tasks = { a: { state: "landed", attempts: [["deepseek", "landed"]] }, b: { state: "asking" } };
  state.epic("here", tasks, { title: "OAuth\n\x1b[31mlogin" });
  state.epic("there", {}, { repo: "/other", gitDir: "/other/.git" });
  countQuota(state.db, state.provider, { prompts: 100 });
  settle(state);
  expect(line()).toBe("Hekate: OAuth login ▰▰▱▱▱ 1/2 · needs you · $0.02 · 1 other epic · deepseek out");
  state.db.run("UPDATE alerts SET until = 1");
  expect(line()).toEndWith("1 other epic");
});
