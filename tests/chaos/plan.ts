// Turns a seed into a plan: the kind of run, its faults and its steering commands, each with its moment.
import { randomFrom } from "../support/seeded.ts";

/** Five crashes in a row fail a task or an epic by design. */
const FAULTS_PER_RUN = 4;

export const STEERING_VERBS = ["tell", "pause", "cancel", "retry", "revise", "skip"];
const COMMANDS_PER_RUN = 5;

const EVERY_PHASE = ["before", "inside", "after"];
const OUTSIDE = ["before", "after"];

/** Git calls, each with its phases and with how many such calls an epic is sure to make. */
const GIT_CALLS = {
  "making a worktree": ["config --list --show-scope *", OUTSIDE, 6],
  "a checkout": ["* read-tree --reset -u --no-sparse-checkout *", EVERY_PHASE, 6],
  "moving a worktree's HEAD": ["* update-ref HEAD *", EVERY_PHASE, 6],
  "a snapshot": ["* write-tree", OUTSIDE, 6],
  "saving work": ["* update-ref refs/hekate/*/work/*", EVERY_PHASE, 8],
  "a task's commit": ["* commit --quiet *", OUTSIDE, 5],
  "a merge": ["* merge-tree *", OUTSIDE, 3],
  "moving the tip": ["* update-ref refs/hekate/*/tip ?* ?*", EVERY_PHASE, 3],
  "moving the branch": ["* fetch *", EVERY_PHASE, 4],
  "looking through a used worktree": ["* for-each-ref --count=1 *", OUTSIDE, 3],
  "the check": ["ls-files --error-unmatch *", ["before"], 6],
  "any git call": ["-c core.hooksPath=*", OUTSIDE, 300],
};

/** A moment in which a git call is held. `passes` calls of its kind go by first. */
function inGit(phase, name, passes = 0) {
  return { kind: "git", name, phase, pattern: GIT_CALLS[name][0], passes };
}

function drawMoment({ below, pick }) {
  const kind = pick(["git", "git", "git", "git", "request", "start", "start", "holding"]);
  if (kind === "git") {
    const name = pick([...Object.keys(GIT_CALLS), "making a worktree", "moving the tip", "moving the tip"]);
    const [, phases, calls] = GIT_CALLS[name];
    return inGit(pick(phases), name, below(calls));
  }
  if (kind === "holding") return { kind, name: pick(["a write to the database", "a lock"]), passes: below(12) };
  if (kind === "request")
    return below(3) === 0 ? { kind, name: "planner", passes: 0 } : { kind, name: "agent", passes: below(15) };
  // A worker signs its claim in its first milliseconds; a reconcile makes claims towards its end.
  const name = pick(["worker", "worker", "reconcile", "reconcile", "sleeper"]);
  return { kind, name, passes: name === "sleeper" ? 0 : below(10), delayMs: pick([0, 0, below(40), below(150)]) };
}

function targetsAt({ kind, name }, redis) {
  const owners = ["owner", "owner", "owner and parent", "all"];
  if (kind === "holding") return owners;
  const own = { git: ["git", "git"], request: ["agent", "agent"], start: ["owner"] }[kind];
  const worktree = kind === "start" || name === "planner" ? [] : ["worktree"];
  return [...own, ...owners, "parent", ...worktree, ...(redis ? ["redis", "redis", "redis"] : [])];
}

function drawFault(random, redis) {
  const moment = drawMoment(random);
  const target = random.pick(targetsAt(moment, redis));
  const stop = random.below(3) === 0;
  // A stopped check times out and counts as failed, which leaves nothing to recover from.
  const mayStop = !["worktree", "redis"].includes(target) && !(target === "git" && moment.name === "the check");
  return { moment, target, signal: stop && mayStop ? "SIGSTOP" : "SIGKILL" };
}

/** Many of these moments fall in a landing, where a command has the most to race with. */
function drawSteeringMoment(random, isFirst) {
  const { below, pick } = random;
  const kind = pick(["landing", "landing", "request", "any", ...(isFirst ? [] : ["next", "next"])]);
  if (kind === "next") return { kind };
  if (kind === "request") return { kind, name: "agent", passes: below(9) };
  if (kind === "landing") return inGit(pick(OUTSIDE), pick(["a merge", "moving the tip", "moving the tip"]), below(3));
  const moment = drawMoment(random);
  return ["git", "request"].includes(moment.kind) ? moment : drawSteeringMoment(random, isFirst);
}

/** `choice` picks the task when the moment comes. A command without it is for the whole epic. */
function drawSteering(random) {
  const verbs = [...STEERING_VERBS];
  return Array.from({ length: COMMANDS_PER_RUN }, (_, index) => {
    const [verb] = verbs.splice(random.below(verbs.length), 1);
    const forTask = verb === "tell" || verb === "skip" || (verb === "retry" && random.below(2) === 0);
    return { verb, choice: forTask ? random.below(12) : undefined, moment: drawSteeringMoment(random, index === 0) };
  });
}

export function planFor(seed) {
  const random = randomFrom(seed);
  const redis = seed % 4 === 0;
  const faults = Array.from({ length: FAULTS_PER_RUN }, () => drawFault(random, redis));
  const sleeps = faults.some(({ moment }) => moment.name === "sleeper");
  const quotaAfter = sleeps ? 1 + random.below(12) : undefined;
  // A steering command also reconciles, so only a run without any shows that an epic recovers entirely by itself.
  const steering = seed % 5 === 1 ? [] : drawSteering(random);
  return { real: seed % 15 === 0, codex: seed % 15 === 8, redis, quotaAfter, faults, steering };
}

function describeMoment({ kind, name, phase, passes, delayMs }) {
  if (kind === "next") return "after the command before it";
  const when = {
    git: `${phase} ${name}`,
    holding: `during ${name}`,
    request: `at the ${name}'s request`,
    start: `${delayMs} ms into a ${name}`,
  }[kind];
  return `${when} (#${passes + 1})`;
}

export function describeFault({ moment, target, signal }) {
  const verb = target === "worktree" ? "delete" : signal === "SIGSTOP" ? "stop" : "kill";
  return `${verb} ${target} ${describeMoment(moment)}`;
}

export function describeCommand({ verb, task = "the epic", moment, code }) {
  return `${verb} ${task} ${moment ? describeMoment(moment) : "once idle"}: exit ${code}`;
}
