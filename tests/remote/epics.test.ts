import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { openDatabase } from "../../src/store/database.ts";
import { transitionEpic, transitionTask } from "../../src/tasks/transitions.ts";
import { claimWorker } from "../../src/tasks/workers.ts";
import { launchBrowser, startDashboard, visit } from "../support/dashboard.ts";
import { createFleet, SECRET, untilEpic } from "../support/fleet.ts";
import { bash, handIn, inTurn, use } from "../support/model.ts";
import { testWith } from "../support/programs.ts";
import { until, writeFiles } from "../support/sandbox.ts";
import { answers, gate, isPlanning, perPrompt, put, writes } from "../support/world.ts";

const onBox = ["--on", "box"];
const working = (key) => (epic) => epic.tasks.some(({ id, stage }) => id.endsWith(`.${key}`) && stage === "working");

test("an epic runs on its worker while the laptop is off, and its result is read and merged there", async () => {
  await using fleet = await createFleet({ check: "seq 2000; test -f unpushed.txt" });
  const { laptop } = fleet;
  const box = await fleet.addWorker("box", { config: { review: { enabled: true } } });
  await laptop.commit({ "unpushed.txt": "only on the laptop\n" });
  const waiting = gate();
  const epic = await laptop.begin(
    {
      greet: {
        does: inTurn(put("greet.txt"), waiting.before(handIn(`Greeted in ${box.state}/logs and ${box.repo}.`))),
      },
      wave: { depends_on: ["greet"] },
    },
    ...onBox,
  );
  expect(epic.stderr).toContain("box has taken it, so this machine may be switched off");
  await laptop.quiet();

  await waiting.reached;
  const status = await laptop.status();
  expect(status.epics).toMatchObject([
    { repo: laptop.repo, remote: { worker: "box", taken: true, out_of_reach_since: null } },
  ]);
  expect(status.agents).toMatchObject([{ task: `${epic.id}.greet`, pid: null, worktree: null }]);
  expect(status.remote_workers).toEqual([{ name: "box", checks: 0, epics: 1 }]);
  expect((await laptop.hekate("diff", "greet")).stdout).toContain("+greet.txt");
  expect((await laptop.hekate("takeover", "greet", "--land")).stderr).toContain("are on box");

  waiting.open();
  expect((await box.wait(epic)).code).toBe(0);
  const done = await laptop.wait(epic);
  const { repo: _, remote: __, ...theirs } = (await box.hekate("wait", epic.id, "--json")).json;
  expect(done).toMatchObject({ ...theirs, code: 0, cost_usd: expect.any(Number) });
  expect(laptop.requests()).toEqual([]);
  for (const args of [
    ["logs", "greet", "--full"],
    ["diff", epic.id],
    ["diff", "wave", "--attempt", "1"],
    ["report", epic.id, "--markdown"],
  ]) {
    const [here, there] = await Promise.all([laptop.hekate(...args), box.hekate(...args)]);
    expect(here).toMatchObject({ code: 0, stdout: there.stdout, stderr: "" });
  }
  expect((await laptop.hekate("logs", "greet", "--full")).stdout).toContain("1234");

  expect((await laptop.hekate("report", "--markdown")).stdout).toContain("Greeted in $HEKATE_HOME/logs and ");

  const tried = (await laptop.hekate("try")).stdout.trim();
  expect(readFileSync(join(tried, "wave.txt"), "utf8")).toBe("wave.txt\n");
  expect((await laptop.hekate("merge")).code).toBe(0);
  expect(await laptop.fileOn("main", "wave.txt")).toBe("wave.txt\n");
  expect((await laptop.hekate("clean")).stdout).toContain("removed");
  await laptop.epic(epic);
  for (const machine of [laptop, box])
    expect(await machine.git("for-each-ref", "--format=%(refname)")).toBe("refs/heads/main");
  expect(await box.fileOn("main", "unpushed.txt")).toBeUndefined();
});

