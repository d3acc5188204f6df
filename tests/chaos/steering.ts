// Runs a plan's steering commands through the binary, and tracks what each accepted one obliges Hekate to do.
import { Database } from "bun:sqlite";
import { join } from "node:path";
import { EXIT } from "../../src/system/errors.ts";
import { TASKS } from "./story.ts";

/** A command may wait for the very process that is held for it, so the hold has a limit. */
const HOLD_MS = 1000;

/** Reads the database directly, because any command of Hekate's would also repair what it finds. */
export function storedState(world) {
  using db = new Database(join(world.state, "hekate.db"), { readonly: true });
  db.run("PRAGMA busy_timeout = 2000");
  const tasks = db.query("SELECT key, state FROM tasks ORDER BY key").values();
  return { status: db.query("SELECT status FROM epics").get().status, tasks: new Map(tasks) };
}

/** The task that a moment is about: the one whose agent is asking, or else one that is landing, if there is any. */
function taskAt(world, request, choice) {
  const { tasks } = storedState(world);
  const inState = (...states) => TASKS.filter((task) => states.includes(tasks.get(task)));
  const pools = [
    request?.task ? [request.task] : [],
    inState("queued"),
    inState("ready", "working", "verifying"),
    TASKS,
  ];
  const pool = pools.find(({ length }) => length > 0);
  return pool[choice % pool.length];
}

export function armSteering({ world, epic, moments }, planned) {
  /** Every command so far, in the order in which they started. `code` is unset while one runs. */
  const commands = [];

  async function run(step) {
    const { verb, task } = step;
    const text = { tell: `Steering message ${commands.length}.`, revise: "Add one more task." }[verb];
    const command = { ...step, text, startedAt: performance.now(), endedAt: Infinity };
    commands.push(command);
    const id = task ? `${epic.id}.${task}` : epic.id;
    const { code, stderr } = await world.hekate(verb, id, ...(text ? [text] : []));
    Object.assign(command, { code, stderr, endedAt: performance.now() });
  }

  const start = (step, request = undefined) =>
    run({ ...step, task: step.choice === undefined ? undefined : taskAt(world, request, step.choice) }).then(() => {
      const next = planned[planned.indexOf(step) + 1];
      if (next?.moment.kind === "next") start(next);
    });
  for (const step of planned.filter(({ moment }) => moment.kind !== "next"))
    moments.at(step.moment, (_pid, request) => Promise.race([start(step, request), Bun.sleep(HOLD_MS)]));

  const accepted = (...verbs) => commands.filter(({ verb, code }) => verbs.includes(verb) && code === EXIT.done);

  /** Whether the later command may have lifted a skip, a pause or a cancel. The two may have run at the same time. */
  function mayUndo(later, earlier) {
    if (later.endedAt < earlier.startedAt || later.code === EXIT.usage) return false;
    if (earlier.verb === "skip") return later.verb === "retry" && later.task === earlier.task;
    // Revising an ended epic reopens it, unless the revision began first.
    const reopens = later.verb === "revise" && earlier.verb === "cancel" && later.startedAt > earlier.endedAt;
    return reopens || later.verb === "retry" || later.verb === "resume";
  }

  /** The accepted commands of these kinds that nothing has undone. */
  const inForce = (...verbs) => accepted(...verbs).filter((each) => !commands.some((later) => mayUndo(later, each)));

  let continued = 0;
  return {
    commands,
    accepted,
    inForce,
    isRunning: () => commands.some(({ code }) => code === undefined),

    /** Does what a user would do once a steered epic is idle: resumes or retries it. Returns whether it did. */
    continueEpic(status) {
      const verb = { paused: "resume", cancelled: "retry" }[status];
      if (!verb || continued >= accepted("pause", "cancel").length) return false;
      continued++;
      run({ verb });
      return true;
    },
  };
}
