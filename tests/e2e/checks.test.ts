// Set-up and checks as projects really have them.
import { expect, test } from "bun:test";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { bash, inTurn } from "../support/model.ts";
import { until, writeFiles } from "../support/sandbox.ts";
import { createWorld, gate, perPrompt, put, writes } from "../support/world.ts";

const NOTE = '>> "$HOME/notes"';
const notes = (world) => readFileSync(join(world.home, "notes"), "utf8").trim().split("\n");

test("setup, copy and .worktreeinclude provide what a worktree lacks, and none of it is committed", async () => {
  const present = "cat node_modules/dep .env.local local.json certs/dev.txt build/stamp";
  await using world = await createWorld({
    files: { ".gitignore": ".env.local\ncerts/\n", ".worktreeinclude": "certs/\n" },
    recipe: {
      setup: "mkdir -p node_modules build; touch node_modules/dep build/stamp",
      check: present,
      copy: [".env.local", "local.json"],
    },
  });
  writeFiles(world.repo, { ".env.local": "A=1", "local.json": "{}", "certs/dev.txt": "" });
  const epic = await world.run({
    a: {
      does: inTurn(
        bash("ls node_modules/dep local.json certs/dev.txt && touch build/mine && git add -Af . && git commit -qm all"),
      ),
    },
    b: { depends_on: ["a"], does: inTurn(bash("ls node_modules/dep local.json && touch b.txt")) },
  });
  expect(epic.code).toBe(0);
  expect(await world.git("log", "--format=", "--name-only", `main..${epic.branch}`)).toBe("b.txt\nbuild/mine");
});

test("setup runs again when a task has changed a manifest", async () => {
  await using world = await createWorld({
    files: { ".gitignore": "installed\n", "app/requirements.txt": "one\n" },
    recipe: { setup: `cp app/req* installed; echo setup ${NOTE}`, check: "cmp app/requirements.txt installed" },
  });
  const epic = await world.run({
    add: { does: inTurn(bash("echo two >> app/requirements.txt")) },
    use: { depends_on: ["add"], does: inTurn(bash("cp installed used.txt")) },
    more: { depends_on: ["use"] },
  });
  expect(await world.fileOn(epic.branch, "used.txt")).toBe("one\ntwo\n");
  // Twice in the agents' worktree and twice in the checks', and not again for the last task.
  expect(notes(world)).toHaveLength(4);
});

test("with nothing configured it takes the project's usual commands, and says which", async () => {
  await using world = await createWorld({ files: { Makefile: "test:\n\ttest ! -f bad.txt\n" } });
  const epic = await world.run({ a: { does: perPrompt(writes("bad.txt"), inTurn(bash("mv bad.txt good.txt"))) } });
  expect(epic.stderr).toContain("Using `make test` as the check");
  expect(epic.task("a")).toMatchObject({ checked: true, outcomes: ["check_failed", "landed"] });
});

test("checks run by path, fix runs first, and teardown runs in each worktree with its slot's variables", async () => {
  await using world = await createWorld({
    recipe: {
      fix: "sed -i 's/messy/tidy/' web/*",
      teardown: `echo "down $DATABASE $API" ${NOTE}`,
      env: { DATABASE: "app_{slot}", API: "{port+1}" },
      checks: [
        { run: `echo web ${NOTE}; ! grep -rs messy web`, paths: ["web/**"] },
        { run: `echo api ${NOTE}`, paths: ["api"] },
      ],
    },
  });
  const epic = await world.run({ page: { does: writes("web/page.txt", "messy") } });
  expect(await world.fileOn(epic.branch, "web/page.txt")).toBe("tidy");
  expect(notes(world).slice(0, 3)).toEqual(["web", "api", "web"]);
  expect(notes(world).slice(3).sort()).toEqual(["down app_0 20001", "down app_1 20101"]);
});

test("a check that overruns its timeout is red, and what it started is ended", async () => {
  await using world = await createWorld({
    recipe: { checks: [{ run: "setsid sleep 600 & sleep 600", timeout: "300ms" }] },
  });
  expect((await world.run({ a: {} })).reason).toContain("stopped after");
  expect(world.processes()).toEqual([]);
});

