import { expect, test } from "bun:test";
import { writeFiles } from "../support/sandbox.ts";
import { createWorld } from "../support/world.ts";

/** Runs an epic whose base is red, lets the user mend that, and retries. */
async function retriedAfter(world, mend) {
  const red = await world.run({ a: {} });
  expect(red).toMatchObject({ code: 1, reason: expect.stringContaining("red before any agent") });
  const fix = await mend(red);
  await world.hekate("retry");
  const epic = await world.wait(red);
  expect(epic.code).toBe(0);
  expect(await world.git("rev-parse", `${epic.branch}^`)).toBe(fix);
  return { epic, fix, red };
}

const RED = { check: "test -e mended.txt" };

test("a retry after a red base starts from the commit that mends it", async () => {
  await using world = await createWorld(RED);
  const { epic, fix } = await retriedAfter(world, () => world.commit({ "mended.txt": "" }));
  expect(epic.base).toBe(fix);
});

test("the fix may be an amendment of the red commit", async () => {
  await using world = await createWorld(RED);
  const { epic, fix } = await retriedAfter(world, async () => {
    writeFiles(world.repo, { "mended.txt": "" });
    await world.git("add", "-A");
    await world.git("commit", "-q", "--amend", "--no-edit");
    return world.git("rev-parse", "HEAD");
  });
  expect(epic.base).toBe(fix);
});

test("a fix on the epic's own branch is kept as part of the epic", async () => {
  await using world = await createWorld(RED);
  const { epic, red } = await retriedAfter(world, async ({ branch }) => {
    await world.git("switch", "-q", branch);
    const fix = await world.commit({ "mended.txt": "" });
    await world.git("switch", "-q", "main");
    await world.commit({ "unrelated.txt": "" });
    return fix;
  });
  expect(epic.base).toBe(red.base);
});
