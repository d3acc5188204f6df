// What a hook costs, as a whole process: beside an empty binary and a plain Python hook, and as state and load grow.
// A sample is the mean of one pass through an event's calls, since a session pays for the slow ones too.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { binary, compile } from "../scripts/compile.ts";
import { startRedis } from "../tests/support/redis.ts";
import { createSandbox, until } from "../tests/support/sandbox.ts";
import { EVENTS, PROJECT } from "./hooks/calls.ts";
import { createHome, USUAL_EPICS } from "./hooks/home.ts";
import { compileEmpty } from "./support/empty.ts";
import { interleave, reportRatio, reportValue } from "./support/measure.ts";

const ROUNDS = 9;
const WRITES_A_SECOND = 120;
const HOOK = [binary, "hook"];

await using box = await createSandbox({ files: PROJECT, env: { DEEPSEEK_API_KEY: "dummy-key" } });
await using redis = await startRedis();
compile();
const empty = compileEmpty(box.dir);
const python = ["python3", join(import.meta.dir, "hooks", "plain.py"), String(redis.port)];

using usual = await createHome(join(box.dir, "usual"), box.repo, USUAL_EPICS);
using fresh = await createHome(join(box.dir, "fresh"), box.repo, 0);
using old = await createHome(join(box.dir, "old"), box.repo, 100 * USUAL_EPICS);
using busy = await createHome(join(box.dir, "busy"), box.repo, 0);

type Case = { event: keyof typeof EVENTS; session: keyof typeof usual.sessions };
const CASES = Object.keys(EVENTS).flatMap((event) =>
  Object.keys(usual.sessions).map((session) => ({ event, session })),
);
const nameOf = ({ event, session }: Case) => `${event} in ${session} session`;
/** An agent's PreToolUse also queries the database, for a stop, a message or a lesson. */
const targetOf = ({ event, session }: Case) => (event === "PreToolUse" && session === "an agent's" ? 3 : 2.5);

/** Milliseconds that the event's nth call takes. A hook that gave up would be fast, so any fault ends the benchmark. */
function timeCall(argv: string[], home: typeof usual, { event, session }: Case, nth: number): number {
  const { cwd, env } = home.sessions[session];
  const payload = { hook_event_name: event, session_id: "session-1", cwd, ...EVENTS[event](cwd)[nth] };
  const options = { cwd, env: { ...box.env, ...env }, stdin: Buffer.from(JSON.stringify(payload)) };
  const start = performance.now();
  const { success, stdout, stderr } = Bun.spawnSync(argv, options);
  const took = performance.now() - start;
  const log = join(home.folder, "logs", "hekate.log");
  // A session's first prompt is told of the open epic.
  const answer = String(stdout).includes("Hekate, in the background") ? "" : stdout;
  const said = `${answer}${stderr}${existsSync(log) ? readFileSync(log, "utf8") : ""}`;
  if (!success || said) throw new Error(`${argv[0]} should have had nothing to say to ${event}: ${said}`);
  return took;
}

/** The programs take turns at every call. */
async function compare<Name extends string>(each: Case, programs: Record<Name, [string[], typeof usual]>) {
  const { length } = EVENTS[each.event]("");
  const samplers = Object.entries(programs).map(([name, [argv, home]]) => {
    let made = 0;
    return [name, async () => timeCall(argv, home, each, made++ % length)];
  });
  const times = await interleave(Object.fromEntries(samplers), { rounds: ROUNDS * length, warmUp: length });
  const mean = (all: number[], pass: number) =>
    all.slice(pass * length, (pass + 1) * length).reduce((a, b) => a + b) / length;
  const means = Object.entries(times).map(([name, all]) => [
    name,
    Array.from({ length: ROUNDS }, (_, n) => mean(all, n)),
  ]);
  return Object.fromEntries(means) as Record<Name, number[]>;
}

for (const each of CASES) {
  const times = await compare(each, { hook: [HOOK, usual], empty: [[empty], usual], python: [python, usual] });
  reportRatio(`${nameOf(each)}, beside an empty binary`, times.hook, times.empty, { atMost: targetOf(each) });
  reportRatio(`a plain Python hook, beside ${nameOf(each)}`, times.python, times.hook, { atLeast: 4 });
}

for (const each of CASES) {
  const times = await compare(each, { old: [HOOK, old], fresh: [HOOK, fresh] });
  reportRatio(`${nameOf(each)}, 100 times the usual history beside none`, times.old, times.fresh, { atMost: 1.5 });
}

// The writer runs throughout, so the idle home's hooks are under the same CPU load.
const written = () => busy.db.query("SELECT count(*) FROM events WHERE sessionId = 'busy'").values()[0][0];
box.start([process.execPath, join(import.meta.dir, "hooks", "writer.ts"), busy.database, String(WRITES_A_SECOND)]);
await until(written);
const rates: number[] = [];
for (const each of CASES) {
  const before = written();
  const start = performance.now();
  const times = await compare(each, { busy: [HOOK, busy], idle: [HOOK, fresh] });
  rates.push((1000 * (written() - before)) / (performance.now() - start));
  reportRatio(`${nameOf(each)}, ${WRITES_A_SECOND} writes a second beside none`, times.busy, times.idle, {
    atMost: 1.5,
  });
}
reportValue("the rate that the writer reached", rates, " writes a second");