test("a red final check gets a task to repair it", async () => {
  await using world = await createWorld({ recipe: { check: "true", final_check: "cat e2e.txt" } });
  const repair = gate();
  world.agents["final-check"] = repair.before(writes("e2e.txt"));
  const begun = await world.begin({ a: {} });
  expect((await repair.reached).prompts[0]).toContain("e2e.txt: No such file");
  expect((await world.epic(begun)).reason).toBe("");
  repair.open();
  expect(await world.subjects(await world.wait(begun))).toEqual(["Do a", "Make the final check pass"]);
});

test("a final check that failed the epic runs again on retry", async () => {
  await using world = await createWorld({ recipe: { check: "true", final_check: 'cat "$HOME/service"' } });
  const epic = await world.run({ a: {} });
  expect(epic).toMatchObject({ status: "failed", reason: expect.stringContaining("the final check is red") });
  writeFiles(world.home, { service: "" });
  await world.hekate("retry");
  expect((await world.wait(epic)).status).toBe("complete");
});

test("exclusive checks never overlap, agents' own included", async () => {
  const check = `mkdir "$HOME/database" || echo clash ${NOTE}; sleep 0.2; rmdir "$HOME/database"; echo ran ${NOTE}`;
  await using world = await createWorld({ recipe: { check, exclusive: true } });
  const allThere = () => until(() => world.requests().filter(({ step }) => step === 1).length === 3);
  const does = (key) => inTurn(put(key), async () => (await allThere()) && bash("hekate check"));
  await world.run({ a: { does: does("a") }, b: { does: does("b") }, c: { does: does("c") } });
  expect(new Set(notes(world))).toEqual(new Set(["ran"]));
});

test("a flaky check is reported as that, and costs no attempt", async () => {
  await using world = await createWorld({ check: '! { test -f a.txt && mkdir "$HOME/failed-once"; }' });
  const epic = await world.run({ a: {} });
  expect(epic.task("a")).toMatchObject({
    outcomes: ["landed"],
    checked: true,
    notes: [expect.stringContaining("flaky")],
  });
});

test("a check that has gone red on the tip alone pauses the epic, and costs no attempt", async () => {
  await using world = await createWorld({ check: 'test ! -f "$HOME/outage"' });
  const duringOutage = () => {
    writeFiles(world.home, { outage: "" });
    return put("a.txt");
  };
  const epic = await world.run({ a: { does: inTurn(duringOutage) } });
  expect(epic).toMatchObject({ code: 3, status: "paused", reason: expect.stringContaining("already red") });

  await world.exec(["rm", join(world.home, "outage")]);
  await world.hekate("resume");
  expect((await world.wait(epic)).task("a").outcomes).toEqual(["landed"]);
});

test("a conflict in a lock file or a generated file is settled by its command, not by a model", async () => {
  const manifest = (name) => JSON.stringify({ name, version: "1.0.0" });
  await using world = await createWorld({
    files: {
      ".gitignore": "node_modules\n",
      "package.json": JSON.stringify({ name: "app", workspaces: ["pkg/*"] }),
      "pkg/m/package.json": manifest("m"),
      "index.txt": "m\n",
    },
    recipe: { setup: "", generated: [{ paths: ["index.txt"], run: "ls pkg > index.txt" }] },
  });
  const relock = "npm install --package-lock-only --offline --no-audit";
  await world.exec(["sh", "-c", relock]);
  await world.commit({});
  const [first, second] = [gate(), gate()];
  const add = (name) =>
    bash(`mkdir pkg/${name}; echo '${manifest(name)}' > pkg/${name}/package.json; ls pkg > index.txt; ${relock}`);
  const begun = await world.begin({
    a: { does: inTurn(first.before(add("a"))) },
    b: { does: inTurn(second.before(add("b"))) },
  });
  await Promise.all([first.reached, second.reached]);
  first.open();
  second.open();
  const epic = await world.wait(begun);

  expect(epic.tasks.map(({ attempts }) => attempts.length)).toEqual([1, 1]);
  expect(await world.fileOn(epic.branch, "index.txt")).toBe("a\nb\nm\n");
  expect(JSON.parse(await world.fileOn(epic.branch, "package-lock.json")).packages).toContainKeys(["pkg/a", "pkg/b"]);
  expect(existsSync(join(world.repo, "node_modules"))).toBe(false);
});

