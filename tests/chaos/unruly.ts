// One epic of unruly agents on the real Claude Code. An odd seed has reviews on, and an even one has them off.
import { carefulReviewer, FALSE_CLAIMS, filesOf, unrulyAgent } from "../support/unruly.ts";
import { createWorld } from "../support/world.ts";

/** Well above what three attempts with their reminders, warnings and free returns take. */
const MOST_REQUESTS = 150;

export async function runUnruly(seed, size) {
  const reviewed = seed % 2 === 1;
  await using world = await createWorld({
    real: true,
    check: "true",
    providers: { deepseek: {}, glm: {} },
    config: { review: { enabled: reviewed, prefetch: false }, agents: { max: 4 } },
    env: { HEKATE_TIME_SCALE: "0.15" },
  });
  world.reviewer = carefulReviewer;
  const habits = [];
  const options = { without: reviewed ? [] : FALSE_CLAIMS, onHabit: (name) => habits.push(name) };
  const keys = Array.from({ length: size }, (_, n) => `t${n}`);
  let epic = await world.run(
    Object.fromEntries(keys.map((key, n) => [key, { does: unrulyAgent(key, seed * 1000 + n, options) }])),
  );
  const asking = () => epic.tasks.filter(({ stage }) => stage === "asking");
  while (asking().length > 0) {
    for (const { id } of asking()) await world.hekate("tell", id, "Yes.");
    epic = await world.wait(epic);
  }

  const landed = (await world.git("diff", "--name-only", epic.base, epic.branch)).split("\n").filter(Boolean);
  const complete = keys.filter((key) => epic.task(key).status === "complete");
  const wanted = complete.flatMap(filesOf);
  const requests = keys.map((key) => world.requests(key).length);
  const broken = [
    ...wanted.filter((path) => !landed.includes(path)).map((path) => `a task is complete without ${path}`),
    ...landed.filter((path) => !wanted.includes(path)).map((path) => `${path} landed`),
    ...keys.filter((_, n) => requests[n] > MOST_REQUESTS).map((key) => `${key} made over ${MOST_REQUESTS} requests`),
    ...epic.tasks
      .filter(({ stage }) => !["landed", "failed", "held"].includes(stage))
      .map(({ id, reason }) => `${id} did not settle: ${reason}`),
  ];
  return { broken, habits, requests, stages: epic.tasks.map(({ stage }) => stage) };
}

const EPIC_SIZE = 10;

/** Runs this many tasks, prints what became of them, and returns whether every promise held. */
export async function sweepUnruly(tasks, firstSeed) {
  const runs = [];
  for (let seed = firstSeed; runs.length * EPIC_SIZE < tasks; seed++) {
    const run = await runUnruly(seed, Math.min(EPIC_SIZE, tasks - runs.length * EPIC_SIZE));
    console.log([`seed ${seed}: ${run.broken.length > 0 ? "BROKEN" : "ok"}`, ...run.broken].join("\n  ! "));
    runs.push(run);
  }
  const tally = (field) =>
    [
      ...Map.groupBy(
        runs.flatMap((run) => run[field]),
        String,
      ),
    ]
      .map(([name, { length }]) => `${name} ${length}`)
      .sort()
      .join(", ");
  console.log(`\nHabits: ${tally("habits")}\nTasks: ${tally("stages")}`);
  console.log(`The most requests for one task: ${Math.max(...runs.flatMap(({ requests }) => requests))}`);
  return runs.every(({ broken }) => broken.length === 0);
}
