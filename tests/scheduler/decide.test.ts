// Seeded properties of the scheduler: each step decides, applies that, and then ends some worker.
import { expect, test } from "bun:test";
import fc from "fast-check";
import { configFrom } from "../../src/config/config.ts";
import { NO_HISTORY } from "../../src/routing/history.ts";
import { decide } from "../../src/scheduler/decide.ts";
import { overlaps } from "../../src/scheduler/file-overlap.ts";

const NOW = 1_000_000;
const NAMES = ["deepseek", "glm", "openrouter", "claude"];

const taskSpec = fc.record({
  complexity: fc.integer({ min: 1, max: 10 }),
  after: fc.array(fc.nat(), { maxLength: 2 }),
  files: fc.subarray(["a", "b", "src/", "src/c"], { maxLength: 1 }),
  pin: fc.option(fc.constantFrom(...NAMES), { freq: 2 }),
});

const situation = fc.record({
  epics: fc.array(fc.array(taskSpec, { minLength: 1, maxLength: 12 }), { minLength: 1, maxLength: 3 }),
  slots: fc.tuple(...NAMES.map(() => fc.integer({ min: 1, max: 3 }))),
  maxAgents: fc.integer({ min: 1, max: 8 }),
  // Each step: which worker ends, how, and which provider is out meanwhile.
  steps: fc.array(
    fc.tuple(
      fc.nat(),
      fc.constantFrom("landed", "landed", "ready", "verifying", "queued", "failed"),
      fc.nat({ max: 9 }),
    ),
    { minLength: 30, maxLength: 30 },
  ),
});

function build({ epics, slots, maxAgents }) {
  const { providers } = configFrom({
    providers: Object.fromEntries(NAMES.map((name, i) => [name, { slots: slots[i] }])),
  });
  const world = {
    workers: [],
    out: undefined,
    epics: epics.map((specs, e) => ({
      epic: {
        id: `e${e}`,
        status: "active",
        baseline: "green",
        replan: null,
        notBefore: null,
        wakeAt: null,
        stuck: false,
      },
      tasks: specs.map(({ after, ...spec }, position) => ({
        ...{
          id: `e${e}.t${position}`,
          key: `t${position}`,
          epicId: `e${e}`,
          position,
          description: "",
          kind: "feature",
        },
        ...{
          clashedOn: [],
          changedFiles: [],
          state: "ready",
          reason: "",
          priority: 2,
          provider: null,
          outgrew: null,
          base: null,
          notBefore: null,
        },
        ...spec,
        dependsOn: position === 0 ? [] : [...new Set(after.map((n) => `e${e}.t${n % position}`))],
      })),
    })),
    task: (id) => world.epics.flatMap(({ tasks }) => tasks).find((task) => task.id === id),
    running: (name) => world.workers.filter(({ provider }) => provider === name).length,
    state() {
      const options = providers.map((provider) => ({
        provider,
        error: provider.name === world.out ? { kind: "exhausted", reason: "out", until: NOW + 5000 } : undefined,
        free: provider.slots - world.running(provider.name),
      }));
      const all = world.epics.map((each) => ({ ...each, options, lastStart: 0, leftToOthers: false }));
      return {
        now: NOW,
        epics: all,
        workers: world.workers,
        maxAgents,
        memoryFor: Infinity,
        experience: NO_HISTORY,
      };
    },
    apply(action) {
      if (action.kind === "explain") world.task(action.taskId).reason = action.reason;
      if (action.kind === "setWakeTime")
        Object.assign(world.epics.find(({ epic }) => epic.id === action.epicId).epic, action);
      if (action.kind === "start")
        world.workers.push({ role: action.role, epicId: action.epicId, taskId: null, provider: null });
      if (action.kind !== "run") return;
      const { task, provider } = action;
      world.workers.push({ role: "runner", epicId: task.epicId, taskId: task.id, provider });
      if (provider) Object.assign(task, { state: "working", provider, base: "base" });
    },
  };
  return { world, providers };
}

/** Calls `check` after each pass of the scheduler, with that pass's actions applied. */
function forEachPass(check) {
  let runs = 0;
  const property = fc.property(situation, (given) => {
    const { world, providers } = build(given);
    for (const [which, outcome, out] of given.steps) {
      world.out = NAMES[out];
      const fresh = new Set(world.epics.flatMap(({ tasks }) => tasks.filter(({ base }) => base === null)));
      const actions = decide(world.state());
      for (const action of actions) world.apply(action);
      const started = actions.filter(({ kind }) => kind === "run");
      runs += started.length;
      check({ world, providers, started, fresh, maxAgents: given.maxAgents });

      const [ended] = world.workers.splice(which % Math.max(1, world.workers.length), 1);
      if (ended?.taskId) world.task(ended.taskId).state = outcome;
      const { tasks = [] } = world.epics.find(({ epic }) => epic.id === ended?.epicId) ?? {};
      if (ended?.role === "lander") for (const task of tasks) if (task.state === "queued") task.state = "landed";
    }
  });
  fc.assert(property, { seed: 20_261_225, numRuns: 60 });
  expect(runs).toBeGreaterThan(500);
}

test("never over a slot limit", () => {
  forEachPass(({ world, providers, maxAgents }) => {
    for (const { name, slots } of providers) expect(world.running(name)).toBeLessThanOrEqual(slots);
    expect(world.workers.filter(({ role }) => role === "runner").length).toBeLessThanOrEqual(maxAgents);
  });
});

test("never a task before its blockers", () => {
  forEachPass(({ world, started }) => {
    for (const { task } of started)
      expect(task.dependsOn.filter((id) => world.task(id).state !== "landed")).toEqual([]);
  });
});

test("never two workers in one seat", () => {
  forEachPass(({ world }) => {
    const seats = world.workers.map(({ role, epicId, taskId }) => taskId ?? `${role} ${epicId}`);
    expect(new Set(seats).size).toBe(seats.length);
  });
});

test("never on a provider that is out, too weak, or not the pinned one", () => {
  forEachPass(({ world, providers, started }) => {
    for (const { task, provider } of started.filter(({ provider }) => provider)) {
      expect(provider).not.toBe(world.out);
      if (task.pin) expect(provider).toBe(task.pin);
      else expect(task.complexity).toBeLessThanOrEqual(providers.find(({ name }) => name === provider).maxComplexity);
    }
  });
});

test("never a new task beside one that touches its files", () => {
  forEachPass(({ world, started, fresh }) => {
    for (const { task } of started.filter(({ task }) => fresh.has(task))) {
      const others = world.epics.find(({ epic }) => epic.id === task.epicId).tasks.filter((other) => other !== task);
      const busy = others.filter(({ state }) => ["working", "verifying", "queued"].includes(state));
      expect(busy.filter(({ files }) => overlaps(files, task.files))).toEqual([]);
    }
  });
});

test("a second pass changes nothing", () => {
  forEachPass(({ world }) => expect(decide(world.state())).toEqual([]));
});
