// Crash windows that random seeds hit too seldom to guard.
import { expect, test } from "bun:test";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/compile.ts";
import { readIfPresent } from "../../src/system/files.ts";
import { processInfo } from "../../src/system/platform.ts";
import { signal } from "../../src/system/processes.ts";
import { bash, inTurn } from "../support/model.ts";
import { createSandbox, until, writeFiles } from "../support/sandbox.ts";
import { answers, createWorld, gate, perPrompt, put, writes } from "../support/world.ts";
import { requestViolations } from "./promises.ts";
import { hasProcessTable, watchTable } from "./table.ts";

const withTable = test.if(hasProcessTable);
const find = (world, kind) => until(() => watchTable(world)().find((row) => row.kind === kind));

/** A command for the first time that it runs in this world, and nothing after. */
const once = (command) => `if mkdir "$TMPDIR/once"; then ${command}; fi`;

withTable.each(["SIGKILL", "SIGSTOP"])("an epic goes on by itself after its planner's parent gets %s", async (name) => {
  await using world = await createWorld();
  const held = gate();
  world.planner = held.before(answers(world.plan({ a: {} })));
  const { json: epic } = await world.hekate("run", "--detach", "--json", "Build a");
  await held.reached;
  // Any other worker's parent would reconcile in its place.
  const table = watchTable(world);
  const parent = await until(() => {
    const parents = table().filter(({ kind }) => kind === "parent");
    return parents.length === 1 && parents[0];
  });
  signal(parent.identity, name);
  held.open();

  await world.quiet();
  expect(await world.fileOn(epic.branch, "a.txt")).toBe("a.txt\n");
});

withTable("a planner whose Claude Code is killed asks again", async () => {
  await using world = await createWorld({ providers: { claude: {} } });
  const held = gate();
  world.planner = held.before(answers(world.plan({ a: {} })));
  const running = world.hekate("run", "--json", "Build a");
  await held.reached;
  signal((await find(world, "agent")).identity, "SIGKILL");
  held.open();

  expect((await running).json.status).toBe("complete");
});

test.each([
  ["is killed", once("kill -9 $$")],
  ["loses its worktree", `${once('rm -rf "$PWD"')}; test -f README.md`],
])("a first check that %s is not taken for a red one", async (_, check) => {
  await using world = await createWorld({ check });
  expect(await world.run({ a: {} })).toMatchObject({ status: "complete" });
});

test("an agent whose worktree was deleted is told that its work may be gone", async () => {
  await using world = await createWorld();
  const held = gate();
  const does = perPrompt(inTurn(put("early.txt"), held.before(bash("true"))), writes("again.txt"));
  const epic = await world.begin({ a: { does } });
  await held.reached;
  rmSync((await world.status()).agents[0].worktree, { recursive: true });
  held.open();
  await world.wait(epic);

  expect(world.requests("a").at(-1).prompts.at(-1)).toContain("Your worktree was deleted");
});

test("a lock that a dead git left on the branch does not keep it behind the tip", async () => {
  await using world = await createWorld({ env: { HEKATE_TIME_SCALE: "0.5" } });
  const held = gate();
  const epic = await world.begin({ a: { does: held.before(writes("a.txt")) } });
  await held.reached;
  writeFiles(world.repo, { [`.git/refs/heads/${epic.branch}.lock`]: "" });
  held.open();

  await world.quiet();
  expect(await world.fileOn(epic.branch, "a.txt")).toBe("a.txt\n");
});

test("a git that outlives its worker writes nothing into the next one's checkout", async () => {
  await using box = await createSandbox({ files: { "a.txt": "old\n", "z.txt": "old\n" } });
  const old = await box.git("rev-parse", "HEAD");
  rmSync(join(box.repo, "a.txt"));
  const wanted = await box.commit({ "z.txt": "new\n" });
  const wait = 'echo $PPID > "$TMPDIR/git"; until [ -e "$TMPDIR/go" ]; do sleep 0.02; done';
  await box.git("config", "filter.slow.smudge", `${once(wait)}; cat`);
  writeFiles(box.repo, { ".git/info/attributes": "a.txt filter=slow\n" });
  const worktree = join(box.dir, "epic-check-1");
  const checkOut = (commit) => {
    const values = JSON.stringify([{ repo: box.repo, gitDir: join(box.repo, ".git") }, worktree, commit]);
    const module = JSON.stringify(join(root, "src/git/worktrees.ts"));
    return box.start([
      process.execPath,
      "--preload",
      join(root, "scripts/preload.ts"),
      "-e",
      `await (await import(${module})).checkOut(...${values})`,
    ]);
  };

  await checkOut(wanted).done;
  const first = checkOut(old);
  const orphan = await until(() => Number(readIfPresent(join(box.env.TMPDIR, "git"))));
  first.child.kill("SIGKILL");
  expect(await checkOut(wanted).done).toMatchObject({ code: 0 });
  writeFiles(box.env.TMPDIR, { go: "" });
  await until(() => !processInfo(orphan));

  expect(["a.txt", "z.txt"].map((name) => readIfPresent(join(worktree, name)))).toEqual([undefined, "new\n"]);
});

test("the harness tells a follow-up's agent from that of the task which has landed", async () => {
  await using world = await createWorld({ real: true, providers: { claude: {} } });
  const held = gate();
  const epic = await world.run({ a: { does: perPrompt(writes("a.txt"), held.before(writes("more.txt"))) } });
  await world.hekate("tell", "a", "Add more");
  await held.reached;

  const requests = world.requests("a");
  expect(requestViolations(world, requests.at(-1))).toEqual([]);
  expect(requestViolations(world, requests[0])).toEqual(["a had an agent after it landed"]);
  held.open();
  expect((await world.wait(epic)).code).toBe(0);
});
