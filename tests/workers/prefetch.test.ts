import { expect, test } from "bun:test";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { bash, handIn, inTurn, refuse } from "../support/model.ts";
import { createReviewedWorld, eventsOf, fails, passes, rowsOf } from "../support/reviewers.ts";
import { until } from "../support/sandbox.ts";
import { perPrompt, put, writes } from "../support/world.ts";

/** The check notes what a.txt holds, and does not end while that is "slow". */
const CHECK =
  'test -f a.txt || exit 0; cat a.txt >> "$HOME/checked"; ! grep -q slow a.txt || sleep 600; ! grep -q red a.txt';

async function createPrefetchingWorld(review = { prefetch: true }) {
  const world = await createReviewedWorld({ review, check: CHECK });
  const log = join(world.home, "checked");
  return Object.assign(world, { checked: () => (existsSync(log) ? readFileSync(log, "utf8").trim().split("\n") : []) });
}

const edit = (word) => put("a.txt", `${word}\n`);
const once = (holds, reply) => () => until(holds).then(() => reply);

test("a result that was checked and reviewed while its agent finished lands with neither done again", async () => {
  await using world = await createPrefetchingWorld();
  const reviewed = () => eventsOf(world, "review_done").length > 0;
  const does = inTurn(edit("one"), once(reviewed, bash("git status --short; hekate check")), handIn());
  const epic = await world.run({ a: { does } });

  expect(epic.task("a")).toMatchObject({ status: "complete", checked: true });
  expect(world.requests("a").at(-1).lastResult).toMatch(/^\?\? a.txt\n[\s\S]*as it last did on these same files/);
  expect(world.checked()).toEqual(["one"]);
  expect(world.reviews()).toHaveLength(1);
  expect(eventsOf(world, "prefetch_started")).toHaveLength(1);
  const [verified] = eventsOf(world, "task_verified");
  const [{ duration_ms: reviewMs }] = eventsOf(world, "review_done");
  expect(verified.prefetch_hit).toBe(true);
  expect(verified.saved_ms).toBeGreaterThan(reviewMs);
  expect(world.faults()).toBe("");
});

test("a newer tree replaces a prefetch, a red one is not reviewed, and no result serves another tree", async () => {
  await using world = await createPrefetchingWorld();
  world.reviewers.deepseek = (request) => (request.text.includes("+wrong") ? fails("It is wrong.") : passes())(request);
  const first = inTurn(
    edit("slow"),
    once(() => world.checked().includes("slow"), edit("red")),
    once(() => rowsOf(world, "SELECT 1 FROM checks WHERE NOT passed").length > 0, edit("good")),
    once(() => eventsOf(world, "review_done").length > 0, edit("wrong")),
  );
  const epic = await world.run({ a: { does: perPrompt(first, writes("a.txt", "right\n")) } });

  expect(epic.task("a").outcomes).toEqual(["review_failed", "landed"]);
  expect([...new Set(world.checked())]).toEqual(["slow", "red", "good", "wrong", "right"]);
  expect(world.reviews().map(({ text }) => /^\+(\w+)$/m.exec(text)[1])).toEqual(["good", "wrong", "right"]);
  expect(world.processes()).toEqual([]);
  expect(world.faults()).toBe("");
});

test("a review that is under way at the agent's last word is joined, and an old one is not used", async () => {
  await using world = await createPrefetchingWorld();
  const isVerifying = (key) => () =>
    rowsOf(world, "SELECT 1 FROM tasks WHERE key = ? AND reason = 'in review'", key).length;
  world.reviewers.deepseek = async (request) => {
    if (request.text.includes("## Task joined")) await until(isVerifying("joined"));
    return passes()(request);
  };
  const age = async () => {
    await until(() => eventsOf(world, "review_done").some(({ task }) => task === "aged"));
    rowsOf(world, "UPDATE reviews SET expiresAt = expiresAt - 600000 WHERE taskId LIKE '%.aged'");
    return handIn();
  };
  const epic = await world.run({
    joined: {
      does: inTurn(
        put("b.txt"),
        once(() => world.reviews("joined").length > 0, handIn()),
      ),
    },
    aged: { does: inTurn(put("c.txt"), age) },
  });

  expect(epic.status).toBe("complete");
  expect([world.reviews("joined").length, world.reviews("aged").length]).toEqual([1, 2]);
});

test("a prefetch that is still running ends with its attempt", async () => {
  await using world = await createPrefetchingWorld();
  const runsOut = once(() => world.checked().includes("slow"), refuse(402, "Insufficient Balance"));
  const epic = await world.run({
    a: {
      does: (request) =>
        (request.provider === "deepseek" ? inTurn(edit("slow"), runsOut) : inTurn(edit("done")))(request),
    },
  });

  expect(epic.task("a").outcomes).toEqual(["no_credit", "landed"]);
  expect(world.processes()).toEqual([]);
  expect(world.faults()).toBe("");
});

test("with prefetch off nothing starts early", async () => {
  await using world = await createPrefetchingWorld({ prefetch: false });
  await world.run({ a: { does: inTurn(edit("one"), bash("sleep 1")) } });

  expect(eventsOf(world, "prefetch_started")).toEqual([]);
  expect(eventsOf(world, "task_verified")).toMatchObject([{ task: "a", prefetch_hit: false, saved_ms: 0 }]);
});
