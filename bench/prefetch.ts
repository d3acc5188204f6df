// The wait from an agent's last word to its landing, with prefetch on and off. The model is scripted, and Claude Code
// is the real one, or with --stand-in the light stand-in.
import { compileIfStale } from "../tests/support/binaries.ts";
import { handIn, inTurn } from "../tests/support/model.ts";
import { createReviewedWorld, eventsOf, passes, rowsOf } from "../tests/support/reviewers.ts";
import { put } from "../tests/support/world.ts";
import { interleave, median, reportRatio, reportValue } from "./support/measure.ts";

const SECONDS = { betweenEdits: 5, toLastWord: 8, check: 6, review: 4 };
const real = !process.argv.includes("--stand-in");

const after = (seconds: number, reply: () => unknown) => () => Bun.sleep(seconds * 1000).then(reply);

async function runAgents(agents: number, prefetch: boolean) {
  await using world = await createReviewedWorld({
    real,
    providers: { deepseek: { slots: agents }, glm: {} },
    review: { prefetch },
    check: `sleep ${SECONDS.check}`,
  });
  world.reviewers.deepseek = (request: unknown) => after(SECONDS.review, () => passes()(request))();
  const lastWords = new Map<string, number>();
  const agent = (key: string) =>
    inTurn(
      put(`${key}.txt`, "one"),
      after(SECONDS.betweenEdits, () => put(`${key}.txt`, "two")),
      after(SECONDS.betweenEdits, () => put(`${key}.txt`, "three")),
      after(SECONDS.toLastWord, () => {
        lastWords.set(key, Date.now());
        return handIn();
      }),
    );
  const keys = Array.from({ length: agents }, (_, index) => `task-${index}`);
  const epic = await world.run(Object.fromEntries(keys.map((key) => [key, { does: agent(key) }])));
  if (epic.status !== "complete") throw new Error(`the epic is ${epic.status}: ${epic.reason}`);

  const landed = rowsOf(world, "SELECT key, endedAt FROM tasks") as { key: string; endedAt: number }[];
  return {
    waits: landed.map(({ key, endedAt }) => endedAt - (lastWords.get(key) ?? Number.NaN)),
    hits: eventsOf(world, "task_verified").filter(({ prefetch_hit }) => prefetch_hit).length,
    started: eventsOf(world, "prefetch_started").length,
    reviews: world.reviews().length,
  };
}

compileIfStale();
const waitOf = (prefetch: boolean) => async () => median((await runAgents(1, prefetch)).waits);
const { on, off } = await interleave({ on: waitOf(true), off: waitOf(false) }, { rounds: 3 });
reportRatio("one agent's wait, prefetch on against off", on, off, { atMost: 0.4 });

for (const prefetch of [true, false]) {
  const { waits, hits, started, reviews } = await runAgents(12, prefetch);
  const note = `; ${hits} of 12 hit, ${started - hits} of ${started} early checks wasted, ${reviews} reviews`;
  reportValue(`twelve agents' waits, prefetch ${prefetch ? "on" : "off"}`, waits, " ms", {}, note);
}
