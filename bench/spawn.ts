// From a ready task to its agent's first model request, with the real Claude Code.
import { join } from "node:path";
import { handIn, inTurn, startModel } from "../tests/support/model.ts";
import { until } from "../tests/support/sandbox.ts";
import { column, wallTime, worldWithFiles } from "./support/epics.ts";
import { interleave, reportRatio, reportValue } from "./support/measure.ts";

{
  await using world = await worldWithFiles(5000, { real: true, config: { planner: { approve: true } } });
  await using model = startModel();
  let round = 0;
  const samples = await interleave(
    {
      // The approval is what makes the task ready, and its own command is counted too.
      async hekate() {
        const key = `t${++round}`;
        const epic = await world.run({ [key]: { kind: "research", does: inTurn(handIn()) } });
        const start = performance.now();
        await world.hekate("approve", epic.id);
        const { at } = await until(() => world.requests(key)[0]);
        await world.quiet();
        return at - start;
      },
      async bare() {
        const [cwd, seen, start] = [join(world.dir, "bare"), model.requests.length, performance.now()];
        await world.git("worktree", "add", "--quiet", "--detach", cwd);
        await world.claude(model, "Hello", { cwd, hooks: false });
        await world.git("worktree", "remove", "--force", cwd);
        return model.requests[seen].at - start;
      },
    },
    { rounds: 15, warmUp: 1 },
  );
  reportRatio("ready to first request, 5,000 files, beside worktree add and claude -p", samples.hekate, samples.bare, {
    atMost: 1.35,
  });
}

{
  await using world = await worldWithFiles(100_000, { real: true });
  const keys = ["t0", "t1", "t2", "t3", "t4", "t5"];
  await world.run(Object.fromEntries(keys.map((key, n) => [key, { depends_on: keys.slice(Math.max(0, n - 1), n) }])));
  const landed = column(world, "SELECT endedAt FROM tasks ORDER BY position");
  const waits = keys.slice(1).map((key, n) => (wallTime(world.requests(key)[0]) - landed[n]) / 1000);
  reportValue("ready to first request, 100,000 files, warm worktree", waits, " s", { atMost: 5 });
}
