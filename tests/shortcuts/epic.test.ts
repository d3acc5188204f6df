import { expect, test } from "bun:test";
import { writeFiles } from "../support/sandbox.ts";
import { answers, createWorld, isPlanning } from "../support/world.ts";
import { page } from "./pages.ts";

test("a shortcut in an epic reaches the planner, and one in a task reaches that task's agent alone", async () => {
  await using world = await createWorld();
  // Left uncommitted, so that no worktree has them.
  writeFiles(world.repo, {
    ".claude/commands/house-style.md": page("", "Tables are plural."),
    ".claude/agents/dba.md": page("interactive: true", "Mind the locks."),
  });
  world.planner = answers(world.plan({ schema: { description: "Add the table, as ~dba." }, page: {} }));
  const { code } = await world.hekate("run", "Add invoices in ~house-style");

  const [schemaPrompt, pagePrompt] = ["schema", "page"].map((task) => world.requests(task)[0].prompts[0]);
  expect(code).toBe(0);
  expect(world.requests().find(isPlanning).prompts[0]).toContain("Tables are plural.");
  expect(schemaPrompt).toContain("Tables are plural.");
  expect(schemaPrompt).toMatch(/Instructions for ~dba:\n- Nobody attends this run.*Mind the locks/s);
  expect(pagePrompt).not.toContain("Mind the locks.");
  expect((await world.hekate("events")).stdout).toMatch(/executable.*dba/);
});
