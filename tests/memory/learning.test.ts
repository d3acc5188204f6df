import { expect, test } from "bun:test";
import { forgetLesson } from "../../src/memory/lessons.ts";
import { identifyRepository } from "../../src/memory/repository.ts";
import { createSandbox } from "../support/sandbox.ts";
import { withVariables } from "../support/variables.ts";
import { createHome, missingModule, teach } from "./support.ts";

test("a failure, a change and a pass make a lesson with the error, the fix, the task and the time", async () => {
  const [home, before] = [createHome(), Date.now()];
  const agent = home.agent("a");
  await agent.fails("cd /trees/a && npm  test 2>&1", missingModule("pg"));
  await agent.runs("cat package.json | grep pg");
  await agent.edits("src/db.js", "// db\nrequire('gp')", "// db\nrequire('pg')");
  await agent.runs("npm install pg");
  expect(home.lessons()).toEqual([]);
  await agent.runs("npm test");

  const [lesson, ...others] = home.lessons();
  expect(others).toEqual([]);
  expect(lesson).toMatchObject({ command: "npm test", error: "Error: Cannot find module 'pg'", task: "epic.a" });
  expect(lesson.advice).toBe(
    `It passed after the agent edited src/db.js ("require('gp')" became "require('pg')"), then ran \`npm install pg\`.`,
  );
  expect(lesson.learnedAt).toBeGreaterThanOrEqual(before);
  expect(home.events()).toEqual(["lesson_learned"]);
});

test.each([
  ["nothing changed in between", ["npm test"]],
  ["the agent only looked", ["ls -la", "git diff", "grep -r pg . 2>/dev/null", "npm test"]],
  ["a pattern only seemed to hold shell", ['grep -rn "pg\\|sql" src', "grep '=>' a.js", "npm test"]],
  ["the agent looked through filters", ["jq .name package.json", "find . | xargs grep pg", "git branch", "npm test"]],
  ["another command passed", ["npm install pg", "npm run lint", "git commit -m 'fix the tests'"]],
  ["a pipe hid the exit code", ["npm install pg", "npm test | tail"]],
  ["the failure was swallowed", ["npm install pg", "npm test || true", "true || true && npm test"]],
  ["a piped run was the only thing in between", ["npm test | tail", "npm test"]],
  ["too much changed to say what helped", [...Array.from({ length: 9 }, (_, n) => `touch ${n}`), "npm test"]],
])("nothing is learned when %s", async (_, commands) => {
  const home = createHome();
  await home.agent("a").fails("npm test", missingModule("pg"));
  for (const command of commands) await home.agent("a").runs(command);
  expect(home.lessons()).toEqual([]);
});

test("neither another session's pass nor a run in the background is evidence", async () => {
  const home = createHome();
  await home.agent("a").fails("npm test", missingModule("pg"));
  await home.agent("a").runs("npm install pg");
  await home.agent("b").runs("npm test");
  await home.agent("a").runs("npm test", false);
  expect(home.lessons()).toEqual([]);
});

test("a fix and its proof may be one command, and a redirection is a change", async () => {
  const home = createHome();
  await home.agent("a").fails("make", "Exit code 2");
  await home.agent("a").runs("echo 1 > VERSION && make && ls");
  expect(home.lessons()).toMatchObject([{ error: "", advice: "It passed after the agent ran `echo 1 > VERSION`." }]);
});

test("each error on the way to a pass gets the changes made since it", async () => {
  const home = createHome();
  const agent = home.agent("a");
  await agent.fails("npm test", missingModule("pg"));
  await agent.runs("npm ci");
  await agent.fails("npm test", "Error: the schema is out of date");
  await agent.runs("npm run migrate");
  await agent.runs("npm test");
  expect(Object.fromEntries(home.lessons().map(({ error, advice }) => [error, advice.match(/`.*`/)[0]]))).toEqual({
    "Error: Cannot find module 'pg'": "`npm ci`, then ran `npm run migrate`",
    "Error: the schema is out of date": "`npm run migrate`",
  });
});

test("memory goes on working when a later release has added columns to its tables", async () => {
  const home = createHome();
  for (const table of ["checkouts", "lessons", "givenLessons", "forgottenLessons", "openFailures"])
    home.db.run(`ALTER TABLE ${table} ADD COLUMN later TEXT`);
  forgetLesson(home.db, await teach(home));
  expect(home.lessons()).toEqual([]);
  await using box = await createSandbox();
  expect(await identifyRepository(home.db, box.repo)).toMatchObject({ root: await box.git("rev-parse", "HEAD") });
});

test("the same lesson learned twice is stored once", async () => {
  const home = createHome();
  await teach(home, "a");
  await teach(home, "b");
  expect(home.lessons()).toHaveLength(1);
});

test("no secret reaches any table", async () => {
  const home = createHome();
  const token = `ghp_${"x1".repeat(18)}`;
  const command = `deploy --token=${token}`;
  const variables = withVariables({ SHOP_PASSWORD: "correct-horse" });
  const agent = home.agent("a");
  await agent.fails(command, `Error: postgres://app:hunter2000@db refused ${token} and correct-horse`);
  variables[Symbol.dispose]();
  await agent.edits(".env.local", "PIN=1", "PIN=opensesame");
  await agent.edits("key.js", "", `-----BEGIN PRIVATE KEY-----\nMIIEvQIBADAN\n-----END PRIVATE KEY-----`);
  await agent.runs(`${"x".repeat(180)} ${token}`);
  const dump = () =>
    JSON.stringify(
      ["openFailures", "lessons", "ownValues", "events"].map((t) => home.db.query(`SELECT * FROM ${t}`).all()),
    );
  const whileOpen = dump();
  await agent.runs(command);
  expect(home.lessons()).toHaveLength(1);
  expect(whileOpen + dump()).not.toMatch(/ghp_|hunter2000|correct-horse|opensesame|MIIEvQ/);
});
