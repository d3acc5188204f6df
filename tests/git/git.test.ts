import { expect, test } from "bun:test";
import { git } from "../../src/git/git.ts";
import { fileAt } from "../../src/git/repository.ts";
import { createSandbox, writeFiles } from "../support/sandbox.ts";
import { withVariables } from "../support/variables.ts";

test("a failure names git's command, and not an option before it", async () => {
  await using box = await createSandbox();
  await expect(git(box.repo, ["--literal-pathspecs", "rev-list", "nowhere"])).rejects.toThrow("git rev-list failed");
});

test("a git that is killed has not said that a file is missing", async () => {
  await using box = await createSandbox();
  expect(await fileAt(box.repo, "HEAD", "missing.txt")).toBeUndefined();
  writeFiles(box.bin, { git: "#!/bin/sh\nkill -9 $$\n" });
  using _path = withVariables({ PATH: box.bin });
  await expect(fileAt(box.repo, "HEAD", "missing.txt")).rejects.toThrow("git cat-file failed");
});
