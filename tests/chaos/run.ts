// One run: an epic through the binary, with a plan's faults and steering, watched from outside until it is idle.
import { cpSync } from "node:fs";
import { binary } from "../../scripts/compile.ts";
import { MINUTE, SECOND } from "../../src/system/clock.ts";
import { startRedis } from "../support/redis.ts";
import { armFaults } from "./faults.ts";
import { watchMoments } from "./moments.ts";
import { agentViolations, brokenPromises, checkoutOf, idleViolations, requestViolations } from "./promises.ts";
import { armSteering, storedState } from "./steering.ts";
import { createStory, TIME_SCALE } from "./story.ts";
import { OWNERS, watchTable } from "./table.ts";

const POLL_MS = 8;
const TIME_LIMIT = 5 * MINUTE;
/** A stopped worker counts as frozen once its heartbeat is stale. */
const STALE = 30 * SECOND * TIME_SCALE;
/** A reconcile or a steering command this old is waiting for a lock that a stopped process holds. */
const BLOCKED = 15 * SECOND;
/** A single read of the table can fall between the end of one process and the start of the next. */
const QUIET_MS = 300;

/**
 * Hekate promises to continue by itself after one death. The harness runs `hekate reap` only after more than that:
 * a process was stopped, or was killed along with the one that would have noticed.
 */
function needsReap(injected) {
  const mayHalt = ({ target, signal, hit }) =>
    (signal === "SIGSTOP" && target !== "agent") ||
    hit.length > 1 ||
    hit.some(({ kind }) => kind === "command" || (kind === "parent" && injected.length > 1));
  // A reap has no parent to run it again, so a fault in the reap itself needs another.
  return injected.some((fault) => mayHalt(fault) || fault.owner === "command");
}

/** Returns how many reaps it ran, once the epic is idle with nothing left to continue, or at the time limit. */
async function watch({ world, table, moments, injected, steering, violations }, signal) {
  let reaps = 0;
  let settled = 0;
  const deadline = performance.now() + TIME_LIMIT;
  for (let busyAt = performance.now(); performance.now() < deadline; await Bun.sleep(POLL_MS)) {
    signal?.throwIfAborted();
    const rows = table();
    violations.push(...agentViolations(rows, steering));
    moments.poll(rows);

    const reapNeeded = needsReap(injected.slice(settled));
    const isBusy = ({ kind, stopped, age }) =>
      [...OWNERS, "steering"].includes(kind) &&
      !stopped &&
      !(reapNeeded && ["reconcile", "steering"].includes(kind) && age > BLOCKED);
    if (rows.some(isBusy) || (!reapNeeded && steering.isRunning())) busyAt = performance.now();
    if (performance.now() - busyAt < (rows.length > 0 ? STALE + QUIET_MS : QUIET_MS)) continue;
    if (reapNeeded) {
      settled = injected.length;
      reaps++;
      world.start([binary, "reap"]);
    } else {
      const { status } = storedState(world);
      violations.push(...idleViolations(status, steering));
      if (!steering.continueEpic(status)) return reaps;
    }
    busyAt = performance.now();
  }
  violations.push("the epic never became idle");
  return reaps;
}

/** `keepAs` is a folder into which the world is copied if a promise is broken. */
export async function runChaos(
  { real, codex, redis: withRedis, quotaAfter, faults, steering: steps },
  { keepAs = undefined, signal = undefined } = {},
) {
  await using redis = withRedis ? await startRedis() : undefined;
  let moments = null;
  const violations = [];
  await using world = await createStory({
    real,
    codex,
    redis,
    quotaAfter,
    onRequest(request) {
      violations.push(...requestViolations(world, request));
      return moments?.poll(table(), request);
    },
  });
  const table = watchTable(world);
  // It has an agent's name, folder and variables, but belongs to no attempt of this home.
  await using bystander = Bun.spawn(["sleep", "3600"], {
    argv0: "claude",
    cwd: world.repo,
    env: { PATH: world.env.PATH, HEKATE_HOME: world.state, HEKATE_ATTEMPT: "another", HEKATE_EPIC: "another" },
  });
  const checkout = await checkoutOf(world);

  const { json: epic, stderr } = await world.hekate("run", "--detach", "--json", "Build the sample");
  if (!epic) throw new Error(`the epic did not start: ${stderr}`);
  moments = watchMoments(world);
  const injected = armFaults({ world, table, moments, redis }, faults);
  const steering = armSteering({ world, epic, moments }, steps);
  const reaps = await watch({ world, table, moments, injected, steering, violations }, signal);
  moments.disarm();

  const log = world.faults();
  const broken = await brokenPromises({ world, epic, injected, steering, checkout, bystander, leftOver: table() });
  broken.unshift(...new Set(violations));
  if (keepAs && broken.length > 0)
    cpSync(world.dir, keepAs, { recursive: true, filter: (path) => !/\.sock$/.test(path) });
  return { injected, commands: steering.commands, reaps, broken, log };
}
