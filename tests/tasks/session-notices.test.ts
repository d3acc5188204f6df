import { expect, test } from "bun:test";
import { awaitPerson } from "../../src/tasks/outcomes.ts";
import { takeNews } from "../../src/tasks/session-notices.ts";
import { tellTask } from "../../src/tasks/steering.ts";
import { createState } from "../support/state.ts";

test("a session hears of a task that still waits for a person, and not of one that has been answered", () => {
  using home = createState();
  const { db } = home;
  const working = { state: "working" };
  home.epic("e", { a: working, b: working }, { repo: "/linked-worktree" });
  awaitPerson(db, "e.a", "asking", "Which port?");
  tellTask(db, "e.a", "This one.");
  expect(takeNews(db, "session", "/repo")).toEqual([]);

  awaitPerson(db, "e.b", "held", "it deletes a test");
  expect(takeNews(db, "session", "/elsewhere")).toEqual([]);
  expect(takeNews(db, "session", "/repo/src")).toEqual([
    "Task e.b is held for approval: it deletes a test. Go on with `hekate approve e.b`.",
  ]);
});
