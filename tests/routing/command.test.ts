import { expect, test } from "bun:test";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { recordResult } from "../../src/routing/history.ts";
import { openDatabase } from "../../src/store/database.ts";
import { createSandbox } from "../support/sandbox.ts";

const providers = { deepseek: {}, glm: {}, claude: {} };

test("route explains the band at first, and later what was learned", async () => {
  await using box = await createSandbox();
  box.configure({ providers });
  const path = join(box.state, "hekate.db");
  expect((await box.hekate("route", "--complexity", "4", "add a flag")).stdout).toStartWith(
    "deepseek: its band is the nearest\n",
  );
  expect(existsSync(path)).toBe(false);

  using db = openDatabase({ path });
  const features = { complexity: 4, kind: "bugfix", tests: true, files: 2 };
  for (let n = 0; n < 5; n++)
    recordResult(db, { provider: "deepseek", features, first: true, success: false, durationMs: 1, usd: 0.1 });
  const { json } = await box.hekate("route", "--complexity=4", "--kind=bugfix", "--files=2", "mend a test", "--json");
  expect(json).toMatchObject({ provider: "glm", band: "deepseek", features });
  expect(json.candidates[0]).toMatchObject({ provider: "deepseek", first_attempts: 5 });
});

test("route refuses what it cannot answer, and names the flag", async () => {
  await using box = await createSandbox();
  box.configure({ providers: { deepseek: {} } });
  for (const [words, error] of [
    [[], "--complexity is missing"],
    [["--complexity", "11"], "--complexity must be from 1 to 10"],
    [["--complexity", "3", "--kind", "chore"], "--kind must be one of feature"],
    [["--complexity", "9"], "no provider may take a task of complexity 9"],
  ]) {
    expect(await box.hekate("route", ...words, "a task")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(error),
    });
  }
});

test("route considers only the providers that the repository allows", async () => {
  await using box = await createSandbox();
  box.configure({ providers, repos: { [box.repo]: { providers: ["claude"] } } });
  const routeIn = async (cwd) => (await box.hekate("route", "--complexity", "2", "--json", { cwd })).json.provider;
  expect([await routeIn(box.repo), await routeIn(box.home)]).toEqual(["claude", "deepseek"]);
});
