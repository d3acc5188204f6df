import { Database } from "bun:sqlite";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { paths } from "../config/paths.ts";
import { type Db, openDatabase } from "../store/database.ts";
import { HekateError, messageOf } from "../system/errors.ts";
import { oneLine } from "../system/text.ts";
import type { Scratch } from "./scratch.ts";

/** Opens a copy of the database, because opening the real one could migrate or move it. Throws if it is damaged. */
export function copyOfState({ folder }: Scratch): Db | undefined {
  const real = paths.database();
  const copy = join(folder, "state.db");
  if (!existsSync(real)) return undefined;
  try {
    // A read-only connection would leave its -wal and -shm files behind.
    using db = new Database(real, { readwrite: true });
    db.run("PRAGMA busy_timeout = 10000");
    const verdict = db.query("PRAGMA quick_check(1)").values()[0]?.[0];
    if (verdict !== "ok") throw new Error(String(verdict));
    db.run("VACUUM INTO ?", [copy]);
  } catch (cause) {
    throw new HekateError(`${real} cannot be read: ${oneLine(messageOf(cause))}`, {
      hint: "check its permissions, or move it away to start afresh; each epic's work stays in git, under refs/hekate/",
      cause,
    });
  }
  try {
    return openDatabase({ path: copy });
  } catch (error) {
    if (error instanceof HekateError) throw new HekateError(error.message.replace(copy, real), { hint: error.hint });
    throw error;
  }
}
