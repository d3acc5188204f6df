import { expect, test } from "bun:test";
import { existsSync, rmdirSync } from "node:fs";
import { join } from "node:path";
import { createBeadsWorld, testWithBeads } from "../support/beads.ts";
import { bash, handIn, inTurn } from "../support/model.ts";
import { until, writeFiles } from "../support/sandbox.ts";
import { answers, createWorld, gate, put, writes } from "../support/world.ts";

testWithBeads("a planned epic is created in Beads, and claims, failure, a retry and landings follow", async () => {
  await using world = await createBeadsWorld({ check: "true", config: { agents: { attempts: 1 } } });
  const working = gate();
  const begun = await world.begin({
    store: { complexity: 7, acceptance: ["tokens expire"], does: working.before(writes("store.txt")) },
    routes: { kind: "bugfix", depends_on: ["store"], does: inTurn(handIn("I cannot see how.")) },
  });
  const { prompts } = await working.reached;
  const running = await world.epic(begun);
  const [root, store] = [running.beads_id, running.task("store").beads_id];
  expect((await world.issues())[store]).toMatchObject({ status: "in_progress", assignee: `hekate/${begun.id}` });
  expect(prompts[0]).toContain(`bd create --parent ${root}`);

  working.open();
  const failed = await world.wait(begun);
  const routes = failed.task("routes").beads_id;
  const issues = await world.issues();
  expect(Object.keys(issues).sort()).toEqual([root, store, routes]);
  expect(issues[root]).toMatchObject({ title: "Sample epic", issue_type: "epic", status: "open" });
  expect(issues[store]).toMatchObject({
    parent: root,
    title: "Do store",
    description: "The whole description of store.",
    acceptance_criteria: "- tokens expire",
    metadata: { complexity: 7 },
    status: "closed",
    close_reason: `Landed as ${await world.git("rev-parse", failed.branch)} on ${failed.branch}`,
  });
  expect(issues[routes]).toMatchObject({ status: "blocked", issue_type: "bug" });
  expect(issues[routes].notes).toContain("I cannot see how.");
  expect(issues[routes].dependencies).toContainEqual(expect.objectContaining({ depends_on_id: store, type: "blocks" }));

  world.agents.routes = () => (world.requests("routes").length % 2 ? handIn() : put("routes.txt"));
  await world.hekate("retry", begun.id);
  expect(await world.wait(begun)).toMatchObject({ code: 0, status: "complete" });
  expect(world.processes()).toEqual([]);
  expect(Object.values(await world.issues()).map(({ status }) => status)).toEqual(["closed", "closed", "closed"]);
  expect(await world.git("status", "--porcelain")).toBe("");
  expect(world.faults()).toBe("");
});

