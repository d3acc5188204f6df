// `npm run chaos`: runs seeds in turn until enough faults have been injected. See docs/chaos.md.
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { formatDuration } from "../../src/system/clock.ts";
import { messageOf } from "../../src/system/errors.ts";
import { count } from "../../src/system/text.ts";
import { compileIfStale } from "../support/binaries.ts";
import { describeCommand, describeFault, planFor } from "./plan.ts";
import { sweepRemote } from "./remote/sweep.ts";
import { runChaos } from "./run.ts";
import { hasProcessTable } from "./table.ts";
import { sweepUnruly } from "./unruly.ts";

const USAGE = `npm run chaos -- [options]
  --faults N   stop after this many injected faults (200)
  --from N     the first seed (1)
  --jobs N     how many runs at a time (1)
  --seed N     replay this one seed
  --times N    with --seed, how often (1)
  --unruly N   inject no faults, and run this many tasks with an unruly model
  --remote N   run up to this many cases of a fault between machines, each at one step`;

function refuse(why) {
  console.error(`${why}\n\n${USAGE}`);
  process.exit(2);
}

function readOptions() {
  const options = Object.fromEntries(
    ["faults", "from", "jobs", "seed", "times", "unruly", "remote"].map((name) => [name, { type: "string" }]),
  );
  try {
    const given = Object.entries(parseArgs({ options }).values).map(([name, text]) => {
      if (!/^[1-9]\d*$/.test(text)) throw new Error(`--${name} takes a whole number above 0, not "${text}"`);
      return [name, Number(text)];
    });
    return { faults: 200, from: 1, jobs: 1, times: 1, ...Object.fromEntries(given) };
  } catch (error) {
    return refuse(messageOf(error));
  }
}

const options = readOptions();
if (options.unruly) {
  compileIfStale();
  process.exit((await sweepUnruly(options.unruly, options.from)) ? 0 : 1);
}
if (!hasProcessTable) refuse("The harness reads /proc, so it runs only on Linux.");
if (!Bun.which("redis-server")) refuse("Some runs kill a Redis of their own, so redis-server must be on PATH.");
compileIfStale();
if (options.remote) process.exit((await sweepRemote(options.remote, options)) ? 0 : 1);

// A run that is cut short must still end its processes, some of which are stopped.
const interrupted = new AbortController();
for (const name of ["SIGINT", "SIGTERM"]) process.on(name, () => interrupted.abort());

const started = performance.now();
const injected = [];
const failed = [];
let runs = 0;
let reaps = 0;
let accepted = 0;

async function runSeed(seed) {
  const plan = planFor(seed);
  const kept = join(tmpdir(), `hekate-chaos-${seed}-${Date.now()}`);
  const began = performance.now();
  const result = await runChaos(plan, { keepAs: kept, signal: interrupted.signal });
  injected.push(...result.injected);
  reaps += result.reaps;
  accepted += result.commands.filter(({ moment, code }) => moment && code === 0).length;

  const facts = [
    formatDuration(performance.now() - began),
    count(result.reaps, "reap"),
    ...(plan.real ? ["real Claude Code"] : []),
    ...(plan.redis ? ["Redis"] : []),
  ];
  console.log(`seed ${seed}: ${result.broken.length > 0 ? "BROKEN" : "ok"} (${facts.join(", ")})`);
  for (const fault of result.injected) console.log(`    ${describeFault(fault)}`);
  for (const command of result.commands) console.log(`    ${describeCommand(command)}`);
  if (result.broken.length === 0) return;
  failed.push(seed);
  for (const violation of result.broken) console.log(`  ! ${violation}`);
  console.log(`  Its repository, database and logs are in ${kept}\n  Replay: npm run chaos -- --seed ${seed}`);
}

const isDone = () => (options.seed ? runs >= options.times : injected.length >= options.faults);
const jobs = await Promise.allSettled(
  Array.from({ length: options.jobs }, async () => {
    while (!isDone()) {
      const turn = runs++;
      await runSeed(options.seed ?? options.from + turn);
    }
  }),
);

if (interrupted.signal.aborted) process.exit(130);
for (const job of jobs) if (job.status === "rejected") throw job.reason;

const byTarget = [...Map.groupBy(injected, ({ target }) => target)].map(([name, { length }]) => `${name} ${length}`);
console.log(`\nTargets: ${byTarget.sort().join(", ")}`);
const took = `${count(runs, "run")}, ${count(reaps, "reap")}, ${formatDuration(performance.now() - started)}`;
const outcome = failed.length > 0 ? `promises broken by seeds ${failed.join(", ")}` : "no promise broken";
const done = `${count(injected.length, "fault")} injected, ${count(accepted, "steering command")} accepted`;
console.log(`${done} (${took}): ${outcome}`);
process.exit(failed.length > 0 ? 1 : 0);
