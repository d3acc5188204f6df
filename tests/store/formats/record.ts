// Stores an example of the current database format, with the repository that it speaks of: a finished epic, one that
// was paused in the middle of a task, and the copy of one that ran on another machine. Run it once for each new format;
// a stored example is never changed.

import { Database } from "bun:sqlite";
import { hostname } from "node:os";
import { join } from "node:path";
import { MIGRATIONS } from "../../../src/store/migrations.ts";
import { compileIfStale } from "../../support/binaries.ts";
import { createFleet } from "../../support/fleet.ts";
import { inTurn } from "../../support/model.ts";
import { gate, put } from "../../support/world.ts";

compileIfStale();
await using fleet = await createFleet({ check: "true", config: { review: { enabled: true } } });
const world = fleet.laptop;
await world.run({ done: {} });
await world.hekate("memory", "add", "Run the migrations before the tests.");
const waiting = gate();
const half = { depends_on: ["first"], does: inTurn(put("half.txt"), waiting.before({ hang: true })) };
const open = await world.begin({ first: {}, half, last: { depends_on: ["half"] } });
await waiting.reached;
await world.hekate("tell", "last", "Keep it short.");
await world.hekate("pause", open.id);
const box = await fleet.addWorker("box");
await world.run({ elsewhere: {} }, "--on", "box");
await world.quiet();

using db = new Database(join(world.state, "hekate.db"), { readonly: true });
const lines = ["user_version", "application_id"].map(
  (name) => `PRAGMA ${name} = ${db.query(`PRAGMA ${name}`).values()[0][0]};`,
);
const shadows = db.query("SELECT name FROM pragma_table_list WHERE type = 'shadow'").values().flat();
const objects = db
  .query("SELECT type, name, sql FROM sqlite_schema WHERE sql NOT NULL AND name NOT LIKE 'sqlite_%'")
  .all();
// Triggers come with their tables, so that loading the rows fills the search index as well.
const own = objects.filter(({ name }) => !shadows.includes(name));
lines.push(...own.map(({ sql }) => `${sql};`));
for (const { name } of own.filter(({ type, sql }) => type === "table" && !sql.includes("VIRTUAL"))) {
  const columns = db.query("SELECT name FROM pragma_table_info(?)").values(name).flat();
  const rows = db
    .query(`SELECT ${columns.map((column) => `quote("${column}")`).join(" || ', ' || ")} FROM ${name}`)
    .values();
  lines.push(...rows.map(([values]) => `INSERT OR REPLACE INTO ${name} VALUES (${values});`));
}

const stem = join(import.meta.dir, String(MIGRATIONS.length));
const portable = lines
  .join("\n")
  .replaceAll(world.env.PATH, "{PATH}")
  .replaceAll(world.dir, "{SANDBOX}")
  .replaceAll(box.dir, "/box")
  .replaceAll(`"${hostname()}"`, '"host"');
await Bun.write(`${stem}.sql`, `${portable}\n`);
await Bun.write(`${stem}.git`, `${await world.git("fast-export", "--glob=refs/*")}\n`);
