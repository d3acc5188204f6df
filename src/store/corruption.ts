import { existsSync, renameSync } from "node:fs";
import { paths } from "../config/paths.ts";
import { iso } from "../system/clock.ts";
import { codeOf } from "../system/errors.ts";
import { openDatabase } from "./database.ts";

export function isCorruptionError(error: unknown): boolean {
  return /^SQLITE_(CORRUPT|NOTADB)/.test(codeOf(error) ?? "");
}

/** Asks SQLite itself, since another process may have replaced the file since the error was seen. */
export function isCorrupt(): boolean {
  try {
    using db = openDatabase();
    return db.query("PRAGMA integrity_check(1)").values()[0]?.[0] !== "ok";
  } catch (error) {
    return isCorruptionError(error);
  }
}

/** Renames the database, with the files that belong to it, and returns its new path. Nothing is deleted. */
export function setDatabaseAside(): string {
  const aside = `${paths.database()}.damaged-${iso(Date.now()).replace(/[-:.]/g, "")}`;
  // The main file last: a new database must never be opened with the old one's write-ahead log.
  for (const suffix of ["-wal", "-shm", ""]) {
    if (existsSync(paths.database() + suffix)) renameSync(paths.database() + suffix, aside + suffix);
  }
  return aside;
}
