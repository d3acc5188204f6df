import { expect, test } from "bun:test";
import { join } from "node:path";
import { root } from "../../scripts/compile.ts";
import { clean } from "../../src/actions/clean.ts";
import { resume, tell } from "../../src/actions/steer.ts";
import { createWorld } from "../support/world.ts";

const folder = join(root, "src", "actions");
const files = [...new Bun.Glob("*.ts").scanSync({ cwd: folder, absolute: true })];
const modules = await Promise.all(files.map((file) => import(file)));
const actions = modules.flatMap(Object.entries).filter(([, value]) => typeof value === "function" && value.input);

// Neither context has a database or a config, so an action that gets past its checks fails with another error.
const user = { cwd: "/", actor: { kind: "user" } };
const agent = { cwd: "/", actor: { kind: "agent", role: "agent" } };

test("an agent may call only its own tools and the actions that report", async () => {
  const allowed = [];
  for (const [name, action] of actions) {
    const { message, exitCode } = await action(agent, { unknownField: true }).catch((error) => error);
    expect(exitCode).toBe(2);
    if (!message.startsWith("an agent ")) allowed.push(name);
  }
  const tools = "check explainGuard findLessons forget readShortcuts remember";
  const reports =
    "explainRoute listAgents listProviders readDiff readEpic readEvents readLog readMetrics readReport readStats readStatus shortenIds showCheck watchStatus";
  expect(allowed.sort()).toEqual(`${tools} ${reports}`.split(" ").sort());
  expect(actions.length).toBeGreaterThan(allowed.length);
});

test("invalid input is refused by name before anything is opened", async () => {
  await expect(clean(user, { dry_run: true })).rejects.toMatchObject({
    message: expect.stringMatching(/^dry_run: /),
    hint: "the fields are: epic, dryRun",
  });
  await expect(resume(user, { budget: -1 })).rejects.toThrow("budget: must be at least 0");
  await expect(tell(user, { task: "a", message: 5 })).rejects.toThrow(/^message: /);
  await expect(tell(user, null)).rejects.toThrow(/^the input: /);
});

test("no action prints, or reads the process's folder or variables", async () => {
  for (const file of files) expect(await Bun.file(file).text()).not.toMatch(/console\.|process\.(cwd|env|std|exit)/);
});

test("an agent that gets past the guard still cannot steer, and neither can a check", async () => {
  await using world = await createWorld({ config: { planner: { approve: true } } });
  const { id } = await world.begin({ one: {} });
  for (const env of [{ HEKATE_ROLE: "agent" }, { HEKATE_ATTEMPT: "worker" }]) {
    expect(await world.hekate("approve", id, { env })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("an agent cannot steer"),
    });
    expect((await world.hekate("status", "--json", { env })).json.epics).toMatchObject([{ status: "proposed" }]);
  }
});
