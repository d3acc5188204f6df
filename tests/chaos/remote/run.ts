// One story on a laptop and two workers, with one fault just before one step reaches Redis.

import { join } from "node:path";
import { messageOf } from "../../../src/system/errors.ts";
import { watchedFleet } from "../../support/fleet.ts";
import { FAULT_MS, FAULTS } from "./faults.ts";
import { stepReader } from "./steps.ts";
import { STORIES } from "./stories.ts";

/** Without `at` and `fault` nothing goes wrong. `steps` are all that the story took, as "phase: step". */
export async function runRemoteChaos({ story, at = undefined, fault = undefined }) {
  const readStep = stepReader();
  const steps = new Set();
  let phase = "set-up";
  let undone = null;

  async function onCommand(words, machine) {
    const found = readStep(words, machine);
    const step = found && `${phase}: ${found.step}`;
    if (!step) return;
    steps.add(step);
    if (step !== at || undone) return;
    const worker = workers.find(({ name }) => name === found.worker) ?? workers[0];
    const injected = Promise.try(FAULTS[fault], { ...fleet, worker, words });
    undone = injected.then((undo) => undo && Bun.sleep(FAULT_MS).then(undo));
    await injected;
  }

  await using fleet = await watchedFleet({}, onCommand);
  const { laptop } = fleet;
  const workers = await Promise.all(["one", "two"].map((name) => fleet.addWorker(name)));
  // The check itself notes each tree that it passes, on whichever machine. Its commit is one that the workers lack.
  const passes = join(laptop.dir, "passes");
  await laptop.commit({ ".hekate.toml": `check = "test ! -e bad.txt && git write-tree >> ${passes}"\n` });

  const enter = (next) => {
    phase = next;
  };
  const run = { laptop, workers, machines: [laptop, ...workers], passes, enter, undone: () => undone };
  const broken = (await STORIES[story](run).catch((error) => [messageOf(error)])).filter(Boolean);
  await undone;
  const said = () => [laptop.faults(), ...workers.flatMap((worker) => [worker.said, worker.faults()])].join("\n");
  return { steps: [...steps], injected: undone !== null, broken, log: broken.length > 0 ? said() : "" };
}
