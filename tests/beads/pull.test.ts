import { expect, test } from "bun:test";
import { graphOf } from "../../src/beads/graph.ts";
import { pullFromBeads } from "../../src/beads-sync/pass.ts";
import { openDatabase } from "../../src/store/database.ts";
import { getEpic } from "../../src/tasks/epics.ts";
import { getTask, tasksOf, updateTask } from "../../src/tasks/tasks.ts";
import { transitionEpic, transitionTask } from "../../src/tasks/transitions.ts";
import { issue } from "../support/beads-issues.ts";
import { insertEpic } from "../support/state.ts";

/** An active epic `x` for the issue `e`. `sees` gives it what Beads has below that. */
function runningEpic() {
  const db = openDatabase({ path: ":memory:" });
  insertEpic(db, "x", {}, { beadsId: "e", plannedAt: 1 });
  const beads = { dir: "", searchPath: "", timeoutMs: 0, actor: "hekate/x" };
  const take = (issues) => pullFromBeads(db, beads, "x", graphOf(issues), new Map());
  const sees = (...issues) => take([issue("e", { issue_type: "epic" }), ...issues]);
  return { db, take, sees, task: (key) => getTask(db, `x.${key}`) };
}

test("a task follows its issue's text and dependencies until it has begun, and keeps those that it gained here", () => {
  const { db, sees, task } = runningEpic();
  const others = [issue("e.1"), issue("e.2"), issue("e.3")];
  sees(...others, issue("e.4", { blockedBy: ["e.1"] }));
  updateTask(db, "x.e.4", { dependsOn: ["x.e.1", "x.e.2"] });

  sees(...others, issue("e.4", { blockedBy: ["e.3"], description: "New", priority: 0, metadata: { complexity: 8 } }));
  expect(task("e.4")).toMatchObject({ dependsOn: ["x.e.2", "x.e.3"], description: "New", priority: 0, complexity: 8 });

  updateTask(db, "x.e.4", { base: "commit" });
  sees(...others, issue("e.4", { description: "Newer" }));
  expect(task("e.4")).toMatchObject({ dependsOn: ["x.e.2", "x.e.3"], description: "New" });
});

test("closing skips a task once, so that a retry stands, and reopening brings it back", () => {
  const { db, sees, task } = runningEpic();
  const closed = (id) => issue(id, { status: "closed" });
  sees(issue("e.1"), issue("e.2"), issue("e.3"));
  sees(closed("e.1"), closed("e.2"));
  expect(tasksOf(db, "x").map(({ state }) => state)).toEqual(["skipped", "skipped", "skipped"]);

  transitionTask(db, "x.e.1", "retry");
  sees(closed("e.1"), issue("e.2"));
  expect([task("e.1").state, task("e.2").state, task("e.3").state]).toEqual(["ready", "ready", "skipped"]);
});

test("a task waits for a new blocker that has yet to be rated, and for a cycle to be undone", () => {
  const { sees, task } = runningEpic();
  const unrated = sees(issue("e.1", { blockedBy: ["e.2"] }), issue("e.2", { metadata: {} }));
  expect([unrated.map(({ id }) => id), task("e.1").state]).toEqual([["e.2"], "asking"]);

  sees(issue("e.1", { blockedBy: ["e.2"] }), issue("e.2"), issue("e.2.1", { blockedBy: ["e.1"] }));
  expect(task("e.1").reason).toContain("wait for one another");

  sees(issue("e.1", { blockedBy: ["e.2"] }), issue("e.2"), issue("e.2.1"));
  expect(task("e.1")).toMatchObject({ state: "ready", dependsOn: ["x.e.2", "x.e.2.1"] });
});

test("an epic that has ended opens again only for an issue that came while it ran", () => {
  const { db, sees } = runningEpic();
  transitionEpic(db, "x", "complete");
  sees(issue("e.1", { created_at: Date.now() + 60_000 }));
  expect(getEpic(db, "x").status).toBe("complete");
  sees(issue("e.2"));
  expect([getEpic(db, "x").status, tasksOf(db, "x").length]).toEqual(["active", 1]);
});

test("a database that lacks the epic skips nothing", () => {
  const { sees, take, task } = runningEpic();
  sees(issue("e.1"));
  expect(() => take([])).toThrow("no longer has the issue e");
  expect(task("e.1").state).toBe("ready");
});