test("a typed epic takes its conversation along, is planned on the laptop's commit, and its news comes back", async () => {
  const recipe = { check: "true", copy: ["local.yml"] };
  await using fleet = await createFleet({
    recipe,
    files: { ".gitignore": "local.yml\n" },
    config: { remote: { epics: "any" } },
  });
  const { laptop } = fleet;
  const box = await fleet.addWorker("box", { real: true });
  await laptop.commit({ "unpushed.txt": "only on the laptop\n" });
  const said = { type: "user", uuid: "1", cwd: laptop.repo, message: { content: "Always use tabs." } };
  writeFiles(laptop.repo, { "notes.md": "An uncommitted note", "local.yml": "a private setting" });
  writeFiles(laptop.dir, { "transcript.jsonl": JSON.stringify(said) });
  laptop.planner = inTurn(
    use("Read", { file_path: "unpushed.txt" }),
    use("StructuredOutput", laptop.plan({ greet: {} })),
  );

  const prompt = "create epic: greet as in @notes.md and @local.yml";
  const typed = await laptop.hook("UserPromptSubmit", {
    prompt,
    transcript_path: join(laptop.dir, "transcript.jsonl"),
  });
  expect(typed.stdout).toContain("Keep this machine on");
  expect(typed.stdout).toContain("never leave this machine");
  await until(async () => (await laptop.hook("Stop")).stdout.includes("is complete"));

  const planning = box.requests().filter(isPlanning).at(-1);
  for (const text of ["Always use tabs.", "An uncommitted note"]) expect(planning.prompts[0]).toContain(text);
  expect(planning.lastResult).toContain("only on the laptop");
  expect(box.requests().filter(({ text }) => text.includes("a private setting"))).toEqual([]);
  await laptop.quiet();
});

testWith("codex")("a worker runs the epic on its own Codex, and no agent or check there sees the secret", async () => {
  await using fleet = await createFleet({ check: 'env | tee "$HOME/seen"', providers: { claude: {} } });
  const { laptop } = fleet;
  const box = await fleet.addWorker("box", { real: true, providers: { codex: { auth: "login" } } });

  const epic = await laptop.run({ greet: { does: inTurn(bash("env | grep ^H"), put("greet.txt")) } }, ...onBox);

  expect(epic).toMatchObject({ status: "complete", tasks: [{ provider: "codex", checked: true }] });
  expect(await laptop.git("diff", "--name-only", "main", epic.branch)).toBe("greet.txt");
  for (const seen of [box.requests("greet")[1].lastResult, readFileSync(join(box.home, "seen"), "utf8")]) {
    expect(seen).toContain(`HOME=${box.home}`);
    expect(seen).not.toContain(SECRET);
  }
});

test("the steering commands reach the owner, and its refusals come back", async () => {
  await using fleet = await createFleet({ check: "true", config: { planner: { approve: true } } });
  const { laptop } = fleet;
  const box = await fleet.addWorker("box");
  const asks = perPrompt(inTurn(handIn("Which colour?", { status: "question" })), writes("ask.txt"));
  const { id, ...proposed } = await laptop.run({ ask: { does: asks }, spare: { depends_on: ["ask"] } }, ...onBox);
  expect(proposed).toMatchObject({ code: 3, status: "proposed", reason: `waiting for hekate approve ${id}` });
  const steer = async (...args) => {
    const { code, json, stderr } = await laptop.hekate(...args, "--json");
    expect({ code, stderr: code ? stderr : "" }).toEqual({ code: 0, stderr: "" });
    return json;
  };

  await steer("approve");
  expect((await laptop.wait({ id })).task("ask").stage).toBe("asking");
  expect((await laptop.hook("Stop")).stdout).toContain("Which colour?");
  expect((await steer("pause")).status).toBe("paused");
  expect((await box.epic({ id })).status).toBe("paused");
  await steer("skip", "spare");
  await steer("tell", "ask", "Blue.");
  expect((await steer("resume", "--budget", "7")).budget_usd).toBe(7);
  expect((await laptop.wait({ id })).code).toBe(0);
  expect(box.requests("ask").at(-1).prompts.at(-1)).toContain("Blue.");
  expect(await laptop.hekate("pause")).toMatchObject({ code: 2, stderr: expect.stringContaining("nothing to pause") });

  laptop.planner = answers(laptop.plan({ revised: {} }));
  await steer("revise", "one more");
  await steer("add", "extra", "--after", "ask");
  await steer("retry", "spare");
  await laptop.wait({ id });
  await steer("revert", "extra");
  await laptop.commit({ "newer.txt": "on main\n" });
  const synced = await steer("sync");
  expect(await laptop.git("diff", "--name-only", "main", synced.branch)).toBe("ask.txt\nrevised.txt\nspare.txt");
  expect(laptop.requests()).toEqual([]);
});

