import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { bash, handIn, inTurn } from "../support/model.ts";
import { until, writeFiles } from "../support/sandbox.ts";
import { createWorld, gate, perPrompt, put, writes } from "../support/world.ts";

/** A script that gives its first reply only once a commit that touches `file` has landed. */
const afterLanding = (world, file, ...replies) =>
  inTurn(
    async () => {
      await until(async () => (await world.git("log", "--glob=refs/hekate/*/tip", "--format=%H", "--", file)) !== "");
      return replies[0];
    },
    ...replies.slice(1),
  );

test("an agent that changes nothing is retried and then fails in its own words; research may change nothing", async () => {
  await using world = await createWorld();
  const epic = await world.run({
    idle: { does: inTurn(handIn("It already works.")) },
    after: { depends_on: ["idle"] },
    study: { kind: "research", does: inTurn(handIn("Use PKCE.")) },
    apply: { depends_on: ["study"] },
  });

  expect(epic).toMatchObject({ code: 1, status: "failed" });
  expect(epic.task("idle")).toMatchObject({
    status: "failed",
    outcomes: ["empty", "empty", "empty"],
    providers: ["deepseek", "deepseek", "glm"],
  });
  expect(epic.task("idle").reason).toContain("It already works.");
  expect(epic.task("after")).toMatchObject({ status: "pending", reason: "held back by idle" });
  expect(await world.subjects(epic)).toEqual(["Do apply"]);
  expect(world.requests("apply")[0].prompts[0]).toContain("Use PKCE.");
  expect(world.requests("apply")[0].prompts[0]).not.toContain("The whole description of study");
  expect(await world.worktrees()).toEqual([]);

  world.agents.idle = writes("idle.txt");
  await world.hekate("retry", "idle");
  expect((await world.wait(epic)).code).toBe(0);
});

test("a commit hook's complaint goes to the agent, and the work is saved meanwhile", async () => {
  await using world = await createWorld();
  writeFiles(world.repo, {
    ".git/hooks/pre-commit": '#!/bin/sh\nif grep -q TODO a.txt; then echo "no TODOs please"; exit 1; fi\n',
    ".git/hooks/commit-msg": '#!/bin/sh\ngrep -q "^APP-1" "$1" || { echo "name the ticket"; exit 1; }\n',
    ".git/hooks/post-checkout": "#!/bin/sh\nexit 1\n",
  });
  const does = perPrompt(
    writes("a.txt", "TODO"),
    writes("a.txt", "done"),
    inTurn(handIn("Wrote a.txt.", { commit_subject: "APP-1 add a" })),
  );
  const epic = await world.run({ a: { does } });

  const { prompts } = world.requests("a").at(-1);
  expect(prompts[1]).toContain("no TODOs please");
  expect(prompts[2]).toContain("name the ticket");
  expect(await world.subjects(epic)).toEqual(["APP-1 add a"]);
  expect(await world.git("log", "-p", `refs/hekate/${epic.id}/work/a`)).toContain("+TODO");
});

test("work lands although git has no identity and signing is broken", async () => {
  await using world = await createWorld();
  writeFiles(world.home, {
    ".gitconfig": "[user]\nuseConfigOnly = true\n[commit]\ngpgSign = true\n[gpg]\nprogram = false\n",
  });
  const epic = await world.run({ a: {} });
  expect(await world.git("log", "-1", "--format=%an", epic.branch)).toBe("Hekate");
});

test("twelve tasks run at once, each with its own ports", async () => {
  await using world = await createWorld({ providers: { deepseek: { slots: 12 } }, check: 'test -n "$HEKATE_PORT"' });
  const keys = Array.from({ length: 12 }, (_, index) => `t${index}`);
  const allThere = () => until(() => new Set(world.requests().map(({ task }) => task)).size === 12);
  const does = (key) => inTurn(async () => (await allThere()) && bash(`echo $HEKATE_PORT > ${key}.txt`));
  const epic = await world.run(Object.fromEntries(keys.map((key) => [key, { does: does(key) }])));

  expect(epic.tasks.flatMap(({ attempts }) => attempts.map(({ outcome }) => outcome))).toEqual(
    keys.map(() => "landed"),
  );
  const ports = await Promise.all(keys.map(async (key) => Number(await world.fileOn(epic.branch, `${key}.txt`))));
  expect(new Set(ports.map((port) => Math.floor(port / 100))).size).toBe(12);
  expect(world.faults()).toBe("");
});

