// The smoke script's own workings, with the real Claude Code and a scripted model in each provider's place.
import { expect, test } from "bun:test";
import { join } from "node:path";
import { root } from "../../scripts/compile.ts";
import { runTrial, trialsFor } from "../../scripts/smoke.ts";
import { badKey } from "../support/errors.ts";
import { handIn, inTurn, startModel } from "../support/model.ts";
import { createSandbox } from "../support/sandbox.ts";
import { writes } from "../support/world.ts";

const KEY = "dummy-key-0123456789";

async function trialWith(script) {
  const model = startModel(script);
  try {
    return await runTrial(trialsFor({ DEEPSEEK_API_KEY: KEY })[0], { table: { base_url: model.url } });
  } finally {
    model.stop();
  }
}

test("a trial passes when the file lands, and says what it cost", async () => {
  const { usd, fault } = await trialWith(writes("hello.txt", "hello"));
  expect(fault).toBeUndefined();
  expect(usd).toBeGreaterThan(0);
});

test.each([
  ["a refused key", badKey, /401|Authentication/],
  ["an agent that does nothing", inTurn(handIn()), /changed nothing/],
  ["an agent that writes another file", writes("other.txt"), /no hello\.txt/],
])("a trial fails, with the cause, on %s", async (_, script, cause) => {
  expect((await trialWith(script)).fault).toMatch(cause);
});

test("the script names the cost for each key that is set, and spends nothing unasked", async () => {
  await using box = await createSandbox({ env: { DEEPSEEK_API_KEY: KEY, Z_AI_API_KEY: KEY } });
  const { code, stdout, stderr } = await box.exec([process.execPath, join(root, "scripts", "smoke.ts")]);
  expect(stdout).toMatch(/^deepseek: about \$0\.\d+, with a budget of \$0\.\d+\nglm: about .*\n$/);
  expect([code, stderr]).toEqual([2, expect.stringContaining("Nothing was spent")]);
});