testWithBeads("an agent files work in the main checkout's Beads, and none of Beads' files rides along", async () => {
  await using world = await createBeadsWorld({ env: { HEKATE_TIME_SCALE: "0.5" } });
  // What Beads' own pre-commit hook does from 1.0 on.
  world.meddle('[ "$1" != hooks ] || { echo {} >.beads/issues.jsonl; git add .beads; }');
  const hook = join(world.repo, ".beads/hooks/pre-commit");
  await Bun.write(hook, `${await Bun.file(hook).text()}\necho stamped >stamp.txt && git add stamp.txt\n`);
  const other = join(world.dir, "linked");
  await world.git("-c", "core.hooksPath=/dev/null", "worktree", "add", "-q", other);

  const afterHelp = gate();
  const does = (request) => {
    const [, own, root] = /the issue (\S+)\. .*--parent (\S+)`/.exec(request.prompts[0]);
    world.agents[`${root}.2`] = (asked) => {
      afterHelp.open();
      return writes("found.txt")(asked);
    };
    return inTurn(
      bash(`echo "$BEADS_DIR" >dir.txt; echo more >>.beads/README.md; git add -A; git commit -qm mine`),
      bash(`bd create --title=Found --parent ${root} --metadata '{"complexity":2}' && bd close ${own} -r Mine`),
      afterHelp.before(handIn()),
    )(request);
  };
  const { json: epic } = await world.hekate("run", "--json", "--plan", world.planFile({ finder: { does } }), {
    cwd: other,
  });

  expect(epic.tasks.map(({ status }) => status)).toEqual(["complete", "complete"]);
  expect(await world.fileOn(epic.branch, "dir.txt")).toBe(`${world.repo}/.beads\n`);
  expect(await world.git("diff", "--name-only", epic.base, epic.branch)).toBe("dir.txt\nfound.txt\nstamp.txt");
  const own = (await world.issues())[epic.tasks[0].beads_id];
  expect(own).toMatchObject({ status: "closed", close_reason: "Mine", notes: expect.stringContaining("Landed as") });
});

testWithBeads("Beads follows approval, a revised plan, a skip and a cancel", async () => {
  await using world = await createBeadsWorld({ config: { planner: { approve: true } } });
  const working = gate();
  const epic = await world.run({ slow: { does: working.before(handIn("Never.")) }, later: { depends_on: ["slow"] } });
  expect([epic.code, await world.issues()]).toEqual([3, {}]);

  await world.hekate("approve", epic.id);
  await working.reached;
  await until(async () => Object.keys(await world.issues()).length === 3);
  const later = { title: "Revised", complexity: 4, depends_on: ["extra"] };
  world.planner = answers(world.plan({ extra: { depends_on: ["slow"] }, later }));
  expect((await world.hekate("revise", epic.id, "add a step")).code).toBe(0);
  const revised = await until(async () => Object.values(await world.issues()).find(({ title }) => title === "Revised"));
  const blockers = revised.dependencies.filter(({ type }) => type === "blocks").map((edge) => edge.depends_on_id);
  expect([revised.metadata.complexity, blockers]).toEqual([4, [`${revised.parent}.3`]]);

  await world.hekate("skip", `${epic.id}.later`);
  await world.hekate("cancel", epic.id);
  const cancelled = await world.wait(epic);
  const issues = await world.issues();
  expect(issues[cancelled.task("slow").beads_id].status).toBe("open");
  expect(issues[cancelled.task("slow").beads_id].assignee).toBeUndefined();
  expect(issues[cancelled.task("later").beads_id].close_reason).toStartWith("Skipped");
  expect(issues[cancelled.beads_id].notes).toContain("was cancelled");
});

testWithBeads("a plan that is revised while Beads is being told of the one before keeps its own order", async () => {
  await using world = await createBeadsWorld();
  const held = join(world.dir, "held");
  // The last write for each plan is made, and then its caller is kept waiting.
  world.meddle(`case "$*" in *create*--deps=* | *"dep add"*)
    "$real" "$@" && mkdir '${held}'
    while [ -d '${held}' ]; do sleep 0.05; done
    exit
  esac`);
  const working = gate();
  const does = working.before(handIn("Never."));
  const epic = await world.begin({ first: { does }, second: { does }, later: { depends_on: ["first"] } });
  const order = async () => (await world.epic(epic)).task("later").depends_on;

  for (const blocker of ["second", "first"]) {
    await until(() => existsSync(held));
    world.planner = answers(world.plan({ later: { depends_on: [blocker] } }));
    expect((await world.hekate("revise", epic.id, `put it after ${blocker}`)).code).toBe(0);
    await until(async () => (await order()).join() === `${epic.id}.${blocker}`);
    if (blocker === "first") world.mend();
    rmdirSync(held);
  }

  await world.hekate("cancel", epic.id);
  const cancelled = await world.wait(epic);
  const { dependencies } = (await world.issues())[cancelled.task("later").beads_id];
  const blockers = dependencies.filter(({ type }) => type === "blocks").map((edge) => edge.depends_on_id);
  expect([await order(), blockers]).toEqual([[`${epic.id}.first`], [cancelled.task("first").beads_id]]);
});

test("without Beads, or with it turned off, bd is never run", async () => {
  await using world = await createWorld();
  writeFiles(world.bin, { bd: `#!/bin/sh\ntouch '${world.dir}/called'\n` });
  expect(await world.run({ one: {} })).toMatchObject({ code: 0, beads_id: null });
  expect(existsSync(join(world.repo, ".beads"))).toBe(false);
  expect((await world.hekate("run", "--beads", "t-1")).stderr).toContain("does not use Beads");

  await world.commit({ ".beads/metadata.json": "{}" });
  world.reconfigure({ beads: { enabled: false } });
  expect(await world.run({ two: {} })).toMatchObject({ code: 0, beads_id: null });
  const refused = await world.hekate("run", "--beads", "t-1");
  expect([refused.code, refused.stderr]).toEqual([2, expect.stringContaining("turned off")]);
  expect(existsSync(join(world.dir, "called"))).toBe(false);
});
