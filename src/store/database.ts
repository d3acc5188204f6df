import { Database } from "bun:sqlite";
import { existsSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { paths } from "../config/paths.ts";
import { badInput, codeOf, orUndefined } from "../system/errors.ts";
import { timing } from "../system/timing.ts";
import { MIGRATIONS } from "./migrations.ts";

export type Db = Database;

/** "HKTE", which identifies a Hekate database. */
const APPLICATION_ID = 0x484b5445;

type OpenOptions = { path?: string; waitMs?: number; migrations?: string[] };

/**
 * Opens the database, creating or migrating it as needed. One that cannot be read safely is refused untouched.
 * Close it before the process exits: Bun checkpoints one that is still open, under the write lock, and waits for the disk.
 */
export function openDatabase({
  path = paths.database(),
  waitMs = timing().database,
  migrations = MIGRATIONS,
}: OpenOptions = {}) {
  if (!existsSync(path)) mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const db = new Database(path, { strict: true });
  try {
    // The timeout comes first, or the statements below fail at once while another process holds a lock.
    db.run(`PRAGMA busy_timeout = ${waitMs}; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON`);
    const latest = migrations.length;
    // Neither value ever reverts, so the usual case can read both without a transaction.
    const current = pragma(db, "user_version") === latest && pragma(db, "application_id") === APPLICATION_ID;
    if (!current && versionOf(db, path, latest) < latest) migrate(db, path, migrations, waitMs);
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

/** For callers that must not create the database. */
export function openIfPresent(options: OpenOptions = {}): Db | undefined {
  return existsSync(options.path ?? paths.database()) ? openDatabase(options) : undefined;
}

/** For a foreground command, which may exit anywhere, and which nobody resumes if it is stopped with the write lock. */
export function openUntilExit(): Db {
  const db = openDatabase();
  process.once("exit", () => db.close());
  return db;
}

/** One atomic step. It takes the write lock at its start, since an upgrade from a read lock cannot wait. */
export function transaction<Result>(db: Db, step: () => Result): Result {
  return db.transaction(step).immediate();
}

/** The same, and on the disk before it returns. Any other transaction may be undone by a power cut. */
export function durableTransaction<Result>(db: Db, step: () => Result): Result {
  // On a Mac, only fullfsync waits for the disk itself.
  db.run("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON");
  try {
    return transaction(db, step);
  } finally {
    db.run("PRAGMA synchronous = NORMAL; PRAGMA fullfsync = OFF");
  }
}

function pragma(db: Db, name: string): number {
  return Number(db.query(`PRAGMA ${name}`).values()[0]?.[0]);
}

function versionOf(db: Db, path: string, latest: number): number {
  return db.transaction(() => {
    const version = pragma(db, "user_version");
    const ours = pragma(db, "application_id") === APPLICATION_ID;
    if (!ours && (version !== 0 || pragma(db, "schema_version") !== 0)) {
      throw badInput(`${path} is not a Hekate database; it was left untouched`, "move it away, or set HEKATE_HOME");
    }
    if (version > latest && oldestReader(db, version) > latest) {
      const message = `${path} was written by a newer Hekate (format ${version}, this one reads ${latest})`;
      throw badInput(`${message}; it was left untouched`, "upgrade Hekate");
    }
    return version;
  })();
}

/** The oldest format whose readers can use this database, as its writer recorded it; by default, its own format. */
function oldestReader(db: Db, version: number): number {
  const sql = "SELECT oldestReader FROM formats WHERE version = ?";
  return Number(orUndefined(() => db.query(sql).values(version)[0]?.[0]) ?? version);
}

function migrate(db: Db, path: string, migrations: string[], waitMs: number): void {
  enterWalMode(db, Date.now() + waitMs);
  transaction(db, () => {
    for (let version = versionOf(db, path, migrations.length); version < migrations.length; version++) {
      db.run("CREATE TABLE IF NOT EXISTS formats (version INTEGER PRIMARY KEY, oldestReader INTEGER NOT NULL)");
      db.run(migrations[version] ?? "");
      db.run("INSERT OR IGNORE INTO formats (version, oldestReader) VALUES (?, 1)", [version + 1]);
      db.run(`PRAGMA user_version = ${version + 1}; PRAGMA application_id = ${APPLICATION_ID}`);
    }
  });
}

/** The switch ignores the busy timeout when two processes make it at once. */
function enterWalMode(db: Db, deadline: number): void {
  for (;;) {
    try {
      db.run("PRAGMA journal_mode = WAL");
      return;
    } catch (error) {
      if (!codeOf(error)?.startsWith("SQLITE_BUSY") || Date.now() >= deadline) throw error;
      Bun.sleepSync(5 + Math.random() * 10);
    }
  }
}
