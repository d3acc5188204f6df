import { Database } from "bun:sqlite";
import { expect, test } from "bun:test";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { openDatabase } from "../../src/store/database.ts";
import { MIGRATIONS } from "../../src/store/migrations.ts";
import { createWorld } from "../support/world.ts";

const stored = (name) => readFileSync(join(import.meta.dir, "formats", name), "utf8");
const schemaOf = (db) => db.query("SELECT name, sql FROM sqlite_schema ORDER BY name").all();

test.each(MIGRATIONS.map((_, index) => index + 1))(
  "format %d opens whole, and its paused epic finishes",
  async (version) => {
    await using world = await createWorld({ files: {} });
    await world.exec(["git", "fast-import", "--quiet"], { stdin: stored(`${version}.git`) });
    const path = join(world.state, "hekate.db");
    rmSync(path, { force: true });
    {
      using old = new Database(path);
      old.run("PRAGMA journal_mode = WAL");
      old.run(stored(`${version}.sql`).replaceAll("{PATH}", world.env.PATH).replaceAll("{SANDBOX}", world.dir));
    }

    // An edit to a released migration would leave those who have that format with other tables than a new user's.
    using migrated = openDatabase({ path });
    using fresh = openDatabase({ path: join(world.dir, "fresh.db") });
    expect(schemaOf(migrated)).toEqual(schemaOf(fresh));

    const [finished, paused, copy] = (await world.status()).epics;
    if (version >= 3) expect((await world.hekate("diff", copy.id)).stdout).toContain("+elsewhere.txt");
    expect(finished).toMatchObject({ status: "complete", tasks: [{ attempts: [{ outcome: "landed" }] }] });
    expect(finished.cost_usd).toBeGreaterThan(0);
    expect((await world.hekate("memory", "search", "migrations")).stdout).toContain(
      "Run the migrations before the tests.",
    );

    await world.hekate("resume", paused.id);
    expect((await world.wait(paused)).code).toBe(0);
    expect(await world.git("diff", "--name-only", "main", paused.branch)).toBe("first.txt\nhalf.txt\nlast.txt");
    expect(world.requests("last")[0].prompts[0]).toContain("Keep it short.");
  },
);
