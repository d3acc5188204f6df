// What lands is all of the work, and stands alone.

import { expect, test } from "bun:test";
import { renameSync } from "node:fs";
import { join } from "node:path";
import { bash, inTurn } from "../support/model.ts";
import { until, writeFiles } from "../support/sandbox.ts";
import { createWorld, gate, perPrompt, writes } from "../support/world.ts";

test("a scaffolder's repository lands as files, and a link out of the tree or a stash goes back to its agent", async () => {
  await using world = await createWorld({ files: { ".gitignore": "data/\n" } });
  const epic = await world.run({
    nested: { does: inTurn(bash("git init -q web && touch web/index.html nested.txt")) },
    link: { does: perPrompt(inTurn(bash('ln -s "$HEKATE_REPO/data" data; touch link.txt')), inTurn(bash("rm data"))) },
    stash: {
      does: perPrompt(inTurn(bash("touch aside.txt; git stash -qu; touch stash.txt")), inTurn(bash("git stash pop"))),
    },
  });
  expect(world.requests("link").at(-1).prompts[1]).toContain("a link that leaves the project, data ->");
  const landed = await world.git("diff", "--name-only", "main", epic.branch);
  expect(landed.split("\n")).toEqual(["aside.txt", "link.txt", "nested.txt", "stash.txt", "web/index.html"]);
  expect(await world.worktrees()).toEqual([]);
});

test("an agent that switches to an older branch does not undo what has landed", async () => {
  await using world = await createWorld();
  const does = perPrompt(inTurn(bash("git checkout -q main && touch b.txt")), inTurn(bash("git checkout -q -")));
  const epic = await world.run({ a: {}, b: { depends_on: ["a"], does } });
  expect(world.requests("b").at(-1).prompts[1]).toContain("and so undoes a.txt");
  expect(await world.git("diff", "--name-only", "main", epic.branch)).toBe("a.txt\nb.txt");
});

test("a landing does not move the branch under another agent", async () => {
  await using world = await createWorld();
  const held = gate();
  const begun = await world.begin({
    slow: { does: held.before(writes("slow.txt")) },
    quick: { does: async (request) => held.reached.then(() => writes("quick.txt")(request)) },
  });
  await until(async () => (await world.epic(begun)).task("quick").commit);
  held.open();
  expect(await world.git("diff", "--name-only", "main", (await world.wait(begun)).branch)).toBe("quick.txt\nslow.txt");
});

test("work inside a submodule goes back with the reason, and is never dropped", async () => {
  await using world = await createWorld({ config: { agents: { attempts: 1 } } });
  await world.git("config", "--global", "protocol.file.allow", "always");
  await world.git("clone", "-q", world.repo, join(world.dir, "library"));
  await world.git("submodule", "add", "-q", join(world.dir, "library"), "lib");
  await world.commit({});
  const epic = await world.run({
    edits: { does: inTurn(bash("touch lib/new edits.txt")) },
    commits: { does: inTurn(bash("cd lib && git commit -q --allow-empty -m Inside")) },
  });
  for (const key of ["edits", "commits"]) {
    expect(epic.task(key)).toMatchObject({ status: "failed", outcomes: ["flagged", "left_out"] });
    expect(epic.task(key).reason).toContain("inside a submodule");
  }
  expect(epic.notes.filter((note) => note.includes("was kept"))).toHaveLength(2);
});

test("files whose line ends were never normalised are no work", async () => {
  await using world = await createWorld({ files: { "a.txt": "one\r\n" }, config: { agents: { attempts: 1 } } });
  writeFiles(world.repo, { ".gitattributes": "* text eol=lf\n" });
  await world.git("add", ".gitattributes");
  await world.git("commit", "-qm", "Set line ends");
  const epic = await world.run({ a: { does: inTurn(bash("touch a.txt")) } });
  expect(epic.task("a").outcomes).toEqual(["empty"]);
});

test("merge overwrites no ignored file, suggests nothing that would, and warns of a dropped base", async () => {
  await using world = await createWorld({ files: { ".gitignore": "data/\n" } });
  await world.commit({ "dropped.txt": "" }, "A mistake");
  const epic = await world.run({ a: { does: writes("data") } });
  await world.git("reset", "-q", "--hard", "HEAD^");
  writeFiles(world.repo, { "data/only-copy": "" });

  const refused = await world.hekate("merge", epic.id);
  expect(refused.stderr).toContain("your untracked or ignored data would be overwritten");
  expect(refused.stderr).not.toContain("git merge");
  renameSync(join(world.repo, "data"), join(world.dir, "data"));
  expect((await world.hekate("merge", epic.id)).stderr).toMatch(/lacks or has dropped.*A mistake/s);
});
