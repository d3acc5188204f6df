import { expect, test } from "bun:test";
import * as v from "valibot";
import { syncShared } from "../../src/redis/sync.ts";
import { fromPeers, share } from "../../src/store/shared-values.ts";
import { DAY, HOUR } from "../../src/system/clock.ts";
import { rememberSecret } from "../../src/system/redact.ts";
import { createHome } from "../support/homes.ts";

const column = (db, sql) => db.query(sql).values().flat();
const hear = (db, key, value, forMs) =>
  db.run("INSERT INTO peerValues VALUES (?, 'peer', ?, ?)", [key, value, Date.now() + forMs]);

test("sharing a value again is a change only if it differs", () => {
  using home = createHome();
  const expiresAt = Date.now() + HOUR;
  const [first, same, changed] = [1, 1, 2].map((used) => {
    share(home.db, "quota:glm:prompts", { used }, expiresAt);
    return column(home.db, "SELECT revision FROM ownValues")[0];
  });
  expect(same).toBe(first);
  expect(changed).toBeGreaterThan(first);
});

test("a known key is never shared", () => {
  using home = createHome();
  rememberSecret("dummy-shared-key-1234");
  home.share("health:glm", { reason: "refused dummy-shared-key-1234" });
  expect(column(home.db, "SELECT value FROM ownValues")).toEqual(['{"reason":"refused [redacted]"}']);
});

test("peers' values are read by prefix, without the expired and the misshapen", () => {
  using home = createHome();
  hear(home.db, "quota:glm:prompts", "3", HOUR);
  hear(home.db, "quota:glm:tokens", "4", -1);
  hear(home.db, "quota:glm:usd", '"five"', HOUR);
  hear(home.db, "quota:glm2:prompts", "6", HOUR);
  expect(fromPeers(home.db, "quota:glm:", v.number())).toEqual([{ key: "quota:glm:prompts", home: "peer", value: 3 }]);
});

test("expired rows are pruned, without Redis too", async () => {
  using home = createHome();
  for (const key of ["agent:old", "agent:new"]) home.share(key, {});
  home.db.run("UPDATE ownValues SET expiresAt = ? WHERE key = 'agent:old'", [Date.now() - 2 * DAY]);
  hear(home.db, "agent:gone", "{}", -HOUR);
  hear(home.db, "agent:live", "{}", HOUR);

  expect(await syncShared(home.db, undefined)).toEqual({ kind: "off" });
  expect(column(home.db, "SELECT key FROM ownValues")).toEqual(["agent:new"]);
  expect(column(home.db, "SELECT key FROM peerValues")).toEqual(["agent:live"]);
});
