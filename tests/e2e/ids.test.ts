import { expect, test } from "bun:test";
import { createWorld } from "../support/world.ts";

test("with no id, a command takes the latest epic, unless an earlier one has work that is not merged", async () => {
  await using world = await createWorld();
  const meant = async () => (await world.hekate("report", "--json")).json?.id;
  expect((await world.run({ never: {} }, "--check", "false")).status).toBe("failed");
  const first = await world.run({ one: {} });
  expect(await meant()).toBe(first.id);

  const second = await world.run({ two: {} });
  expect(await world.hekate("merge")).toMatchObject({
    code: 2,
    stderr: `error: this repository has several epics\nhint: name one: ${second.id}, ${first.id}\n`,
  });
  await world.hekate("merge", first.id);
  expect((await world.hekate("merge", "--json")).json.id).toBe(second.id);
  expect(await meant()).toBe(second.id);

  expect((await world.hekate("wait", { cwd: world.home })).stderr).toContain("is not in a git repository");
  expect((await world.hekate("status", "two")).stderr).toContain(`two is a task of the epic ${second.id}`);
});