test("a planner's question is answered from the laptop, and the user's commits on the branch are taken in", async () => {
  await using fleet = await createFleet({ check: "true" });
  const { laptop } = fleet;
  await fleet.addWorker("box");
  const waiting = gate();
  const plan = laptop.plan({ greet: { does: inTurn(put("greet.txt"), waiting.before(handIn())) } });
  laptop.planner = (request) =>
    answers(request.text.includes("In French.") ? plan : { question: "In which language?" })(request);
  const asked = await laptop.hekate("run", "greet", "--json", ...onBox);
  expect(asked).toMatchObject({ code: 3, json: { question: "In which language?" } });

  const { id, branch } = asked.json;
  await laptop.hekate("tell", id, "In French.");
  await waiting.reached;
  await laptop.hekate("pause");
  await laptop.git("switch", "-q", branch);
  await laptop.commit({ "mine.txt": "by hand\n" });
  await laptop.git("switch", "-q", "main");
  waiting.open();
  await laptop.hekate("resume");
  expect((await laptop.wait({ id })).code).toBe(0);
  expect(await laptop.git("diff", "--name-only", "main", branch)).toBe("greet.txt\nmine.txt");
});

test("an epic whose base was red starts again from the laptop's fix, and not from the worker's branch", async () => {
  await using fleet = await createFleet({ check: "test -f fix.txt" });
  const { laptop } = fleet;
  const box = await fleet.addWorker("box");
  await box.commit({ "theirs.txt": "of the worker's owner\n" });
  const epic = await laptop.run({ greet: {} }, ...onBox);
  expect(epic.status).toBe("failed");

  await laptop.commit({ "fix.txt": "\n" });
  await laptop.hekate("retry", epic.id);
  expect((await laptop.wait(epic)).code).toBe(0);
  expect(await laptop.git("diff", "--name-only", "main", epic.branch)).toBe("greet.txt");
});

test("out of reach, an owner is shown as last heard, and after its reboot the epic goes on", async () => {
  await using fleet = await createFleet({ check: "true" });
  const { laptop } = fleet;
  const box = await fleet.addWorker("box");
  const waiting = gate();
  const slow = { depends_on: ["first"], does: inTurn(put("slow.txt"), waiting.before(handIn())) };
  const epic = await laptop.begin({ first: {}, slow }, ...onBox);
  await waiting.reached;
  await untilEpic(laptop, epic, working("slow"));
  await box.switchOff();
  await fleet.redis.restart();

  const stale = await untilEpic(laptop, epic, ({ remote }) => remote.out_of_reach_since);
  expect(stale.tasks.map(({ stage }) => stage)).toEqual(["landed", "working"]);
  expect((await laptop.hekate("status")).stdout).toMatch(/on box, out of reach since 20\d\d-/);
  for (const [args, shown] of [
    [["logs", "first"], "Wrote first.txt"],
    [["diff"], "+first.txt"],
    [["report"], "first"],
  ])
    expect(await laptop.hekate(...args)).toMatchObject({
      code: 0,
      stdout: expect.stringContaining(shown),
      stderr: expect.stringMatching(/out of reach since .* what was last heard/),
    });
  expect(await laptop.hekate("pause")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("nothing was changed"),
  });
  expect((await laptop.hekate("resume", "--on", "here")).stderr).toContain("has been granted to box");

  waiting.open();
  await box.serve();
  expect(await laptop.wait(epic)).toMatchObject({ code: 0, remote: { out_of_reach_since: null } });
  expect(await laptop.fileOn(epic.branch, "slow.txt")).toBe("slow.txt\n");
  expect(laptop.requests()).toEqual([]);
});

