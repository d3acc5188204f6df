// Twelve tasks enter the landing queue together, and the check takes ten seconds.
import { bash, inTurn } from "../tests/support/model.ts";
import { until } from "../tests/support/sandbox.ts";
import { createWorld, perPrompt, put } from "../tests/support/world.ts";
import { column } from "./support/epics.ts";
import { reportRatio } from "./support/measure.ts";

const CHECK_MS = 10_000;

/** `red` is the task that passes alone, and fails with what landed while it was at work. */
async function drain(red: number | undefined): Promise<number> {
  const check = `sleep ${CHECK_MS / 1000}; ! { test -f first.txt && test -f red.txt; }`;
  await using world = await createWorld({
    providers: { claude: { slots: 13 } },
    check,
    config: { agents: { max: 13 } },
  });
  const firstHasLanded = until(
    async () => await world.git("log", "--glob=refs/hekate/*/tip", "--format=%H", "--", "first.txt"),
  );
  const tasks = Array.from({ length: 12 }, (_, n) => {
    const work = inTurn(() => firstHasLanded.then(() => put(n === red ? "red.txt" : `t${n}.txt`)));
    return [`t${n}`, { does: perPrompt(work, inTurn(bash("false"), { hang: true })) }];
  });
  await world.begin({ first: {}, ...Object.fromEntries(tasks) });

  const settled = "SELECT at FROM events WHERE kind = 'attempt_ended' AND taskId NOT LIKE '%.first'";
  await until(() => column(world, settled).length === 12, 30 * CHECK_MS);
  return (
    Math.max(...column(world, settled)) - Math.min(...column(world, "SELECT queuedAt FROM tasks WHERE key != 'first'"))
  );
}

// The time is nearly all in checks that sleep, so the runs can overlap; each starts when the last one's agents are up.
const staggered = (reds: (number | undefined)[]) =>
  Promise.all(reds.map((red, n) => Bun.sleep(n * 3300).then(() => drain(red))));
const oneCheck = [CHECK_MS, CHECK_MS, CHECK_MS];
reportRatio("twelve tasks land, beside one check", await staggered([undefined, undefined, undefined]), oneCheck, {
  atMost: 2.5,
});
reportRatio("the same with one red among them", await staggered([0, 5, 11]), oneCheck, { atMost: 4 });
