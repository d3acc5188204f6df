import { expect, test } from "bun:test";
import { attemptsOf } from "../../src/tasks/attempts.ts";
import { skipTask } from "../../src/tasks/steering.ts";
import { getTask } from "../../src/tasks/tasks.ts";
import { createState } from "../support/state.ts";

test.each(["verifying", "held", "queued"])(
  "skipping a task that is %s leaves no attempt waiting for a verdict",
  (state) => {
    using home = createState();
    home.epic("e", { a: { state, attempts: [["glm", "finished"]] } });
    skipTask(home.db, getTask(home.db, "e.a"));
    expect(attemptsOf(home.db, "e.a").map(({ outcome }) => outcome)).toEqual(["stopped"]);
  },
);
