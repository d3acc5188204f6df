import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { root } from "../../scripts/compile.ts";
import { HekateError } from "../../src/system/errors.ts";
import { getEpic } from "../../src/tasks/epics.ts";
import { deleteLanding, recordLanding } from "../../src/tasks/landings.ts";
import { reopenEpic } from "../../src/tasks/reopen.ts";
import { getTask, tasksOf } from "../../src/tasks/tasks.ts";
import { EPIC_TRANSITIONS, TASK_TRANSITIONS, transitionEpic, transitionTask } from "../../src/tasks/transitions.ts";
import { createState } from "../support/state.ts";

/** The arrows of a state diagram on the architecture page, as `[from, event, to]`. A group stands for its members. */
function diagram(title) {
  const page = readFileSync(join(root, "docs", "architecture.md"), "utf8");
  const text = page.split(`### ${title}\n`)[1].split("```")[1];
  const groups = [...text.matchAll(/state (\w+) \{([^}]*)\}/g)];
  const members = (name) => groups.find(([, group]) => group === name)?.[2].match(/\w+/g) ?? [name];
  return [...text.matchAll(/(\w+) --> (\w+): (.+)/g)].flatMap(([, from, to, events]) =>
    events.split(", ").flatMap((event) => members(from).flatMap((a) => members(to).map((b) => [a, event, b]))),
  );
}

const arrowsOf = (table) =>
  Object.entries(table).flatMap(([event, { from, to }]) => from.flatMap((a) => [to].flat().map((b) => [a, event, b])));

const TASK_ARROWS = diagram("A task's states");
const EPIC_ARROWS = diagram("An epic's statuses");

test("the architecture page draws exactly the transitions that there are", () => {
  expect(TASK_ARROWS.toSorted()).toEqual(arrowsOf(TASK_TRANSITIONS).sort());
  expect(EPIC_ARROWS.toSorted()).toEqual(arrowsOf(EPIC_TRANSITIONS).sort());
});

const targets = (arrows, state, event) =>
  arrows.filter(([a, name]) => a === state && name === event).map(([, , b]) => b);
const SETTLED = ["landed", "failed", "skipped"];
const ENDED = ["complete", "failed", "cancelled"];

/** Each step acts on the database and on the model, which knows only the diagrams and the rules written beside them. */
const STEPS = {
  task({ db, id, model }, key, event) {
    const before = getTask(db, `${id}.${key}`);
    const [to] = model.landing === key && event !== "land" ? [] : targets(TASK_ARROWS, model.tasks[key], event);
    expect(transitionTask(db, before.id, event)).toBe(to !== undefined);
    if (to) model.tasks[key] = to;
    else expect(getTask(db, before.id)).toEqual(before);
  },
  epic({ db, id, model }, event) {
    const allowed = targets(EPIC_ARROWS, model.status, event);
    const changes = event === "plan" ? { plannedAt: 1 } : event === "approve" ? { needsApproval: false } : {};
    expect(transitionEpic(db, id, event, changes)).toBe(allowed.length > 0);
    if (allowed.length === 0) return;
    if (event === "plan") model.running = model.needsApproval ? "proposed" : "active";
    if (event === "approve") model.running = "active";
    model.status = allowed.length === 1 ? allowed[0] : model.running;
  },
  landing({ db, id, model }, key) {
    deleteLanding(db, id);
    model.landing = model.tasks[key] === "queued" ? key : undefined;
    if (model.landing)
      recordLanding(db, id, { oldTip: "0", newTip: "1", commits: { [`${id}.${key}`]: "1" }, checked: true });
  },
  reopen({ db, id, model }, key, byHand) {
    const others = Object.entries(model.tasks).some(([other, state]) => other !== key && !SETTLED.includes(state));
    const reopen = () => reopenEpic(db, getEpic(db, id), { tasks: [`${id}.${key}`], byHand });
    const wouldRestartOthers = model.status === "cancelled" && others;
    if (wouldRestartOthers && !byHand) return expect(reopen).toThrow(HekateError);
    reopen();
    if (ENDED.includes(model.status)) model.status = wouldRestartOthers ? "paused" : model.running;
  },
};

test("random events move tasks and epics as the diagrams and the rule for reopening say", () => {
  using home = createState();
  const { db } = home;
  const key = fc.constantFrom("a", "b");
  // Half of the events are those of ordinary progress, or few runs would get a task as far as the queue.
  const taskEvent = fc.oneof(
    fc.constantFrom("start", "submit", "pass"),
    fc.constantFrom(...Object.keys(TASK_TRANSITIONS)),
  );
  const step = fc.oneof(
    { weight: 6, arbitrary: fc.tuple(fc.constant("task"), key, taskEvent) },
    { weight: 3, arbitrary: fc.tuple(fc.constant("epic"), fc.constantFrom(...Object.keys(EPIC_TRANSITIONS))) },
    { weight: 1, arbitrary: fc.tuple(fc.constant("landing"), key) },
    { weight: 1, arbitrary: fc.tuple(fc.constant("reopen"), key, fc.boolean()) },
  );
  const reached = new Set();
  let runs = 0;

  const property = fc.property(fc.boolean(), fc.array(step, { maxLength: 60, size: "max" }), (needsApproval, steps) => {
    const { id } = home.epic(`e${runs++}`, { a: {}, b: {} }, { status: "planning", needsApproval });
    const model = { status: "planning", running: "planning", needsApproval, tasks: { a: "ready", b: "ready" } };
    for (const [kind, ...args] of steps) {
      STEPS[kind]({ db, id, model }, ...args);
      const epic = getEpic(db, id);
      expect([epic.status, epic.endedAt !== null]).toEqual([model.status, ENDED.includes(model.status)]);
      for (const task of tasksOf(db, id)) {
        expect([task.state, task.endedAt !== null]).toEqual([model.tasks[task.key], SETTLED.includes(task.state)]);
        if (task.byBeads) expect(task.state).toBe("asking");
        reached.add(`task ${task.state}`);
      }
      reached.add(`epic ${epic.status}`).add(model.landing ? "landing" : "no landing");
    }
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
  expect(reached.size).toBe(10 + 7 + 2);
});
