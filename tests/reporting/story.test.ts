import { expect, test } from "bun:test";
import { join } from "node:path";
import { readIfPresent } from "../../src/system/files.ts";
import { bash, handIn, inTurn } from "../support/model.ts";
import { testWith } from "../support/programs.ts";
import { until } from "../support/sandbox.ts";
import { startCollector } from "../support/state.ts";
import { createWorld, gate, keyOf, perPrompt, put, writes } from "../support/world.ts";

/** Starts a command with its output in a file, which can be read while it runs. */
function watched(world, name, ...args) {
  const file = join(world.dir, name);
  const { child, done } = world.start(["sh", "-c", 'exec hekate "$@" > "$0" 2>&1', file, ...args]);
  return { child, done, text: () => readIfPresent(file) ?? "" };
}

test("one epic is seen in its log, report, metrics, figures, events and alerts", async () => {
  using server = startCollector();
  await using world = await createWorld({
    check: "test ! -f bad || { echo found a bad file; exit 1; }",
    config: { events: { url: server.url }, alerts: { notify: 'echo "$HEKATE_ALERT $GLM_TEST_KEY" >> "$HOME/told"' } },
  });
  const held = gate();
  const first = inTurn(put("package.json", '{"dependencies":{"jose":"5"}}'), put("bad"), handIn("Added the store."));
  const second = inTurn(held.before(bash("mkdir migrations; mv bad migrations/1.sql")), handIn("Moved it."));
  const { id } = await world.begin({ store: { does: perPrompt(first, second) } });
  const followers = ["logs store --follow", "events --follow", `status ${id} --watch`, "wait"];
  const [logs, events, watch, wait] = followers.map((words, n) => watched(world, `out-${n}`, ...words.split(" ")));
  await held.reached;
  await until(() => logs.text().includes("Attempt 2") && wait.text().includes("in progress") && watch.text());
  wait.child.kill("SIGINT");
  expect((await wait.done).code).toBe(130);
  expect(wait.text()).toContain(`hekate cancel ${id}`);
  held.open();

  expect([(await logs.done).code, (await watch.done).code]).toEqual([0, 0]);
  expect(logs.text()).toMatch(/Attempt 1 · deepseek.*● Bash.*Added the store.*found a bad file.*Attempt 2.*Landed as/s);
  expect((await world.hekate("logs", "store", "--json")).json.map(({ type }) => type)).toContain("assistant");
  expect(watch.text()).toContain(`\n${id}: complete\n`);

  const ended = await world.hekate("wait");
  expect(ended.stdout).toMatch(
    /Needs a look.*`jose`.*migrations\/1\.sql.*2 files, \+2 -0 · check passed.*hekate merge/s,
  );
  const markdown = (await world.hekate("report", "--markdown")).stdout;
  expect(markdown).toContain("- Attempts: deepseek (check failed) → deepseek");
  expect(markdown).not.toContain(world.dir);
  expect((await world.hekate("metrics")).stdout).toContain('complexity="2",outcome="check_failed"} 1');
  expect((await world.hekate("stats")).stdout).toMatch(/deepseek +0% +> 85% +missed +1 task/);
  const line = await world.hekate("statusline", { cwd: world.dir, stdin: JSON.stringify({ cwd: world.repo }) });
  expect(line.stdout).toStartWith("Hekate: Sample epic ▰▰▰▰▰ 1/1 · complete");

  await until(() => server.events("epic_complete").length > 0 && events.text().includes("epic_complete"));
  const lifecycle = ["epic_created", "attempt_started", "session_start", "tool_use", "task_landed"];
  expect(server.events().flatMap(({ type, epic }) => (epic === id ? [type] : []))).toContainValues(lifecycle);
  expect(JSON.stringify(server.events())).not.toContain(keyOf("deepseek"));
  expect(await until(() => readIfPresent(join(world.home, "told")))).toBe("epic_finished \n");
  expect(world.faults()).toBe("");
});

testWith("tmux")("on a terminal, run redraws one frame in place and ends with the report", async () => {
  await using world = await createWorld({ check: "true" });
  const held = gate();
  const plan = world.planFile({ greet: { does: held.before(writes("hello.txt")) } }, "挨拶をする");
  const tmux = (...args) =>
    world.exec(["tmux", "-u", "-S", join(world.dir, "tmux"), ...args], { env: { SHELL: "/bin/sh" } });
  const screen = async (wanted) =>
    until(async () => {
      const { stdout } = await tmux("capture-pane", "-p", "-S", "-");
      return wanted.test(stdout) && stdout;
    });
  await tmux("new-session", "-d", "-x", "60", "-y", "24", `hekate run --plan ${plan}; echo "exit $?"; exec cat`);

  const during = await screen(/● greet +deepseek.* working\n\nProviders/);
  expect(during.match(/挨拶をする/g)).toHaveLength(1);
  held.open();
  const after = await screen(/exit \d/);
  expect(after).toMatch(/✓ greet.*Wrote hello\.txt.*hekate merge.*exit 0/s);
  expect(after).not.toContain("Providers");
});

test("wrong usage is refused with the remedy", async () => {
  await using world = await createWorld();
  const refusals = {
    "status --watch --json": "hekate events --follow",
    "stats --since yesterday": "--since 7d",
    "report --markdown --json": "give one of them",
    report: "hekate run",
  };
  for (const [words, remedy] of Object.entries(refusals)) {
    expect(await world.hekate(...words.split(" "))).toMatchObject({ code: 2, stderr: expect.stringContaining(remedy) });
  }
  expect((await world.hekate("stats")).stdout).toContain("No data yet");
  expect(await world.hekate("statusline", { stdin: "{ broken" })).toMatchObject({ code: 0, stdout: "Hekate: idle\n" });
});
