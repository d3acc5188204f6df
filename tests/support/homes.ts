// Hekate homes inside the test's process: a database each, and the sync between them.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as v from "valibot";
import { syncShared } from "../../src/redis/sync.ts";
import { openDatabase } from "../../src/store/database.ts";
import { fromPeers, share } from "../../src/store/shared-values.ts";
import { HOUR } from "../../src/system/clock.ts";
import { until } from "./sandbox.ts";

/** `prepare` may put a database at the path that it is given. */
export function createHome(url = undefined, prepare = (_path) => {}) {
  const dir = mkdtempSync(join(tmpdir(), "hekate-home-"));
  const path = join(dir, "hekate.db");
  prepare(path);
  const db = openDatabase({ path });
  const home = {
    db,
    share: (key, value, forMs = HOUR) => share(db, key, value, Date.now() + forMs),
    heard: (prefix) => fromPeers(db, prefix, v.unknown()).map(({ value }) => value),
    /** Syncs until Redis has answered, which on a busy machine may take more than one try. */
    sync: () => until(async () => (await home.trySync()).kind === "up"),
    /** One sync, without the pause that follows a timeout. */
    trySync(to = url) {
      db.run("UPDATE redisLink SET timeouts = 0");
      return syncShared(db, to);
    },
    /** Why the sync fails, for a cause other than a busy machine. */
    failure: (to = url) =>
      until(async () => {
        const state = await home.trySync(to);
        return !state.reason?.includes("no answer") && (state.reason ?? state.kind);
      }),
    events: () => db.query("SELECT kind FROM events ORDER BY id").values().flat(),
    [Symbol.dispose]() {
      db.close();
      rmSync(dir, { recursive: true, force: true });
    },
  };
  return home;
}

/** Syncs the homes in turn until the condition holds. */
export function syncUntil(homes, holds) {
  return until(async () => {
    for (const home of homes) await home.sync();
    return holds();
  });
}
