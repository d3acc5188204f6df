import { expect, test } from "bun:test";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { endpointOf, sendBacklog } from "../../src/alerts/event-webhook.ts";
import { toolInputForEvent } from "../../src/hooks/tool-input.ts";
import { recordEvent } from "../../src/store/events.ts";
import { BACKLOG, claimBacklog, openOutbox } from "../../src/store/outbox.ts";
import { pidsWithVariable } from "../../src/system/platform.ts";
import { createSandbox, until, writeFiles } from "../support/sandbox.ts";
import { createState, startCollector } from "../support/state.ts";

const TOKEN = `ghp_${"a1".repeat(18)}`;
const never = () => new Promise(() => {});
const record = ({ db }, ...kinds) => db.transaction(() => kinds.map((kind) => recordEvent(db, kind)))();
const typesAt = (server) => server.events().map(({ type }) => type);

test("a session's events are posted in order, redacted, and `events` prints the same", async () => {
  using server = startCollector();
  await using box = await createSandbox({ env: { OBSERVABILITY_SERVER_URL: server.url } });
  writeFiles(box.state, { "keys/glm": "a-key-from-a-file\n" });
  await box.hook("SessionStart", { source: "resume" });
  await box.hook("PreToolUse", { tool_name: "Bash", tool_input: { command: `echo ${TOKEN} a-key-from-a-file` } });
  await box.hook("SessionEnd", { reason: "logout", transcript_path: "/t.jsonl" });
  await until(() => server.requests.length === 3 && pidsWithVariable("SANDBOX_ID", box.dir).length === 0);

  expect(server.requests.map(({ path }) => path)).toEqual(["/events", "/events", "/events"]);
  expect(server.events()).toMatchObject([
    { schema: 1, type: "session_start", session_id: "session-1", data: { source: "resume" } },
    { type: "tool_use", data: { tool: "Bash", input: { command: "echo [redacted] [redacted]" } } },
    { type: "session_end", data: { reason: "logout", transcript_path: "/t.jsonl" } },
  ]);
  const lines = (await box.hekate("events")).stdout.trim().split("\n");
  expect(lines.map((line) => JSON.parse(line))).toEqual(server.events());
  expect((await box.hekate("events", "--json")).json).toEqual(server.events());
});

test("with no URL a hook makes no state, and never records a tool call", async () => {
  await using box = await createSandbox();
  await box.hook("SessionStart", { source: "startup" });
  expect((await box.hekate("statusline")).stdout).toBe("Hekate: idle\n");
  expect(existsSync(join(box.state, "hekate.db"))).toBe(false);

  expect((await box.hekate("events", "--json")).json).toEqual([]);
  await box.hook("PreToolUse", { tool_name: "Read", tool_input: { file_path: "README.md" } });
  await box.hook("SessionEnd", { reason: "other" });
  expect((await box.hekate("events", "--json")).json).toMatchObject([{ type: "session_end" }]);
});

test("hooks return while a server hangs, and what came before the URL was set is not sent", async () => {
  const release = Promise.withResolvers();
  using server = startCollector(() => release.promise);
  await using box = await createSandbox();
  await box.hekate("events");
  await box.hook("SessionEnd", { reason: "private" });

  box.configure({ events: { url: `${server.url}/in` } });
  for (const source of ["one", "two"]) {
    expect(await box.hook("SessionStart", { source })).toMatchObject({ code: 0, stderr: "" });
    await until(() => server.requests.length > 0);
  }
  release.resolve(200);
  await until(async () => {
    // On a slow machine the first sender has given up by now, and the next hook starts another.
    await box.hook("Notification");
    return server.events().some(({ data }) => data.source === "two");
  });
  expect(server.requests[0]).toMatchObject({ path: "/in", event: { data: { source: "one" } } });
  expect(server.events("session_end")).toEqual([]);
});

test("a sender gives up on a hung server, and the next one goes on from the same event", async () => {
  using state = createState();
  using hung = startCollector(never);
  using healthy = startCollector();
  record(state, "first", "second");
  expect([claimBacklog(state.db), claimBacklog(state.db)]).toEqual([true, false]);
  await sendBacklog(state.db, hung.url, 50);

  expect([claimBacklog(state.db, 60_000), claimBacklog(state.db)]).toEqual([false, true]);
  await sendBacklog(state.db, healthy.url, 60_000);
  expect(typesAt(healthy)).toEqual(["first", "second"]);
  expect(claimBacklog(state.db)).toBe(false);
});

test("an event that the server will not take does not hold up the rest, and no redirect is followed", async () => {
  using state = createState();
  using server = startCollector(({ type }) => ({ invalid: 400, moved: 307, fatal: 500 })[type] ?? 200);
  record(state, "invalid", "moved", "fatal", "fine");
  for (let round = 0; round < 4; round++) await sendBacklog(state.db, server.url, 60_000);
  expect(typesAt(server)).toEqual(["invalid", "moved", "fatal", "fatal", "fatal", "fine"]);
});

test("the backlog is bounded in number and in age", async () => {
  using state = createState();
  using server = startCollector(() => 503);
  openOutbox(state.db);
  record(state, ...Array(BACKLOG.events + 50).fill("busy"));
  await sendBacklog(state.db, server.url, 60_000);
  state.db.run("UPDATE events SET at = at - ? WHERE id <= 900", [BACKLOG.ageMs + 1]);
  await sendBacklog(state.db, server.url, 60_000);
  expect(server.events().map(({ id }) => id)).toEqual([51, 901]);
});

test("a bare origin means its /events, and a login in the URL becomes a header", () => {
  const urls = ["http://localhost:7777", "http://localhost:7777/", "https://example.com/in?a=1", "localhost:7777"];
  expect(urls.map((url) => endpointOf(url)?.url)).toEqual([
    "http://localhost:7777/events",
    "http://localhost:7777/events",
    "https://example.com/in?a=1",
    undefined,
  ]);
  expect(endpointOf("https://me:p%40ss@example.com")).toEqual({
    url: "https://example.com/events",
    headers: { authorization: `Basic ${btoa("me:p@ss")}` },
  });
});

test("a tool's input is cut down, and no part of a secret survives the cut", () => {
  const input = toolInputForEvent({
    login: { password: "hunter2", max_tokens: 5 },
    content: `${"x ".repeat(990)}${TOKEN}${" y".repeat(500_000)}`,
    rows: Array(10_000).fill("row"),
  });
  expect(input.login).toEqual({ password: "[redacted]", max_tokens: 5 });
  expect(input.content).not.toContain("ghp_");
  expect(JSON.stringify(input).length).toBeLessThan(3000);
});
