import { expect, test } from "bun:test";
import fc from "fast-check";
import { resolveProvider } from "../../src/config/providers.ts";
import { mayStopAgents } from "../../src/providers/gates.ts";
import { noteFault } from "../../src/providers/health.ts";
import { countQuota } from "../../src/providers/quota.ts";
import { standingOf } from "../../src/providers/standing.ts";
import { openDatabase } from "../../src/store/database.ts";

const capped = (name, unit) => resolveProvider(name, { quota: { limit: 10, unit, window: 3_600_000 } });

const happening = fc.record({
  at: fc.constantFrom("own", "peer"),
  name: fc.constantFrom("deepseek", "glm"),
  what: fc.oneof(fc.nat(12), fc.constantFrom("throttled", "exhausted", "no_credit", "bad_key", "unreachable")),
});

test("the gate is open whenever the provider's standing stops its agents", () => {
  let stopped = 0;
  const property = fc.property(fc.constantFrom("usd", "tokens"), fc.array(happening, { maxLength: 3 }), (unit, all) => {
    using own = openDatabase({ path: ":memory:" });
    using peer = openDatabase({ path: ":memory:" });
    for (const { at, name, what } of all) {
      const db = { own, peer }[at];
      if (typeof what === "number") countQuota(db, capped(name, unit), { [unit]: what });
      else noteFault(db, capped(name, unit), { kind: what, reason: "refused" });
    }
    for (const row of peer.query("SELECT key, value, expiresAt FROM ownValues").values()) {
      own.query("INSERT INTO peerValues (home, key, value, expiresAt) VALUES ('peer', ?, ?, ?)").run(...row);
    }
    if (!standingOf(own, capped("deepseek", unit)).stopsAgents) return;
    stopped++;
    expect(mayStopAgents(own, capped("deepseek", unit))).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
  expect(stopped).toBeGreaterThan(20);
});

test("the gate stays shut for a provider below its cap, whatever befalls another", () => {
  using db = openDatabase({ path: ":memory:" });
  countQuota(db, capped("deepseek", "usd"), { usd: 9 });
  noteFault(db, capped("glm", "usd"), { kind: "exhausted", reason: "refused" });
  expect(mayStopAgents(db, capped("deepseek", "usd"))).toBe(false);
});
