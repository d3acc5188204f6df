import { expect, test } from "bun:test";
import { existsSync } from "node:fs";
import { tmpdir } from "node:os";
import { decide } from "../../src/scheduler/decide.ts";
import { loadSnapshot } from "../../src/scheduler/snapshot.ts";
import { createState } from "../support/state.ts";
import { withVariables } from "../support/variables.ts";

/** A file system that never has a free block. */
const FULL = existsSync("/proc") ? "/proc" : "/dev";

test("a full disk pauses only the epics whose repository is on it", () => {
  using home = createState();
  home.epic("cramped", { a: {} }, { gitDir: FULL, createdAt: 1 });
  home.epic("roomy", { a: {} }, { gitDir: tmpdir(), createdAt: 2 });
  const paused = () =>
    decide(loadSnapshot(home.db, home.config)).flatMap(({ kind, epicId }) => (kind === "pause" ? epicId : []));
  expect(paused()).toEqual(["cramped"]);

  using _full = withVariables({ HEKATE_HOME: FULL });
  expect(paused()).toEqual(["cramped", "roomy"]);
});
