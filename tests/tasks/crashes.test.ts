import { expect, test } from "bun:test";
import { insert } from "../../src/store/rows.ts";
import { concludeAttempt } from "../../src/tasks/attempts.ts";
import { getEpic } from "../../src/tasks/epics.ts";
import { noteCrash } from "../../src/tasks/outcomes.ts";
import { resumeEpic } from "../../src/tasks/steering.ts";
import { getTask, tasksOf } from "../../src/tasks/tasks.ts";
import { transitionTask } from "../../src/tasks/transitions.ts";
import { createState } from "../support/state.ts";

/** Each letter is an attempt at that task: it crashes, or as a capital it finishes. */
function play(db, attempts, reason = "libc is too old") {
  for (const letter of attempts) {
    const id = `e.${letter.toLowerCase()}`;
    transitionTask(db, id, "start");
    insert(db, "attempts", { id: crypto.randomUUID(), taskId: id, provider: "glm", model: "glm", startedAt: 0 });
    if (id === `e.${letter}`)
      noteCrash(db, id, { outcome: "crashed", reason, unexplained: reason === "its runner died" });
    else concludeAttempt(db, getTask(db, id), "finished");
  }
  const failed = tasksOf(db, "e").filter(({ state }) => state === "failed");
  return { status: getEpic(db, "e").status, failed: failed.map(({ key }) => key).join("") };
}

test.each([
  ["a blip that crashes every task twice", "abcabc", undefined, "active", ""],
  ["a fault that outlasts two retries", "ababa", undefined, "paused", ""],
  ["a task that crashes alone", "aaaaa", undefined, "active", "a"],
  ["two that crash while another gets on", "ababCaaa", undefined, "active", "a"],
  ["four power cuts", "abababab", "its runner died", "active", ""],
  ["runners that always die without a word", "ababababa", "its runner died", "paused", ""],
])("%s", (_, attempts, reason, status, failed) => {
  using home = createState();
  home.epic("e", { a: {}, b: {}, c: {} });
  expect(play(home.db, attempts, reason)).toEqual({ status, failed });
});

test("a resume that mended nothing ends in another pause, and never in a failed task", () => {
  using home = createState();
  home.epic("e", { a: {}, b: {} }, { plannedAt: 1 });
  for (let round = 0; round < 3; round++) {
    expect(play(home.db, "abab").status).toBe("active");
    expect(play(home.db, "a")).toEqual({ status: "paused", failed: "" });
    resumeEpic(home.db, home.config, getEpic(home.db, "e"));
  }
});