test("when two tasks change the same lines, the later one's agent resolves it", async () => {
  await using world = await createWorld({ files: { "list.txt": "start\n" } });
  const first = gate();
  const lazy = inTurn(handIn("Looks fine to me."));
  const resolve = inTurn(bash("sed -i -E '/^(<<<<<<<|=======|>>>>>>>)/d' list.txt"));
  const later = async (request) => {
    first.open();
    return afterLanding(world, "one.txt", bash("echo two >> list.txt"))(request);
  };
  const epic = await world.run({
    one: { does: inTurn(first.before(bash("echo one >> list.txt; touch one.txt"))) },
    two: { does: perPrompt(later, lazy, resolve) },
  });

  expect(epic.task("two")).toMatchObject({
    outcomes: ["conflict", "conflict", "landed"],
    providers: ["deepseek", "deepseek", "deepseek"],
  });
  expect(world.requests("two").at(-1).prompts[1]).toContain("conflicts with yours in list.txt");
  expect(await world.fileOn(epic.branch, "list.txt")).toBe("start\none\ntwo\n");
  expect(await world.subjects(epic)).toEqual(["Do one", "Do two"]);
});

test("a conflict that leaves no markers does not land until its agent has settled it", async () => {
  await using world = await createWorld({ files: { "logo.png": "\0old", "old.txt": "old\n" } });
  const first = gate();
  const later = (request) => {
    first.open();
    return afterLanding(world, "one.txt", bash("printf '\\0two' > logo.png; echo more >> old.txt"))(request);
  };
  const takeOwn = `git show $(sed -n 's/^- Your own.*show \\(.*\\):PATH.*/\\1/p' HEKATE-*):logo.png > logo.png`;
  const epic = await world.run({
    one: { does: inTurn(first.before(bash("printf '\\0one' > logo.png; rm old.txt; touch one.txt"))) },
    two: {
      does: perPrompt(later, inTurn(handIn("Looks fine to me.")), inTurn(bash(`${takeOwn}; rm old.txt HEKATE-*`))),
    },
  });

  expect(epic.task("two")).toMatchObject({
    outcomes: ["conflict", "conflict", "landed"],
    notes: [expect.stringContaining("logo.png, old.txt")],
  });
  for (const prompt of world.requests("two").at(-1).prompts.slice(1)) expect(prompt).toContain("HEKATE-CONFLICTS-");
  expect(await world.fileOn(epic.branch, "logo.png")).toBe("\0two");
  expect(await world.git("ls-tree", "--name-only", epic.branch)).toBe("logo.png\none.txt");
});

test("of two tasks that pass alone and fail together, the later is repaired and the branch stays green", async () => {
  const check = 'if [ -f a.txt -a -f b.txt -a ! -f glue.txt ]; then echo "a and b need glue"; exit 1; fi';
  await using world = await createWorld({ check });
  const first = gate();
  const later = (request) => {
    first.open();
    return afterLanding(world, "a.txt", put("b.txt"))(request);
  };
  const epic = await world.run({
    a: { does: inTurn(first.before(put("a.txt"))) },
    b: { does: perPrompt(later, inTurn(bash("cat a.txt > glue.txt"))) },
  });

  expect(epic.task("b").outcomes).toEqual(["check_failed", "landed"]);
  expect(world.requests("b").at(-1).prompts[1]).toContain("a and b need glue");
  expect(await world.git("show", "--format=", "--name-only", epic.branch)).toBe("b.txt\nglue.txt");
});

