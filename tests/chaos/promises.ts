// What must hold during and after any run. Each check returns a sentence for each violation.
import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { EXIT } from "../../src/system/errors.ts";
import { describeCommand } from "./plan.ts";
import { storedState } from "./steering.ts";
import { ADDED_TASK, CHECK, TASKS } from "./story.ts";

const linesOf = (text) => text.split("\n").filter(Boolean);

/** The user's files, index, HEAD, config, stash and branches, by name. */
export async function checkoutOf(world) {
  const files = [...new Bun.Glob("**").scanSync({ cwd: world.repo, dot: true })].filter(
    (path) => !path.startsWith(".git/") || /^\.git\/(index|HEAD|config|logs\/HEAD|[^/]*\.lock)$/.test(path),
  );
  const content = (path) => `${lstatSync(path).mode} ${readFileSync(path, "base64")}`;
  const refs = linesOf(await world.git("for-each-ref", "--format=%(refname) %(objectname)"));
  return new Map([
    ...files.map((path) => [path, content(join(world.repo, path))]),
    ...refs.filter((line) => !/^refs\/(heads\/)?hekate\//.test(line)).map((line) => line.split(" ")),
  ]);
}

async function checkoutIsUntouched({ world, checkout }) {
  const now = await checkoutOf(world);
  const names = new Set([...checkout.keys(), ...now.keys()]);
  return [...names].filter((name) => now.get(name) !== checkout.get(name)).map((name) => `the user's ${name} changed`);
}

/** The tasks that an accepted `skip` named, unless a `retry` has taken them up again. */
function skippedTasks({ world, steering }) {
  const { tasks } = storedState(world);
  const isSkipped = (skip) => steering.inForce("skip").includes(skip) || tasks.get(skip.task) === "skipped";
  return steering
    .accepted("skip")
    .filter(isSkipped)
    .map(({ task }) => task);
}

async function eachTaskLandedOnce({ world, epic, steering }) {
  const skipped = skippedTasks({ world, steering });
  const revised = steering.accepted("revise").length > 0 || storedState(world).tasks.has(ADDED_TASK);
  const trailers = "--format=%(trailers:key=Hekate-Task,valueonly)";
  const landed = linesOf((await world.exec(["git", "log", trailers, epic.branch])).stdout);
  const violations = [];
  for (const task of revised ? [...TASKS, ADDED_TASK] : TASKS) {
    const times = landed.filter((id) => id === `${epic.id}.${task}`).length;
    if (skipped.includes(task)) {
      if (times > 0) violations.push(`${task} landed although it was skipped`);
    } else if (times !== 1) violations.push(`${task} landed ${times} times`);
    else if (!(await world.fileOn(epic.branch, `${task}.txt`))) violations.push(`${task} landed without its work`);
  }
  const list = await world.fileOn(epic.branch, "list.txt");
  const expected = ["left", "right", "start"].filter((line) => !skipped.includes(line));
  if (violations.length === 0 && list !== `${expected.join("\n")}\n`)
    violations.push(`a conflict lost a side: ${list}`);
  return violations;
}

async function eachTipPasses({ world, epic }) {
  const { stdout } = await world.exec(["git", "reflog", "--format=%H", `refs/hekate/${epic.id}/tip`]);
  if (!stdout) return ["the epic has no tip"];
  const clone = join(world.dir, "clone");
  await world.git("clone", "--quiet", "--shared", "--no-checkout", world.repo, clone);
  const violations = [];
  for (const tip of linesOf(stdout)) {
    await world.git("-C", clone, "checkout", "--quiet", "--force", "--detach", tip);
    const { code } = await world.exec(["sh", "-c", CHECK], { cwd: clone });
    if (code !== 0) violations.push(`the tip ${tip.slice(0, 8)} fails the check`);
  }
  return violations;
}

async function noWorkIsLost({ world, injected }) {
  const objects = await world.git("rev-list", "--objects", "--glob=refs/*");
  const wasDeleted = (note) =>
    injected.some(({ worktree, notesAsked }) => worktree === note.worktree && note.number <= notesAsked);
  const written = world.notesWritten().filter((note) => !wasDeleted(note));
  const lost = written.filter(({ name }) => !linesOf(objects).some((line) => line.endsWith(` notes/${name}`)));
  return lost.map(({ name, worktree }) => `${name}, written in ${worktree}, is under no ref`);
}

function eachMessageWasRead({ world, steering }) {
  const skipped = skippedTasks({ world, steering });
  const wasRead = (text) => world.requests().some((request) => request.task && request.text.includes(text));
  const lost = steering.accepted("tell").filter(({ task, text }) => !skipped.includes(task) && !wasRead(text));
  return lost.map(({ task }) => `the message for ${task} reached no agent`);
}

/** A command succeeds or is refused. Only a revision can also fail, when its tasks change while the planner works. */
function noCommandFailed({ steering }) {
  const failed = steering.commands.filter(
    ({ verb, code }) => code === undefined || (verb !== "revise" && code !== EXIT.done && code !== EXIT.usage),
  );
  return failed.map((command) => `${describeCommand(command)}: ${command.stderr ?? "it never returned"}`);
}

function bystanderLives({ bystander }) {
  return bystander.exitCode === null && bystander.signalCode === null ? [] : ["the bystander was killed"];
}

function nothingRuns({ leftOver }) {
  return leftOver.map(
    ({ pid, stopped, argv }) => `${pid} is still ${stopped ? "stopped" : "running"}: ${argv.join(" ")}`,
  );
}

async function gitIsClean({ world }) {
  const locks = [...new Bun.Glob("**/*.lock").scanSync(join(world.repo, ".git"))];
  const entries = [...new Bun.Glob("worktrees/*").scanSync({ cwd: join(world.repo, ".git"), onlyFiles: false })];
  const { code, stdout, stderr } = await world.exec(["git", "fsck", "--no-dangling"]);
  return [
    ...[...locks, ...entries].map((path) => `.git/${path} was left behind`),
    ...(code === 0 ? [] : [`git fsck fails: ${stdout}${stderr}`]),
  ];
}

/** The only check that runs Hekate, so it comes last. A dry run first shows that `status` has nothing to repair. */
async function recordIsComplete({ world, epic }) {
  const { json, stderr } = await world.hekate("reap", "--dry-run", "--json");
  if (!json) return [`hekate reap fails: ${stderr}`];
  const { actions } = json;
  const undone = actions.filter(({ action }) => action === "start");
  if (undone.length > 0) return undone.map(({ text }) => `nobody was left to ${text}`);
  const { status, reason, tasks } = await world.epic(epic);
  const why = [reason, ...tasks.filter((task) => task.status !== "complete").map((task) => task.reason)];
  return status === "complete" ? [] : [`the epic is ${status}: ${why.filter(Boolean).join("; ")}`];
}

const PROMISES = [
  nothingRuns,
  bystanderLives,
  checkoutIsUntouched,
  eachTaskLandedOnce,
  eachMessageWasRead,
  noCommandFailed,
  eachTipPasses,
  noWorkIsLost,
  gitIsClean,
  recordIsComplete,
];

/** Checked at every read of the process table. */
export function agentViolations(rows, steering) {
  const tasks = rows.flatMap(({ kind, env }) => (kind === "agent" && env.HEKATE_TASK?.split(".").at(-1)) || []);
  const stops = steering.inForce("skip", "pause", "cancel");
  return tasks.flatMap((task, index) => {
    if (tasks.indexOf(task) !== index) return `${task} had two agents at once`;
    const stop = stops.find((command) => command.task === undefined || command.task === task);
    return stop ? `${task} had an agent after ${stop.verb} returned` : [];
  });
}

/** Checked at every request to the model. A follow-up goes on in a landed task's conversation, under a heading of its own. */
export function requestViolations(world, request) {
  const task = request.task && [...request.prompts.join("\n").matchAll(/^## Task (\S+):/gm)].at(-1)[1];
  return task && storedState(world).tasks.get(task) === "landed" ? [`${task} had an agent after it landed`] : [];
}

/** Checked whenever the epic is idle. */
export function idleViolations(status, steering) {
  return steering.inForce("cancel").length > 0 && status !== "cancelled" ? [`the cancelled epic is ${status}`] : [];
}

export async function brokenPromises(run) {
  const violations = [];
  for (const promise of PROMISES) violations.push(...(await promise(run)));
  return violations;
}
