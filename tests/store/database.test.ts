import { Database } from "bun:sqlite";
import { expect, test } from "bun:test";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { openDatabase } from "../../src/store/database.ts";
import { MIGRATIONS } from "../../src/store/migrations.ts";
import { createSandbox } from "../support/sandbox.ts";

const NEXT = [...MIGRATIONS, "ALTER TABLE epics ADD COLUMN colour TEXT NOT NULL DEFAULT 'red'"];

test("a later release migrates the database, and this one can still use it", async () => {
  await using box = await createSandbox();
  const path = join(box.state, "hekate.db");
  await box.hekate("status");
  using later = openDatabase({ path, migrations: NEXT });
  expect(later.query("SELECT colour FROM epics").all()).toEqual([]);
  expect((await box.hekate("status")).code).toBe(0);
  expect(later.query("PRAGMA user_version").get().user_version).toBe(NEXT.length);
});

test.each(["reap", "statusline"])("hekate %s takes no write lock for a checkpoint as it exits", async (name) => {
  await using box = await createSandbox();
  const path = join(box.state, "hekate.db");
  using running = openDatabase({ path });
  running.run("CREATE TABLE written (value)");

  expect((await box.hekate(name)).code).toBe(0);
  expect(statSync(`${path}-wal`).size).toBeGreaterThan(0);
});

test.each([
  [
    "from a release that changed its meaning",
    true,
    "PRAGMA user_version = 99",
    /newer Hekate.*untouched\nhint: upgrade/,
  ],
  ["of another program", false, "CREATE TABLE recipes (name)", /not a Hekate database.*untouched/],
])("a database %s is refused untouched", async (_which, ours, statement, message) => {
  await using box = await createSandbox();
  const path = join(box.state, "hekate.db");
  if (ours) await box.hekate("status");
  const db = new Database(path);
  db.run(statement);
  db.close();
  const before = readFileSync(path);

  expect(await box.hekate("status")).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
  expect(await box.hook("Stop")).toMatchObject({ code: 0, stdout: "" });
  expect(readFileSync(path).equals(before)).toBe(true);
});

test("many processes can create the database at once", async () => {
  await using box = await createSandbox();
  const results = await Promise.all(Array.from({ length: 16 }, () => box.hekate("status", "--json")));
  expect(results.map(({ code, stderr }) => [code, stderr])).toEqual(results.map(() => [0, ""]));
});
