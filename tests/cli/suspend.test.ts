import { expect, test } from "bun:test";
import { join } from "node:path";
import { root } from "../../scripts/compile.ts";
import { openDatabase } from "../../src/store/database.ts";
import { processInfo } from "../../src/system/platform.ts";
import { createSandbox, until, writeFiles } from "../support/sandbox.ts";

const PROGRAM = `
import "${root}/scripts/preload.ts";
import { suspendBetweenTransactions } from "${root}/src/cli/interrupt.ts";
import { openDatabase, transaction } from "${root}/src/store/database.ts";
suspendBetweenTransactions();
const db = openDatabase();
for (const round of [1, 2]) {
  const continued = new Promise((resolve) => process.once("SIGCONT", resolve));
  transaction(db, () => {
    db.run("INSERT INTO peers VALUES (?, ?)", [String(round), process.pid]);
    process.kill(process.pid, "SIGTSTP");
  });
  const alive = setInterval(() => {}, 1000);
  await continued;
  clearInterval(alive);
}`;

test("Ctrl-Z in the middle of a transaction stops the command after it, each time", async () => {
  await using box = await createSandbox({ files: {} });
  writeFiles(box.dir, { "program.ts": PROGRAM });
  using db = openDatabase({ path: join(box.state, "hekate.db") });
  // The kernel stops only a job that has a shell to wake it.
  box.start(["bash", "-c", 'set -m; "$0" "$1" & sleep 600', process.execPath, join(box.dir, "program.ts")]);

  for (const round of ["1", "2"]) {
    const { revision: pid } = await until(() => db.query("SELECT revision FROM peers WHERE home = ?").get(round));
    await until(() => processInfo(pid).stopped);
    expect(db.run("DELETE FROM peers").changes).toBe(1);
    process.kill(pid, "SIGCONT");
  }
});
