// The mistakes of a first day. Each is refused with its remedy, and starts nothing.
import { expect, test } from "bun:test";
import { readdirSync } from "node:fs";
import { writeFiles } from "../support/sandbox.ts";
import { createWorld } from "../support/world.ts";

test("a slip in the words of a command is answered with what to type", async () => {
  await using world = await createWorld();
  writeFiles(world.repo, { "plan.yaml": "tasks: []\n" });
  const slips = [
    [["tell", "use tabs"], /hekate tell needs "<message>"\nhint: usage: hekate tell TASK\|EPIC "<message>"/],
    [["route", "a task"], /--complexity is missing\nhint: usage: hekate route \["<task>"\] --complexity N /],
    [["guard", "ls", "-la"], /no flag -la\nhint: put text with spaces in quotes/],
    [["status", "--nope"], /no flag --nope\nhint: see hekate status --help/],
    [["--json", "status"], /hint: flags come after the command: hekate status --json/],
    [["create", "epic:", "x"], /hint: did you mean run\?/],
    [["ls"], /hint: did you mean status\?/],
    [["stop"], /hint: did you mean pause or cancel\?/],
    [["constructor"], /hint: see hekate --help/],
    [["run", "plan.yaml"], /plan.yaml is a file.*\nhint: hekate run --plan plan.yaml/],
  ];
  for (const [words, said] of slips) {
    expect(await world.hekate(...words)).toMatchObject({ code: 2, stdout: "", stderr: expect.stringMatching(said) });
  }
  expect((await world.status()).epics).toEqual([]);
});

test("an epic's id is not taken for the text of a new epic", async () => {
  await using world = await createWorld({ config: { planner: { approve: true } } });
  const { id } = await world.begin({ one: {} });
  expect(await world.hekate("run", id)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(`hekate status ${id}`),
  });
  expect((await world.status()).epics).toHaveLength(1);
});

test("merging an epic of which nothing has landed says so", async () => {
  await using world = await createWorld({ check: "false" });
  const { id } = await world.run({ one: {} });
  expect((await world.hekate("merge")).stdout).toBe(`Nothing of ${id} has landed, so nothing was merged.\n`);
});

test("a dry run leaves a damaged database where it is, however the flag is spelt", async () => {
  await using world = await createWorld();
  writeFiles(world.state, { "hekate.db": "not a database, but long enough to be taken for one".repeat(20) });
  for (const flag of ["--dry-run", "--dry-run=true", "-dry-run"]) {
    expect((await world.hekate("reap", flag)).code).toBe(1);
    expect(readdirSync(world.state).filter((name) => name.includes("damaged"))).toEqual([]);
  }
});

test("providers names a missing key once, and promises no reset for a refused one", async () => {
  const refusing = { intercept: () => ({ status: 401, error: "invalid key" }) };
  await using world = await createWorld({ providers: { glm: { key_env: "UNSET_KEY" }, deepseek: refusing } });
  const { stdout } = await world.hekate("providers", "--test");
  expect(stdout).toMatch(/^glm has no key: UNSET_KEY is not set$/m);
  expect(stdout).toMatch(/^deepseek +bad key/m);
  expect(stdout).not.toContain("resets");
});
