import { expect, test } from "bun:test";
import { asPlanned } from "../../src/planning/estimate.ts";
import { adoptRevision } from "../../src/planning/revision.ts";
import { getEpic } from "../../src/tasks/epics.ts";
import { getTask, tasksOf } from "../../src/tasks/tasks.ts";
import { createState } from "../support/state.ts";

test("a revision that closes a cycle through a task that stays is refused whole", () => {
  using state = createState();
  state.epic("e", { store: {}, routes: { state: "asking", dependsOn: ["store"] } });
  const [before, store] = [tasksOf(state.db, "e"), getTask(state.db, "e.store")];
  const tasks = [{ ...asPlanned(store), depends_on: ["routes"] }];
  const revision = { replan: { kind: "revise", text: "" }, replaced: [store], tasks, decision: "", remarks: [] };

  expect(() => adoptRevision(state.db, getEpic(state.db, "e"), revision)).toThrow("store → routes → store");
  expect(tasksOf(state.db, "e")).toEqual(before);
});
