// What remote workers gain, and what a remote check costs. The checks only wait, so they need no cores.

import { runCheck } from "../src/checks/run-check.ts";
import { loadConfig } from "../src/config/config.ts";
import type { Change } from "../src/git/commits.ts";
import { openDatabase } from "../src/store/database.ts";
import { MINUTE, SECOND } from "../src/system/clock.ts";
import { setEnvironment } from "../src/system/environment.ts";
import { count } from "../src/system/text.ts";
import { getEpic } from "../src/tasks/epics.ts";
import { compileIfStale } from "../tests/support/binaries.ts";
import { createFleet } from "../tests/support/fleet.ts";
import { bash, inTurn } from "../tests/support/model.ts";
import { writeFiles } from "../tests/support/sandbox.ts";
import { interleave, median, reportValue, timed } from "./support/measure.ts";

compileIfStale();

const CHECKS = 48;
const CHECK_SECONDS = 3;

type Fleet = Awaited<ReturnType<typeof createFleet>>;

/** Calls the same `runCheck` that an epic's processes call, on the laptop's own database and config. */
async function checkerOn({ laptop }: Fleet) {
  const { id } = await laptop.begin({ unused: {} });
  await laptop.quiet();
  setEnvironment(laptop.env);
  const db = openDatabase();
  const epic = getEpic(db, id);
  return {
    /** A tree that no check has seen. */
    async newChange() {
      writeFiles(laptop.repo, { "changed.txt": crypto.randomUUID() });
      await laptop.git("add", "changed.txt");
      return { base: epic.base, tree: await laptop.git("write-tree") };
    },
    async check(change: Change, run: string, where: "here" | "remote") {
      const checks = [{ run, paths: [], timeout: MINUTE }];
      const result = await runCheck({ db, config: loadConfig() }, epic, change, { checks, here: where === "here" });
      if (!result?.passed || Boolean(result.ranOn) !== (where === "remote"))
        throw new Error(`the check did not pass ${where}`);
    },
  };
}

const unscaled = { env: { HEKATE_TIME_SCALE: "1" } };
const options = { ...unscaled, config: { remote: { checks: "always", wait: "1h" }, planner: { approve: true } } };

let alone = 0;
for (const size of [1, 2, 4, 8]) {
  await using fleet = await createFleet(options);
  for (let n = 0; n < size; n++) await fleet.addWorker(`box-${n}`, { ...unscaled, args: ["--checks", "1"] });
  const { newChange, check } = await checkerOn(fleet);
  const changes: Change[] = [];
  for (let n = 0; n < CHECKS; n++) changes.push(await newChange());

  const took = await timed(() =>
    Promise.all(changes.map((change) => check(change, `sleep ${CHECK_SECONDS}`, "remote"))),
  );
  alone ||= took;
  const what = `${CHECKS} checks of ${CHECK_SECONDS} s on ${count(size, "worker")}, as a share of linear speed-up`;
  const ideal = (100 * CHECKS * CHECK_SECONDS * SECOND) / size / took;
  reportValue(
    what,
    [(100 * alone) / size / took],
    "%",
    { atLeast: 85 },
    `; ${(took / SECOND).toFixed(1)} s, ${Math.round(ideal)}% of that in checks`,
  );
}

{
  const files = Object.fromEntries(Array.from({ length: 1000 }, (_, n) => [`dir${n % 10}/file${n}.txt`, `${n}\n`]));
  await using fleet = await createFleet({ ...options, files });
  await fleet.addWorker("box", unscaled);
  const { newChange, check } = await checkerOn(fleet);
  const timeOne = (where: "here" | "remote") => async () => {
    const change = await newChange();
    return timed(() => check(change, "true", where));
  };
  const commandsSoFar = async () =>
    Number(/total_commands_processed:(\d+)/.exec(String(await fleet.redis.call("INFO", "stats")))?.[1]);

  const [first, local] = [await timeOne("remote")(), await timeOne("here")()];
  console.log(
    `the first check, in a new worktree of 1,000 files: ${Math.round(first)} ms remote, ${Math.round(local)} ms here`,
  );
  const rounds = 21;
  const before = await commandsSoFar();
  const samples = await interleave({ remote: timeOne("remote"), here: timeOne("here") }, { rounds });
  const commands = ((await commandsSoFar()) - before) / rounds;
  const extra = samples.remote.map((ms, round) => ms - (samples.here[round] ?? 0));
  reportValue("a remote check costs more than a local one, in a warm worktree, by", extra, " ms", { atMost: 1000 });
  reportValue("Redis commands for each, with those inside scripts", [commands], "");

  // An agent's `hekate check` and each landing are processes of their own, which first load BullMQ and derive the key.
  const { laptop } = fleet;
  const durations = async (checks: string) => {
    laptop.reconfigure({ remote: { checks, wait: "1h" }, planner: {} });
    const steps = Array.from({ length: 12 }, (_, n) => bash(`echo ${n} > ${checks}.txt; hekate check`));
    await laptop.run({ [checks]: { does: inTurn(...steps) } }, "--check", "true");
    const times = laptop.requests(checks).map(({ at }) => at);
    return times.slice(2).map((at, index) => at - (times[index + 1] ?? 0));
  };
  const here = median(await durations("off"));
  reportValue(
    "the same for an agent's `hekate check`, in a new process",
    (await durations("always")).map((ms) => ms - here),
    " ms",
    { atMost: 1000 },
  );

  const idleFrom = await commandsSoFar();
  await Bun.sleep(10 * SECOND);
  reportValue("Redis commands a second from an idle worker", [((await commandsSoFar()) - idleFrom) / 10], "");
}
process.exit();
