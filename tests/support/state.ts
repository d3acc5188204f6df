// A Hekate home in the test's own process, whose rows are written directly.

import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { configFrom } from "../../src/config/config.ts";
import { recentEpics, statusDocument } from "../../src/reporting/status.ts";
import { openDatabase } from "../../src/store/database.ts";
import { eventsAfter } from "../../src/store/events.ts";
import { insert } from "../../src/store/rows.ts";
import { getEpic, hasEnded } from "../../src/tasks/epics.ts";
import { withVariables } from "./variables.ts";

const RECIPE = { checks: [], timeout: 1000, exclusive: false, copy: [], env: {}, generated: [] };

/** Tasks are given by key. A task's `attempts` are `[provider, outcome]` pairs; its other fields are columns. */
export function insertEpic(db, id, tasks = {}, columns = {}) {
  const now = Date.now();
  const ended = hasEnded({ status: columns.status ?? "active" });
  insert(db, "epics", {
    ...{ id, title: `Title of ${id}`, request: "", fingerprint: id, repo: "/repo", gitDir: "/repo/.git", base: "0" },
    ...{ branch: `hekate/${id}`, status: "active", recipe: RECIPE, providers: [], searchPath: "", createdAt: now },
    ...(ended && { tidy: true, endedAt: now }),
    ...columns,
  });
  for (const [position, [key, { attempts = [], dependsOn = [], ...own }]] of Object.entries(tasks).entries()) {
    const taskId = `${id}.${key}`;
    insert(db, "tasks", {
      ...{ id: taskId, epicId: id, key, position, origin: "plan", title: `Do ${key}`, description: "", complexity: 3 },
      ...{ kind: "feature", files: [], acceptance: [], createdAt: now, provider: attempts.at(-1)?.[0] },
      dependsOn: dependsOn.map((other) => `${id}.${other}`),
      endedAt: ["landed", "failed", "skipped"].includes(own.state) ? now : null,
      ...own,
    });
    for (const [index, [provider, outcome, spawnMs = 1000]] of attempts.entries()) {
      const times = { startedAt: now - 60_000, spawnedAt: now - 60_000 + spawnMs, endedAt: outcome && now };
      const attemptId = `${taskId}/${index}`;
      insert(db, "attempts", { id: attemptId, taskId, provider, model: "model", outcome, ...times });
      const spend = { input: 9000, output: 700, usd: 0.02, claudeUsd: 0.1, flatRate: false };
      insert(db, "usage", { provider, role: "agent", epicId: id, taskId, attemptId, at: now, ...spend });
    }
  }
  return getEpic(db, id);
}

export function createState(tables = {}) {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "hekate-state-")));
  const variables = withVariables({ HEKATE_HOME: dir });
  const db = openDatabase();
  const quota = { limit: 100, unit: "prompts", window: "5h" };
  const config = configFrom({ providers: { deepseek: { key_env: "UNSET_TEST_KEY", quota } }, ...tables });
  return {
    dir,
    db,
    config,
    provider: config.providers[0],
    epic: (id, tasks = {}, columns = {}) => insertEpic(db, id, tasks, columns),
    status: () => statusDocument(db, config, recentEpics(db, false)),
    events: (type?) => eventsAfter(db, 0, { limit: -1 }).filter((event) => !type || event.type === type),
    [Symbol.dispose]() {
      db.close();
      variables[Symbol.dispose]();
      rmSync(dir, { recursive: true, force: true });
    },
  };
}

/** A loopback server that keeps what it is sent. `answer` gives each request's status, and may never settle. */
export function startCollector(answer = (_event) => 200) {
  const requests = [];
  const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    idleTimeout: 0,
    async fetch(request) {
      const event = await request.json();
      requests.push({ path: new URL(request.url).pathname, headers: request.headers, event });
      return new Response("", { status: await answer(event), headers: { location: "/elsewhere" } });
    },
  });
  return {
    url: server.url.origin,
    requests,
    events: (type = undefined) => requests.map(({ event }) => event).filter((event) => !type || event.type === type),
    [Symbol.dispose]: () => void server.stop(true),
  };
}
