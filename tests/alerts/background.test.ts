import { expect, test } from "bun:test";
import { handIn, inTurn } from "../support/model.ts";
import { until } from "../support/sandbox.ts";
import { createWorld, gate, put } from "../support/world.ts";

test("a quota warning is raised in the middle of an attempt, with nobody following the epic", async () => {
  const quota = { limit: 1300, unit: "tokens", window: "5h" };
  await using world = await createWorld({ providers: { deepseek: { quota } }, env: { HEKATE_TIME_SCALE: "0.25" } });
  const [first, never] = [gate(), gate()];
  await world.begin({ long: { does: inTurn(first.before(put("a.txt")), never.before(handIn())) } });
  await first.reached;
  first.open();

  await until(async () => (await world.hekate("statusline")).stdout.includes("deepseek low"));
  expect((await world.hook("Stop")).json.systemMessage).toContain("deepseek has 200 of 1300 tokens left");
});