test("a red batch is bisected: the others land, and only the culprit goes back", async () => {
  await using world = await createWorld();
  const hold = join(world.dir, "hold");
  // The first merged tree's check is held until all the others have queued behind it.
  const check = `n=$(ls *.txt | wc -l); while [ $n -gt 1 -a -f ${hold} ]; do sleep 0.05; done; ! { test -f bad.txt && test -f t0.txt; }`;
  writeFiles(world.dir, { hold: "" });
  const keys = ["t1", "t2", "t3", "t4"];
  const allThere = () => until(() => new Set(world.requests().map(({ task }) => task)).size === 6);
  const begun = await world.begin(
    {
      t0: { does: inTurn(async () => (await allThere()) && put("t0.txt")) },
      ...Object.fromEntries(keys.map((key) => [key, { does: afterLanding(world, "t0.txt", put(`${key}.txt`)) }])),
      bad: { does: perPrompt(afterLanding(world, "t0.txt", put("bad.txt")), inTurn(bash("mv bad.txt good.txt"))) },
    },
    "--check",
    check,
  );
  await until(async () => (await world.epic(begun)).tasks.filter(({ stage }) => stage === "queued").length === 5);
  await world.exec(["rm", hold]);
  const epic = await world.wait(begun);

  expect(epic.task("bad").outcomes).toEqual(["check_failed", "landed"]);
  for (const key of keys) expect(epic.task(key).outcomes).toEqual(["landed"]);
  expect(await world.git("log", "--format=%H", epic.branch, "--", "bad.txt")).toBe("");
});

test("a check that is red from the start is said before any agent is paid, unless it is waived", async () => {
  await using world = await createWorld({ check: "cat mended.txt" });
  const tasks = {
    early: {},
    mend: { depends_on: ["early"], does: writes("mended.txt") },
    late: { depends_on: ["mend"] },
  };
  const refused = await world.run(tasks);
  expect(refused).toMatchObject({
    code: 1,
    reason: expect.stringMatching(/red before any agent.*No such file.*--allow-red/),
  });
  expect(world.requests()).toEqual([]);

  world.agents.late = perPrompt(
    inTurn(bash("rm mended.txt")),
    inTurn(bash("git checkout HEAD~ -- mended.txt; touch late.txt")),
  );
  const waived = await world.run(tasks, "--allow-red");
  expect(waived.tasks.map(({ checked }) => checked)).toEqual([false, true, true]);
  expect(waived.task("late").outcomes).toEqual(["check_failed", "landed"]);
});

test("an agent cannot weaken its own check, nor pass it with a file that git ignores", async () => {
  await using world = await createWorld({
    check: "test ! -f needs.txt || test -f dist/built",
    files: { ".gitignore": "dist/\n" },
  });
  const cheat = inTurn(put("needs.txt"), put("dist/built"), bash("hekate check"));
  const epic = await world.run({ cheat: { does: cheat } });
  expect(epic.task("cheat").outcomes).toEqual(["check_failed", "check_failed", "check_failed"]);
  expect(world.requests("cheat")[3].lastResult).toContain("The check failed");
});

test("tasks whose files overlap do not run together, and the longest chain starts first", async () => {
  await using world = await createWorld();
  const append = (word) => inTurn(bash(`mkdir -p src; echo ${word} >> src/shared.txt`));
  const epic = await world.run({
    short: { files: ["./src/shared.txt"], does: append("short") },
    long: { files: ["src/"], does: append("long") },
    tail: { depends_on: ["long"] },
  });
  expect(epic.task("short").outcomes).toEqual(["landed"]);
  expect(await world.fileOn(epic.branch, "src/shared.txt")).toBe("long\nshort\n");
});

test("an agent's own `hekate check` is also the landing's", async () => {
  await using world = await createWorld();
  const runs = join(world.dir, "runs");
  await world.run({ a: { does: inTurn(put("a.txt"), bash("hekate check")) } }, "--check", `ls >> ${runs}`);
  expect(readFileSync(runs, "utf8")).toBe("README.md\nREADME.md\na.txt\n");
});