test("a base that has turned red is mended by a commit on the epic's branch", async () => {
  await using world = await createWorld({ check: 'test -e mended.txt || test ! -e "$HOME/expired"' });
  const working = gate();
  const begun = await world.begin({ a: { does: perPrompt(inTurn(working.before(put("a.txt"))), inTurn()) } });
  await working.reached;
  writeFiles(world.home, { expired: "" });
  working.open();
  expect((await world.wait(begun)).reason).toContain("already red");

  await world.git("switch", begun.branch);
  writeFiles(world.repo, { "mended.txt": "" });
  await world.git("add", "mended.txt");
  await world.git("commit", "-m", "Mend the check");
  await world.git("switch", "-");
  await world.hekate("resume");
  expect((await world.wait(begun)).code).toBe(0);
  expect(await world.subjects(begun)).toEqual(["Mend the check", "Do a"]);
});

test("a generated file that one task deletes and another changes is not brought back by its command", async () => {
  await using world = await createWorld({
    files: { "index.txt": "old\n" },
    recipe: { generated: [{ paths: ["index.txt"], run: "ls > index.txt" }] },
  });
  const [first, second] = [gate(), gate()];
  const begun = await world.begin({
    change: { does: inTurn(first.before(put("index.txt", "new"))) },
    drop: { does: perPrompt(inTurn(second.before(bash("rm index.txt"))), inTurn(bash("rm -f index.txt HEKATE-*"))) },
  });
  await second.reached;
  first.open();
  await until(async () => (await world.epic(begun)).task("change").status === "complete");
  second.open();

  expect((await world.wait(begun)).task("drop").outcomes).toEqual(["conflict", "landed"]);
  expect(await world.fileOn(begun.branch, "index.txt")).toBeUndefined();
});

test("a task that turns its batch red goes back, although the red check does not cover its own paths", async () => {
  const slow = `while test -f slow.txt -a ! -f "$HOME/go"; do echo waiting ${NOTE}; sleep 0.05; done`;
  const checks = [
    { run: slow, paths: ["slow.txt"] },
    { run: "test ! -f web/page.txt -o ! -f lib.txt", paths: ["web"] },
  ];
  await using world = await createWorld({ recipe: { checks } });
  const [page, lib] = [gate(), gate()];
  const tasks = {
    slow: {},
    page: { does: inTurn(page.before(put("web/page.txt"))) },
    lib: { does: perPrompt(inTurn(lib.before(put("lib.txt"))), inTurn(bash("mv lib.txt mended.txt"))) },
  };
  // With this flag only the lander runs checks, so the other two queue up while it is held in the first.
  const begun = await world.begin(tasks, "--allow-red");
  await until(() => existsSync(join(world.home, "notes")));
  for (const [key, held] of Object.entries({ page, lib })) {
    held.open();
    await until(async () => (await world.epic(begun)).task(key).stage === "queued");
  }
  writeFiles(world.home, { go: "" });

  const epic = await world.wait(begun);
  expect(epic.task("lib")).toMatchObject({ outcomes: ["check_failed", "landed"], notes: [] });
  expect(await world.fileOn(epic.branch, "lib.txt")).toBeUndefined();
});

test("a waived check stays waived until all of it passes, not only the part that one task touches", async () => {
  const checks = ["web", "api"].map((folder) => ({ run: `test -d ${folder}`, paths: [folder] }));
  await using world = await createWorld({ recipe: { checks } });
  const tasks = { web: { does: writes("web/a") }, api: { depends_on: ["web"], does: writes("api/a") } };
  expect((await world.run(tasks, "--allow-red")).tasks.map(({ checked }) => checked)).toEqual([false, true]);
});
