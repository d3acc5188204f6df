import { expect, test } from "bun:test";
import { existsSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname } from "node:path";
import { decide } from "../../src/reconcile/decide.ts";
import { lookAtState } from "../../src/reconcile/look.ts";
import { createHome } from "../support/homes.ts";
import { config, recordEpic } from "../tasks/records.ts";

/** A file system that never has a free block. */
const FULL = existsSync("/proc") ? "/proc" : "/dev";

test("a full disk pauses only the epics whose repository is on it", () => {
  using home = createHome();
  using _home = { [Symbol.dispose]: () => delete process.env.HEKATE_HOME };
  process.env.HEKATE_HOME = dirname(home.db.filename);
  recordEpic(home.db, "cramped", ["a"], { gitDir: FULL });
  recordEpic(home.db, "roomy", ["a"], { gitDir: tmpdir() });
  const paused = () =>
    decide(lookAtState(home.db, config)).flatMap(({ kind, epicId }) => (kind === "pause" ? epicId : []));
  expect(paused()).toEqual(["cramped"]);

  process.env.HEKATE_HOME = FULL;
  expect(paused()).toEqual(["cramped", "roomy"]);
});
