import { expect, test } from "bun:test";
import { runUnruly } from "./unruly.ts";

test("no unruly agent's task is complete without all of its work, lands junk, or spends without bound", async () => {
  const { broken, stages } = await runUnruly(1, 4);
  expect(broken).toEqual([]);
  expect(stages).toContain("landed");
});
