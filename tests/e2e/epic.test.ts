import { expect, test } from "bun:test";
import { bash, handIn, inTurn, startModel } from "../support/model.ts";
import { answers, createWorld, put, writes } from "../support/world.ts";

test("an epic typed into the real Claude Code comes back as a tested branch", async () => {
  await using world = await createWorld({ real: true, check: "test -f README.md" });
  await using own = startModel();
  const tasks = {
    store: { complexity: 9, does: inTurn(put("store.txt"), handIn("The store is in store.txt.")) },
    routes: { complexity: 3, depends_on: ["store"], does: inTurn(bash("cp store.txt routes.txt")) },
  };
  world.planner = answers(world.plan(tasks, "OAuth login"));

  const typed = await world.claude(own, "Create Epic: add OAuth\nlogin with PKCE");
  const id = /epic (\S+),/.exec(typed.stdout)?.[1];
  await world.quiet();

  expect(own.requests).toEqual([]);
  expect(world.requests()[0].text).toContain("add OAuth\nlogin with PKCE");
  expect(world.requests()[0].tools).toContain("Read");
  expect(world.requests()[0].tools).not.toContainAnyValues(["Bash", "Edit", "Write"]);
  expect(await world.fileOn(`hekate/${id}`, "routes.txt")).toBe("store.txt\n");
  expect(world.requests("routes")[0].prompts[0]).toContain("The store is in store.txt.");

  const epic = await world.epic({ id });
  expect(epic.status).toBe("complete");
  expect(epic.tasks.map(({ provider, checked }) => [provider, checked])).toEqual([
    ["claude", true],
    ["deepseek", true],
  ]);

  await world.claude(own, "How is it going?");
  await world.claude(own, "And now?");
  expect(own.requests.map(({ text }) => text.includes(`Epic ${id} is complete`))).toEqual([true, false]);
  expect(world.faults()).toBe("");
});

test("each task lands as one commit with its trailers, and nothing is left behind", async () => {
  await using world = await createWorld({ check: "true" });
  const twoCommits = inTurn(
    put("a.txt"),
    bash("git add -A && git commit -qm one"),
    put("b.txt"),
    handIn("Added a and b."),
  );
  const epic = await world.run({
    first: { does: twoCommits, complexity: 6 },
    second: { does: writes("c.txt"), depends_on: ["first"] },
  });

  expect(epic).toMatchObject({ code: 0, status: "complete", branch: `hekate/${epic.id}` });
  expect(await world.subjects(epic)).toEqual(["Do first", "Do second"]);
  expect(await world.git("log", "-1", "--format=%an%n%b", `${epic.branch}^`)).toBe(
    `Test User\nAdded a and b.\n\nHekate-Task: ${epic.id}.first\nHekate-Provider: glm\nHekate-Model: glm-5.3`,
  );
  expect(await world.git("ls-tree", "--name-only", epic.branch)).toBe(".hekate.toml\nREADME.md\na.txt\nb.txt\nc.txt");
  expect(await world.git("branch", "--format=%(refname:short)")).toBe(`${epic.branch}\nmain`);
  expect(await world.worktrees()).toEqual([]);
  expect(world.processes()).toEqual([]);
  expect(world.faults()).toBe("");
});

test("an answer that is larger than a pipe holds comes out whole", async () => {
  await using world = await createWorld({ config: { planner: { approve: true } } });
  const epic = await world.run(Object.fromEntries(Array.from({ length: 3000 }, (_, n) => [`t${n}`, {}])));
  expect(epic.tasks).toHaveLength(3000);
});
