import { expect, test } from "bun:test";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { executeCheck } from "../../src/checks/executor.ts";
import { configFrom } from "../../src/config/config.ts";
import { git } from "../../src/git/git.ts";
import { createSandbox, writeFiles } from "../support/sandbox.ts";
import { withVariables } from "../support/variables.ts";

/** Checks a tree that adds new.txt, in a home that has no database. */
async function check(setup, ...commands) {
  await using box = await createSandbox();
  const home = join(box.home, "executor");
  using _home = withVariables({ HOME: box.home, HEKATE_HOME: home });
  writeFiles(box.repo, { "new.txt": "from the tree\n" });
  await git(box.repo, ["add", "new.txt"]);
  const change = { base: await git(box.repo, ["rev-parse", "HEAD"]), tree: await git(box.repo, ["write-tree"]) };
  writeFiles(box.repo, { "new.txt": "from the checkout\n" });

  const recipe = { setup, copy: [], env: { GREETING: "slot {slot}" }, timeout: 60_000 };
  const project = { id: "job", repo: box.repo, gitDir: join(box.repo, ".git"), recipe, searchPath: "/usr/bin:/bin" };
  const job = { project, change, commands: commands.map((run) => ({ run, timeout: 60_000 })) };
  const outputs = [];
  const last = await executeCheck(configFrom({}), job, { onResult: ({ output }) => outputs.push(output) });
  return { last, outputs, files: readdirSync(home) };
}

test("a check runs on its tree with its set-up and environment, until a command fails, and needs no database", async () => {
  const commands = ["cat new.txt built", "echo $GREETING; exit 3", "echo unreached"];
  const { last, outputs, files } = await check("echo set up > built", ...commands);
  expect(outputs).toEqual(["from the tree\nset up", "slot 0\n[exit 3]"]);
  expect(last).toMatchObject({ command: commands[1], passed: false });
  expect(files.toSorted()).toEqual(["locks", "worktrees"]);
});

test("a failed set-up is the result, and no command runs", async () => {
  const { last, outputs } = await check("exit 1", "true");
  expect(last).toMatchObject({ command: "exit 1", passed: false });
  expect(outputs).toEqual([]);
});
