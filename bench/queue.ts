// What twelve agents cost a small machine: time, check runs, agent runs and worktrees.

import { availableParallelism } from "node:os";
import { appends, createWorld, startingTogether } from "../tests/support/world.ts";
import { column } from "./support/epics.ts";
import { reportRatio, reportValue, timed } from "./support/measure.ts";

const CHECK_RUNS = "SELECT at FROM events WHERE kind = 'check_ran'";

/** A fixed amount of work on every core, which takes about five seconds alone. */
const BUSY = `for core in $(seq ${availableParallelism()}); do node -e 'let x = 0; for (let i = 0; i < 4e9; i++) x ^= i' & done; wait`;

{
  await using world = await createWorld({
    providers: { claude: { slots: 12 } },
    recipe: { check: BUSY, timeout: "20s" },
    config: { review: { enabled: false } },
  });
  const inARow = await timed(() => world.exec(["sh", "-c", Array(12).fill(BUSY).join("; ")]));
  const epic = await world.run(startingTogether(world, 12));
  const finished = Math.min(...column(world, "SELECT endedAt FROM attempts"));
  const took = Math.max(...column(world, "SELECT endedAt FROM tasks")) - finished;
  const landed = epic.tasks.filter(({ commit }) => commit).length;
  reportRatio("twelve tasks land with a check on every core, beside twelve checks in a row", [took], [inARow], {
    atMost: 1.5,
  });
  reportValue("false reds", [column(world, `${CHECK_RUNS} AND NOT data ->> 'passed'`).length + 12 - landed], "", {
    atMost: 0,
  });
  reportValue("check runs for each landed task", [column(world, CHECK_RUNS).length / landed], "", { atMost: 1.5 });
}

{
  await using world = await createWorld({
    providers: { claude: { slots: 12 } },
    files: { "list.txt": "" },
    check: "true",
  });
  const epic = await world.run(startingTogether(world, 12, (key) => appends("list.txt", key)));
  if (epic.status !== "complete") throw new Error(epic.reason);
  reportValue(
    "agent runs for twelve tasks that add to one file",
    [epic.tasks.flatMap(({ attempts }) => attempts).length],
    "",
    { atMost: 24 },
  );
}
