// What the user does in a run, and what must hold at its end. A story says which phase it is in, and returns the
// promises that were broken.

import { readIfPresent } from "../../../src/system/files.ts";
import { recorded, untilEpic } from "../../support/fleet.ts";
import { bash, handIn, inTurn } from "../../support/model.ts";
import { until } from "../../support/sandbox.ts";
import { gate, put } from "../../support/world.ts";

/** A command that a fault has killed, or that found its worker out of reach, is typed again. */
const insist = (world, ...args) =>
  until(async () => {
    const result = await world.hekate(...args);
    return result.code === 0 && result;
  });

/** Each commit on top of the base was a tip, since the tasks wait for one another. */
async function uncheckedTips({ laptop, passes }, epic) {
  const trees = (await laptop.git("log", "--format=%T", `${epic.base}..${epic.branch}`)).split("\n");
  return trees
    .filter((tree) => !readIfPresent(passes)?.includes(tree))
    .map((tree) => `the tree ${tree} landed, and never passed the check`);
}

async function wrongResult({ laptop }, epic, files) {
  const landed = (await laptop.git("log", "--format=", "--name-only", `${epic.base}..main`))
    .split("\n")
    .filter(Boolean)
    .sort();
  return Bun.deepEquals(landed, files.toSorted()) ? [] : [`the result has ${landed}, and not ${files}`];
}

/** Returns how often the task may have been added. An error that says that nothing was changed must be true. */
async function addExtra(laptop, id) {
  const { code } = await until(async () => {
    const result = await laptop.hekate("add", id, "extra", "--after", "second");
    return !result.stderr.includes("nothing was changed") && result;
  });
  return code === 0 ? [1] : [0, 1];
}

/** An epic goes to either of two workers, is given a task, and is merged. */
async function remoteEpic(run) {
  const { laptop, workers, enter } = run;
  const waiting = gate();
  const plan = laptop.planFile({
    first: { does: inTurn(put("first.txt"), waiting.before(handIn())) },
    second: { depends_on: ["first"] },
  });
  enter("start");
  const { id } = (await insist(laptop, "run", "--plan", plan, "--on", "any", "--detach", "--json")).json;
  await until(() => run.machines.some((machine) => machine.requests().length > 1));

  enter("steer");
  await insist(laptop, "diff", `${id}.first`);
  const timesAdded = await addExtra(laptop, id);
  enter("alone");
  waiting.open();
  const runner = run.machines.find((machine) => machine.requests().length > 0);
  await run.undone();
  await insist(runner, "wait", id);

  enter("result");
  await insist(laptop, "wait", id);
  await insist(laptop, "merge", id);
  enter("end");
  await run.undone();
  const epic = await untilEpic(laptop, { id }, ({ remote }) => !remote?.problem);

  const extras = epic.tasks.length - 2;
  const holders = [];
  for (const worker of workers) if ((await worker.status()).epics.length > 0) holders.push(worker);
  const working = run.machines.filter((machine) => machine.requests().length > 0);
  const [copied, own] = await Promise.all(
    [laptop, runner].map((world) => world.hekate("logs", `${id}.first`, "--json")),
  );
  const landings = (await recorded(laptop, "task_landed")).length;
  return [
    working.length !== 1 && `it ran on ${working.length} machines`,
    holders.some((holder) => holder !== runner) && "a worker that is not its owner has stored it",
    !timesAdded.includes(extras) && `the task was added ${extras} times`,
    copied.stdout !== own.stdout && "the copy of a log differs from the owner's",
    landings !== epic.tasks.length && `the copy tells of ${landings} landings of ${epic.tasks.length} tasks`,
    ...(await wrongResult(run, epic, ["first.txt", "second.txt", ...(extras > 0 ? ["extra.txt"] : [])])),
    ...(await uncheckedTips(run, epic)),
  ];
}

/** An epic runs on the laptop with its checks on two workers. The fault comes while a red tree is checked. */
async function remoteChecks(run) {
  const { laptop, enter } = run;
  laptop.reconfigure({ remote: { checks: "always", wait: "2s" } });
  const mended = inTurn(bash("rm -f bad.txt"), put("second.txt"));
  const breaks = inTurn(put("bad.txt"), () => enter("checks") ?? handIn());
  const second = {
    depends_on: ["first"],
    does: (request) => (request.text.includes("The project's check fails") ? mended : breaks)(request),
  };
  const { id } = await laptop.begin({ first: {}, second, third: { depends_on: ["second"] } });
  const epic = (await insist(laptop, "wait", id, "--json")).json;
  await insist(laptop, "merge", id);

  const charged = epic.tasks.flatMap(({ attempts }) => attempts).filter(({ outcome }) => outcome === "check_failed");
  return [
    charged.length !== 1 && `${charged.length} attempts were charged for one red tree`,
    ...(await wrongResult(run, epic, ["first.txt", "second.txt", "third.txt"])),
    ...(await uncheckedTips(run, epic)),
  ];
}

export const STORIES = { epic: remoteEpic, checks: remoteChecks };
