// The least that an agent's PreToolUse hook can do with the same libraries: validate, look at the disk or parse, ask once.
import { Database } from "bun:sqlite";
import { readFileSync, realpathSync } from "node:fs";
import * as v from "valibot";

const schema = v.object({ cwd: v.string(), tool_input: v.object({ command: v.optional(v.string()) }) });
const { cwd, tool_input } = v.parse(schema, JSON.parse(readFileSync(0, "utf8")));
if (tool_input.command) (await import("unbash")).parse(tool_input.command);
else realpathSync(cwd);

const db = new Database(`${process.env.HEKATE_HOME}/hekate.db`);
const worker = db.query("SELECT stopping FROM workers WHERE id = ?").get(process.env.HEKATE_ATTEMPT ?? "");
db.close();
process.exit(worker ? 0 : 1);
