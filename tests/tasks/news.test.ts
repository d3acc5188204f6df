import { expect, test } from "bun:test";
import { takeNews } from "../../src/tasks/news.ts";
import { tellTask } from "../../src/tasks/steering.ts";
import { awaitPerson } from "../../src/tasks/verdicts.ts";
import { createHome } from "../support/homes.ts";
import { beginAttempt, recordEpic } from "./records.ts";

test("a session hears of every task that still waits for a person, and of none that has been answered", () => {
  using home = createHome();
  const { db } = home;
  recordEpic(db, "e", ["a", "b", "c"], { repo: "/linked-worktree" });
  for (const key of ["a", "b", "c"]) beginAttempt(db, `e.${key}`);
  awaitPerson(db, "e.a", "asking", "Which port?");
  awaitPerson(db, "e.b", "held", "it deletes a test");
  awaitPerson(db, "e.c", "asking", "Which host?");
  tellTask(db, "e.c", "This one.");

  expect(takeNews(db, "session", "/elsewhere")).toEqual([]);
  expect(takeNews(db, "session", "/repo/src")).toEqual([
    'Task e.a asks: Which port? Go on with `hekate tell e.a "…"`.',
    "Task e.b is held for approval: it deletes a test. Go on with `hekate approve e.b`.",
  ]);
});
