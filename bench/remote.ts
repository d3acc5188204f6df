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
import { startRelay } from "../tests/support/redis-relay.ts";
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

const files = Object.fromEntries(Array.from({ length: 1000 }, (_, n) => [`dir${n % 10}/file${n}.txt`, `${n}\n`]));
const ROUNDS = 21;

/** How much longer each remote check takes than a local one, once both have a worktree. */
async function extraTimes(fleet: Fleet): Promise<number[]> {
  const { newChange, check } = await checkerOn(fleet);
  const timeOne = (where: "here" | "remote") => async () => {
    const change = await newChange();
    return timed(() => check(change, "true", where));
  };
  const samples = await interleave({ remote: timeOne("remote"), here: timeOne("here") }, { rounds: ROUNDS, warmUp: 1 });
  return samples.remote.map((ms, round) => ms - (samples.here[round] ?? 0));
}

{
  await using fleet = await createFleet({ ...options, files });
  const { laptop, redis } = fleet;
  await fleet.addWorker("box", unscaled);
  const figure = async (name: string) =>
    Number(new RegExp(`${name}:(\\d+)`).exec(String(await redis.call("INFO")))?.[1]);
  const commands = () => figure("total_commands_processed");

  const idleFrom = await commands();
  await Bun.sleep(10 * SECOND);
  const busyFrom = await commands();
  reportValue("Redis commands a second from an idle worker", [(busyFrom - idleFrom) / 10], "");
  // One of the clients is the one that asks.
  reportValue("its connections", [(await figure("connected_clients")) - 1], "");
  const [home] = (await redis.call("HKEYS", "hekate:remote:workers")) as string[];
  reportValue(
    "its entry among the workers",
    [Number(await redis.call("HSTRLEN", "hekate:remote:workers", home))],
    " bytes",
  );

  reportValue("a remote check costs more than a local one, in a warm worktree, by", await extraTimes(fleet), " ms", {
    atMost: 1000,
  });
  reportValue(
    "Redis commands for each, with those inside scripts",
    [((await commands()) - busyFrom) / (ROUNDS + 1)],
    "",
  );

  // An agent's `hekate check` and each landing are processes of their own, which first load BullMQ and derive the key.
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
}

{
  const through = async (_name: string, redis: Fleet["redis"]) => (await startRelay(redis, undefined, 20)).url;
  await using fleet = await createFleet({ ...options, files, through });
  await fleet.addWorker("box", unscaled);
  reportValue("the same with Redis 20 ms from both machines", await extraTimes(fleet), " ms", { atMost: 1000 });
}
process.exit();
