// Each test first runs an agent's hook with nothing to say, and then changes what the database holds for that agent.
import { expect, test } from "bun:test";
import { join } from "node:path";
import { configFrom } from "../../src/config/config.ts";
import { resolveProvider } from "../../src/config/providers.ts";
import { addLesson } from "../../src/memory/lessons.ts";
import { identifyRepository } from "../../src/memory/repository.ts";
import { markProviderDown } from "../../src/providers/health.ts";
import { countQuota } from "../../src/providers/quota.ts";
import { syncShared } from "../../src/redis/sync.ts";
import { openDatabase } from "../../src/store/database.ts";
import { insert } from "../../src/store/rows.ts";
import { DAY } from "../../src/system/clock.ts";
import { leaveMessage } from "../../src/tasks/messages.ts";
import { stopWorkers } from "../../src/tasks/workers.ts";
import { createHome } from "../support/homes.ts";
import { testWith } from "../support/programs.ts";
import { startRedis } from "../support/redis.ts";
import { createSandbox, until } from "../support/sandbox.ts";

const capOf = (limit) => ({ providers: { deepseek: { quota: { limit, unit: "usd", window: "1d" } } } });
const deepseek = resolveProvider("deepseek", { quota: { limit: 10, unit: "usd", window: DAY } });
const exhausted = { kind: "exhausted", reason: "out" };

async function agentAtWork(config = capOf(10)) {
  const box = await createSandbox();
  box.configure(config);
  const db = openDatabase({ path: join(box.state, "hekate.db") });
  // The hook looks at no row of the task or its epic.
  db.run("PRAGMA foreign_keys = OFF");
  insert(db, "workers", { id: "w", role: "runner", seat: "e.t", taskId: "e.t", provider: "deepseek", claimedAt: 1 });
  const env = { HEKATE_ROLE: "agent", HEKATE_ATTEMPT: "w", HEKATE_TASK: "e.t", HEKATE_WORKTREE: box.repo };
  const call = { tool_name: "Bash", tool_input: { command: "npm test" } };
  const agent = Object.assign(box, {
    db,
    hears: async () => (await box.hook("PreToolUse", call, { env })).stdout,
    async teach(to = db) {
      const lesson = { source: "user", command: "npm test", advice: "Build first." };
      addLesson(to, configFrom({}).memory, { repository: await identifyRepository(to, box.repo), ...lesson });
    },
  });
  expect(await agent.hears()).toBe("");
  return agent;
}

test.each([
  ["a message", ({ db }) => leaveMessage(db, "e.t", "Use tabs"), "Use tabs"],
  ["its attempt's end", ({ db }) => stopWorkers(db, { id: "w" }), "has been stopped"],
  ["its provider's refusal", ({ db }) => markProviderDown(db, deepseek, exhausted), "out of quota"],
  ["the cap", ({ db }) => countQuota(db, deepseek, { usd: 10 }), "out of quota"],
  ["a lesson about its command", (agent) => agent.teach(), "Build first."],
])("an agent's next tool call meets %s", async (_, happen, words) => {
  await using agent = await agentAtWork();
  await happen(agent);
  expect(await agent.hears()).toContain(words);
});

test("a cap that is lowered holds at once, though runners still count against the old one", async () => {
  await using agent = await agentAtWork();
  countQuota(agent.db, deepseek, { usd: 3 });
  agent.configure(capOf(2));
  expect(await agent.hears()).toContain("out of quota");

  agent.configure(capOf(5));
  expect(await agent.hears()).toBe("");
  countQuota(agent.db, deepseek, { usd: 2 });
  expect(await agent.hears()).toContain("out of quota");
});

test("a provider that was found by its key stops its agents, whose hooks lack that key", async () => {
  await using agent = await agentAtWork({});
  markProviderDown(agent.db, deepseek, exhausted);
  expect(await agent.hears()).toContain("out of quota");
});

for (const [what, happen, words] of [
  ["refusal", (peer) => markProviderDown(peer, deepseek, { ...exhausted, until: Date.now() + DAY }), "out of quota"],
  ["use of the cap", (peer) => countQuota(peer, deepseek, { usd: 10 }), "out of quota"],
  ["lesson", (peer, agent) => agent.teach(peer), "Build first."],
]) {
  testWith("redis-server")(`another machine's ${what} meets the first tool call after a sync`, async () => {
    await using redis = await startRedis();
    await using agent = await agentAtWork();
    using peer = createHome(redis.url);
    await happen(peer.db, agent);
    await peer.sync();
    await until(async () => (await syncShared(agent.db, redis.url)).kind === "up");
    expect(await agent.hears()).toContain(words);
  });
}

test("a message that is committed after a hook ran reaches the next one", async () => {
  await using agent = await agentAtWork();
  agent.db.run("BEGIN IMMEDIATE");
  leaveMessage(agent.db, "e.t", "Use tabs");
  expect(await agent.hears()).toBe("");
  agent.db.run("COMMIT");
  expect(await agent.hears()).toContain("Use tabs");
});
