import { expect, test } from "bun:test";
import { holdsWork } from "../../src/git/is-merged.ts";
import { createSandbox } from "../support/sandbox.ts";

test("work counts as merged only once its last step is, even a step that only takes something out", async () => {
  await using box = await createSandbox();
  const isMerged = () => holdsWork(box.repo, "main", "work");
  await box.git("switch", "-qc", "work");
  await box.commit({ "a.txt": "a\n" });
  await box.commit({ "b.txt": "b\n" });
  await box.git("switch", "-q", "main");
  await box.commit({ "other.txt": "other\n" });
  await box.git("cherry-pick", "work^");
  expect(await isMerged()).toBe(false);
  await box.git("cherry-pick", "work");
  await box.commit({ "a.txt": "rewritten\n" });
  expect(await isMerged()).toBe(true);

  await box.git("switch", "-q", "work");
  await box.commit({ "c.txt": "c\n" });
  await box.git("switch", "-q", "main");
  await box.git("reset", "-q", "--hard", "main~3");
  await box.git("merge", "-q", "--squash", "work");
  await box.commit({}, "Squashed");
  expect(await isMerged()).toBe(true);

  await box.git("switch", "-q", "work");
  await box.git("revert", "--no-edit", "HEAD");
  expect(await isMerged()).toBe(false);
  await box.git("switch", "-q", "main");
  await box.git("cherry-pick", "work");
  expect(await isMerged()).toBe(true);
});
