import { expect, test } from "bun:test";
import { createWorld, keyOf } from "../support/world.ts";

test("providers shows each one's own word on its window and its balance", async () => {
  const nextResetTime = Date.now() + 3_600_000;
  const replies = {
    "/api/monitor/usage/quota/limit": {
      data: {
        limits: [
          { type: "TIME_LIMIT", percentage: 99, nextResetTime },
          { type: "TOKENS_LIMIT", percentage: 42, nextResetTime },
        ],
      },
    },
    "/user/balance": { balance_infos: [{ currency: "USD", total_balance: "7.50" }] },
    "/api/v1/credits": "not what was expected",
    "/api/v1/key": { data: { limit_remaining: 3 } },
  };
  const keys = {};
  await using server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    fetch({ url, headers }) {
      keys[new URL(url).pathname] = headers.get("authorization");
      return Response.json(replies[new URL(url).pathname]);
    },
  });
  const table = { base_url: `${server.url}anthropic` };
  await using world = await createWorld({ providers: { deepseek: table, glm: table, openrouter: table } });

  expect((await world.hekate("providers", "--json")).json.providers).toMatchObject([
    { name: "deepseek", balance: "7.50 USD" },
    { name: "glm", used: 42, limit: 100, resets_at: new Date(nextResetTime).toISOString() },
    { name: "openrouter", state: "ready", balance: "unknown; this key may spend $3.00 more" },
  ]);
  expect(keys["/user/balance"]).toBe(`Bearer ${keyOf("deepseek")}`);
  expect((await world.hekate("providers")).stdout).toMatch(/glm +ready +0\/4 +42\/100 percent/);
});

test("--test makes one small request to each provider through the real Claude Code", async () => {
  await using world = await createWorld({ real: true, providers: { deepseek: {}, glm: {} } });
  world.reviewer = () => ({ text: "ok" });
  expect(await world.hekate("providers", "--test")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("glm: glm-5.3 answered"),
  });
  expect(world.requests().map(({ tools }) => tools)).toEqual([[], []]);
  expect(world.requests()[0].text.length).toBeLessThan(3000);
});
