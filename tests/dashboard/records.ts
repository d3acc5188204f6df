// Epics written straight into a database, for states that would take too long to reach by running them.
import { join } from "node:path";
import { openDatabase, transaction } from "../../src/store/database.ts";
import { insert } from "../../src/store/rows.ts";
import { MINUTE, SECOND } from "../../src/system/clock.ts";
import { createSandbox } from "../support/sandbox.ts";

export const RECIPE = { checks: [], timeout: MINUTE, exclusive: false, copy: [], env: {}, generated: [] };
const PROVIDERS = ["deepseek", "glm", "claude"];

/** A sandbox with three providers, and its database open as `db`. */
export async function createRecords() {
  const box = await createSandbox();
  const quota = { limit: 400, unit: "prompts", window: "5h" };
  box.configure({ providers: Object.fromEntries(PROVIDERS.map((name) => [name, { auth: "none", quota }])) });
  const db = openDatabase({ path: join(box.state, "hekate.db") });
  const leave = box[Symbol.asyncDispose];
  return Object.assign(box, {
    db,
    async [Symbol.asyncDispose]() {
      db.close();
      await leave();
    },
  });
}

/** `tasks` has each task's columns by its key, with `after` for the keys that it depends on. */
export function recordEpic(db, id, tasks, columns = {}) {
  const createdAt = columns.createdAt ?? Date.now();
  const place = { repo: "/project", gitDir: "/project/.git", base: "0".repeat(40), branch: `hekate/${id}` };
  const order = { title: `Epic ${id}`, request: "", fingerprint: id, recipe: RECIPE, searchPath: "" };
  transaction(db, () => {
    insert(db, "epics", { id, ...place, ...order, status: "active", providers: PROVIDERS, createdAt, ...columns });
    for (const [position, [key, { after = [], attempts = [], ...own }]] of Object.entries(tasks).entries()) {
      const taskId = `${id}.${key}`;
      const plan = { title: `Do ${key}`, description: key, complexity: 3, kind: "feature", files: [], acceptance: [] };
      const dependsOn = after.map((other) => `${id}.${other}`);
      const provider = attempts.at(-1)?.provider;
      const where = { id: taskId, epicId: id, key, position, origin: "plan", createdAt };
      insert(db, "tasks", { ...where, ...plan, dependsOn, provider, ...own });
      for (const [n, { usd = 0.05, ...attempt }] of attempts.entries()) {
        const attemptId = `${taskId}-${n}`;
        insert(db, "attempts", { id: attemptId, taskId, model: "model", ...attempt });
        const account = { provider: attempt.provider, role: "agent", epicId: id, taskId, attemptId, flatRate: false };
        insert(db, "usage", { ...account, at: attempt.startedAt, input: 90_000, usd, claudeUsd: 5 * usd });
      }
    }
  });
}

/** An epic two thirds done by twelve agents at once, with two blockers a task and a failover now and then. */
export function recordLargeEpic(db, id, size) {
  const begun = Math.floor((size * 2) / 3);
  const createdAt = Date.now() - begun * 15 * SECOND - MINUTE;
  const tasks = Array.from({ length: size }, (_, n) => {
    const blockers = n < 20 ? [] : [n - 13 - ((n * 7) % 8), n - 20 - ((n * 13) % Math.min(n - 19, 40))];
    const after = [...new Set(blockers)].map((other) => `t${other}`);
    const startedAt = createdAt + n * 15 * SECOND;
    const attempt = { provider: PROVIDERS[n % 7 ? n % 2 : 2], startedAt, outcome: "landed" };
    const landed = { ...attempt, endedAt: startedAt + (40 + ((n * 37) % 120)) * SECOND };
    const cutShort = { provider: "glm", startedAt: startedAt - MINUTE, endedAt: startedAt, outcome: "exhausted" };
    if (n >= begun) return [`t${n}`, { after }];
    if (n >= begun - 12) return [`t${n}`, { after, state: "working", attempts: [{ ...attempt, outcome: null }] }];
    return [`t${n}`, { after, state: "landed", attempts: n % 60 === 30 ? [cutShort, landed] : [landed] }];
  });
  recordEpic(db, id, Object.fromEntries(tasks), { createdAt });
}