test("an epic whose owner is out of reach can be given up, and the owner is told when it is back", async () => {
  await using fleet = await createFleet();
  const { laptop } = fleet;
  const box = await fleet.addWorker("box");
  const epic = await laptop.begin(
    { first: {}, never: { depends_on: ["first"], does: () => ({ hang: true }) } },
    ...onBox,
  );
  await untilEpic(laptop, epic, working("never"));
  await box.stop();
  expect(box.said).toContain("1 epic goes on in the background");

  expect((await laptop.hekate("cancel")).stderr).toContain("--force");
  expect((await laptop.hekate("cancel", "--force", "--json")).json.status).toBe("cancelled");
  expect((await laptop.hekate("merge")).code).toBe(0);
  expect(await laptop.fileOn("main", "first.txt")).toBe("first.txt\n");
  expect((await laptop.hekate("logs", "first")).stderr).toContain("its hekate worker was stopped");

  await box.serve();
  await until(async () => (await laptop.status()) && (await box.epic(epic)).status === "cancelled");
});

test("a finished epic that was fetched is merged and cleaned although its owner has gone", async () => {
  await using fleet = await createFleet();
  const { laptop } = fleet;
  const box = await fleet.addWorker("box");
  const epic = await laptop.run({ greet: {} }, ...onBox);
  await box.stop();

  expect(await laptop.hekate("merge")).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("out of reach since"),
  });
  expect(await laptop.hekate("clean")).toMatchObject({ code: 0, stdout: expect.stringContaining("stay there") });
  expect(await laptop.git("for-each-ref", "--format=%(refname)")).toBe("refs/heads/main");
  expect(await box.fileOn(epic.branch, "greet.txt")).toBe("greet.txt\n");
});

test("logs that take several fetches come whole", async () => {
  await using fleet = await createFleet({ check: "head -c 4000000 /dev/urandom | base64" });
  const box = await fleet.addWorker("box");
  const epic = await fleet.laptop.begin({ greet: {} }, ...onBox);
  await box.wait(epic);

  const [here, there] = await Promise.all(
    [fleet.laptop, box].map((world) => world.hekate("logs", `${epic.id}.greet`, "--json")),
  );
  expect(there.stdout.length).toBeGreaterThan(5_000_000);
  expect(here.stdout === there.stdout).toBe(true);
});

test("an epic that nobody has taken waits, and can be cancelled, run here, or taken later", async () => {
  await using fleet = await createFleet();
  const { laptop } = fleet;
  const epics = [];
  for (const key of ["cancelled", "local", "later"]) epics.push(await laptop.begin({ [key]: {} }, ...onBox));
  const [cancelled, local, later] = epics;
  expect(later).toMatchObject({
    code: 0,
    remote: { taken: false },
    reason: expect.stringContaining("no worker is called box"),
  });
  expect((await laptop.hekate("add", later.id, "more")).stderr).toContain("waits for a remote worker");

  expect((await laptop.hekate("cancel", cancelled.id, "--json")).json.status).toBe("cancelled");
  await laptop.hekate("resume", local.id, "--on", "here");
  expect(await laptop.wait(local)).toMatchObject({ code: 0, remote: null });

  const box = await fleet.addWorker("box");
  expect((await box.wait(await until(async () => (await box.status()).epics[0]))).id).toBe(later.id);
  await laptop.quiet();
  expect([laptop, box].map((world) => [...new Set(world.requests().map(({ task }) => task))])).toEqual([
    ["local"],
    ["later"],
  ]);
});

test("`any` passes a busy worker over, and a second epic waits for a place", async () => {
  await using fleet = await createFleet();
  const { laptop } = fleet;
  await Promise.all([fleet.addWorker("one"), fleet.addWorker("two")]);
  const waiting = gate();
  const epics = [];
  for (const key of ["a", "b", "c"])
    epics.push(await laptop.begin({ [key]: { does: inTurn(put(key), waiting.before(handIn())) } }, "--on", "any"));
  expect(epics.map(({ remote }) => remote.worker).sort()).toEqual(["any", "one", "two"]);
  expect(epics[2].reason).toContain("busy with 1 epic");

  waiting.open();
  for (const epic of epics) expect((await laptop.wait(epic)).code).toBe(0);
  expect(laptop.requests()).toEqual([]);
});

