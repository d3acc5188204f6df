import { expect, test } from "bun:test";
import { bash, handIn, inTurn } from "../support/model.ts";
import { addOrigin } from "../support/origin.ts";
import { createWorld, gate, put, writes } from "../support/world.ts";

test("sync merges the base's newer commits without an agent, from the remote when that is ahead", async () => {
  await using world = await createWorld({ check: "true" });
  const hub = await addOrigin(world);
  const epic = await world.run({ greet: {} });
  expect((await world.hekate("sync")).stdout).toBe(`${epic.id} is up to date with main.\n`);

  await hub.push("main", { "theirs.txt": "theirs\n" });
  const head = await world.git("rev-parse", "HEAD");
  const { code, json } = await world.hekate("sync", "--json");

  expect([code, json.status]).toEqual([0, "complete"]);
  expect(json.tasks[1]).toMatchObject({ title: "Merge origin/main", checked: true, attempts: [] });
  expect(await world.git("rev-parse", `${epic.branch}^2`)).toBe(await hub.git("rev-parse", "main"));
  expect(await world.fileOn(epic.branch, "greet.txt")).toBe("greet.txt\n");
  expect(await world.git("rev-parse", "main")).toBe(head);
  expect((await world.hekate("diff")).stdout.match(/^diff .*/gm)).toEqual(["diff --git a/greet.txt b/greet.txt"]);
  expect(await world.hekate("sync", "--from", "nowhere")).toMatchObject({ code: 2 });
});

test("the diff of a merge that fast-forwarded shows all its commits", async () => {
  await using world = await createWorld();
  const epic = await world.run({ greet: {} });
  await world.git("switch", "-q", epic.branch);
  for (const path of ["one.txt", "two.txt"]) await world.commit({ [path]: "mine\n" });
  await world.hekate("sync");
  expect((await world.hekate("diff", `${epic.id}.merge`, "--stat")).stdout).toMatch(/one\.txt[\s\S]*two\.txt/);
});

test("a sync that conflicts goes to an agent, while the epic's own tasks go on", async () => {
  await using world = await createWorld({ check: "true" });
  const held = gate();
  const epic = await world.begin({
    ours: { does: writes("README.md", "ours\n") },
    later: { depends_on: ["ours"], does: held.before(writes("later.txt")) },
  });
  await held.reached;
  await world.commit({ "README.md": "theirs\n" });
  world.agents.sync = inTurn(bash("grep -v '^[<=>]' README.md > both && mv both README.md"), handIn("Kept both."));

  expect(await world.hekate("sync")).toMatchObject({ code: 0, stdout: expect.stringContaining("is active") });
  held.open();
  await world.wait(epic);
  expect((await world.hekate("merge", "--json")).json.how).toBe("fast-forward");
  expect(await world.fileOn("main", "README.md")).toBe("ours\ntheirs\n");
});

test("a sync that stays red never lands, and the next sync tries it again", async () => {
  await using world = await createWorld({ check: "! test -f bad.txt", config: { agents: { attempts: 1 } } });
  const epic = await world.run({ greet: {} });
  const tip = await world.git("rev-parse", epic.branch);
  await world.commit({ "bad.txt": "bad\n" });
  expect((await world.hekate("sync")).code).toBe(1);
  expect(await world.git("rev-parse", epic.branch)).toBe(tip);

  world.agents.sync = inTurn(bash("rm bad.txt"));
  expect((await world.hekate("sync", "--json")).json).toMatchObject({
    status: "complete",
    tasks: [{}, { checked: true }],
  });
});

test("revert takes one task out as a new commit, once, and can itself be reverted", async () => {
  await using world = await createWorld({ check: "true" });
  const epic = await world.run({ first: {}, second: { depends_on: ["first"] } });
  const reverted = await world.hekate("revert", "first");

  expect(reverted).toMatchObject({ code: 0, stderr: expect.stringContaining("what depends on first stays: second") });
  expect(await world.subjects(epic)).toEqual(["Do first", "Do second", 'Revert "Do first"']);
  expect(await world.git("diff", "--name-only", "main", epic.branch)).toBe("second.txt");
  expect((await world.epic(epic)).task("revert-first")).toMatchObject({ checked: true, attempts: [] });
  expect(await world.hekate("revert", "first")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("already reverted"),
  });

  await world.hekate("revert", "revert-first");
  expect(await world.fileOn(epic.branch, "first.txt")).toBe("first.txt\n");
});

test("a revert that conflicts with later work goes to an agent", async () => {
  await using world = await createWorld({ check: "true" });
  const epic = await world.run({
    first: { does: writes("list.txt", "one\n") },
    second: { depends_on: ["first"], does: writes("list.txt", "one\ntwo\n") },
  });
  world.agents["revert-first"] = inTurn(put("list.txt", "two\n"), bash("rm HEKATE-CONFLICTS-*"));

  expect((await world.hekate("revert", "first")).code).toBe(0);
  expect(world.requests("revert-first")[0].prompts[0]).toMatch(
    /has reverted task first[\s\S]*conflicts with yours in list\.txt/,
  );
  expect(await world.fileOn(epic.branch, "list.txt")).toBe("two\n");
});

test("a piped diff applies, whatever its files' encoding", async () => {
  await using world = await createWorld();
  const epic = await world.run({ menu: { does: inTurn(bash("printf 'caf\\351\\n' > menu.txt")) } });
  expect((await world.exec(["sh", "-c", "hekate diff | git apply --index"])).code).toBe(0);
  expect(await world.git("write-tree")).toBe(await world.git("rev-parse", `${epic.branch}^{tree}`));
});
