// Takes a sample repository through one epic. git, SQLite, the binary and Claude Code are real; the model is scripted.
// With --keep, its scratch folder stays, to be looked at with `hekate status`, `logs`, `report` or `dashboard`.
import "./preload.ts";
import { runInteractive } from "../src/system/run.ts";
import { compileIfStale } from "../tests/support/binaries.ts";
import { answers, createWorld } from "../tests/support/world.ts";
import { binary } from "./compile.ts";
import { PROJECT, REQUEST, TASKS } from "./demo/story.ts";

compileIfStale();
console.log(`The model in this demo is scripted: it needs no key, spends nothing and touches nothing of yours.
Three loopback servers play deepseek, glm and claude, and the costs are list prices for their made-up token counts.
Watch for a conflict (money and cart), a red check (discount) and a failover (tax).`);

const world = await createWorld({
  real: true,
  files: PROJECT,
  repoName: "shop",
  config: { review: { enabled: true } },
});
world.planner = answers(world.plan(TASKS, "Cart and receipt"));
const env = { ...world.env, TERM: process.env.TERM, NO_COLOR: process.env.NO_COLOR };

async function show(typed: string, argv = ["sh", "-c", typed]): Promise<void> {
  console.log(`\n$ ${typed}`);
  const code = await runInteractive(argv, { cwd: world.repo, env });
  if (code !== 0) throw new Error(`${typed} exited with ${code}`);
}

try {
  await show(`hekate run "${REQUEST}"`, [binary, "run", REQUEST]);
  await show("hekate providers");
  const [{ branch }] = (await world.status()).epics;
  await show(
    `git --no-pager log --format='%h %s (%(trailers:key=Hekate-Provider,valueonly,separator=))' main..${branch}`,
  );
  await show(`git switch --quiet ${branch} && npm test --silent -- --test-reporter=spec`);
  console.log(`\nThe check is green on ${branch}.`);
} finally {
  if (process.argv.includes("--keep")) {
    console.log(`\nTo look around: cd ${world.repo} && HEKATE_HOME=${world.state} ${binary} dashboard`);
    for (const model of Object.values(world.models)) model.stop();
  } else await world[Symbol.asyncDispose]();
}