test("a busy worker that could never take an epic says so at once, and not when a place is free", async () => {
  await using fleet = await createFleet();
  const { laptop } = fleet;
  await fleet.addWorker("box", { providers: { glm: {} } });
  const waiting = gate();
  const running = await laptop.begin({ first: { does: inTurn(put("first"), waiting.before(handIn())) } }, ...onBox);

  expect(await laptop.begin({ second: { provider: "deepseek" } }, ...onBox)).toMatchObject({
    code: 3,
    status: "paused",
    reason: expect.stringMatching(/^box cannot take it: .*deepseek/s),
  });

  waiting.open();
  expect((await laptop.wait(running)).code).toBe(0);
});

test("the laptop's limit on providers goes with the epic, and [repos] can keep a repository at home", async () => {
  await using fleet = await createFleet();
  const { laptop } = fleet;
  const box = await fleet.addWorker("box", {
    providers: { deepseek: {}, glm: {} },
    config: { review: { enabled: true } },
  });

  laptop.reconfigure({ repos: { [laptop.repo]: { providers: ["glm"] } } });
  const epic = await laptop.run({ greet: {} }, ...onBox);
  await laptop.hekate("retry", "greet");
  await laptop.hekate("add", "more");
  expect((await laptop.wait(epic)).code).toBe(0);
  expect([...new Set(box.requests().map(({ provider }) => provider))]).toEqual(["glm"]);

  laptop.reconfigure({ repos: { [laptop.repo]: { providers: ["claude"] } } });
  const refused = await laptop.begin({ other: {} }, ...onBox);
  expect(refused).toMatchObject({
    code: 3,
    status: "paused",
    reason: expect.stringContaining("box cannot take it: no provider can be used"),
  });

  laptop.reconfigure({ repos: { [laptop.repo]: { remote: false } }, remote: { epics: "box" } });
  expect(await laptop.hekate("run", "anything", ...onBox)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("[repos] keeps"),
  });
  expect(await laptop.run({ home: {} })).toMatchObject({ code: 0, remote: null });
});

test("the database itself refuses to run an epic that is for another machine, or to steer a copy", async () => {
  await using fleet = await createFleet({ config: { planner: { approve: true } } });
  await fleet.addWorker("box");
  const { id } = await fleet.laptop.begin({ greet: {} }, ...onBox);
  using db = openDatabase({ path: join(fleet.laptop.state, "hekate.db") });

  expect(() => claimWorker(db, { role: "opener", epicId: id })).toThrow("another machine");
  expect(() => transitionEpic(db, id, "cancel")).toThrow("another machine");
  expect(() => transitionTask(db, `${id}.greet`, "skip")).toThrow("another machine");
});

testWith("chromium")("the dashboard shows a remote epic, steers it, and says when its owner has gone", async () => {
  await using fleet = await createFleet({ config: { planner: { approve: true } } });
  const { laptop } = fleet;
  const box = await fleet.addWorker("box");
  const waiting = gate();
  const epic = await laptop.begin({ greet: { does: inTurn(put("greet.txt"), waiting.before(handIn())) } }, ...onBox);
  const dashboard = await startDashboard(laptop, "--json");
  await using browser = await launchBrowser();
  await using tab = await visit(browser, { url: dashboard.control });

  await tab.page.getByText("on box").waitFor();
  await tab.page.getByRole("button", { name: /^Approve/ }).click();
  await waiting.reached;
  const read = async (route) => (await dashboard.get(route, { id: `${epic.id}.greet` })).text();
  await until(
    async () => (await read("/api/diff")).includes("greet.txt") && (await read("/api/log")).includes("greet.txt"),
  );

  await box.stop();
  await tab.page.getByText(/on box, out of reach since/).waitFor();
  await box.serve();
  waiting.open();
  await tab.page.getByRole("button", { name: /^Merge/ }).waitFor();
  expect(tab.complaints).toEqual([]);
});
