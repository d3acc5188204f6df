// Records events in the given database at a steady rate, each in its own transaction, until it is ended.
import "../../scripts/preload.ts";
import { openDatabase } from "../../src/store/database.ts";
import { recordEvent } from "../../src/store/events.ts";

const [path, perSecond] = process.argv.slice(2);
const db = openDatabase({ path });
const start = performance.now();
for (let written = 1; ; written++) {
  recordEvent(db, "tool_use", { session: "busy", tool: "Bash", input: { command: "npm test" } });
  await Bun.sleep(Math.max(0, start + (written * 1000) / Number(perSecond) - performance.now()));
}
