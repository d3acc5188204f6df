import { expect, test } from "bun:test";
import { join } from "node:path";
import { admitted } from "../../src/checks/admission.ts";
import { estimate, placesAt } from "../../src/checks/load.ts";
import { freePlaces, NoPlace, takePlace } from "../../src/checks/queue.ts";
import { openDatabase } from "../../src/store/database.ts";
import { insert } from "../../src/store/rows.ts";
import { createSandbox } from "../support/sandbox.ts";
import { withVariables } from "../support/variables.ts";

const usual = { urgency: "normal", places: 1, exclusiveIn: null };
const admit = (...tickets) =>
  admitted(tickets.map((ticket, id) => ({ ...usual, id, queuedAt: id, running: 0, ...ticket }))).map(({ id }) => id);

test("checks are admitted by urgency and then in order, as far as they fit", () => {
  expect(admit({}, {}, { urgency: "urgent" })).toEqual([2]);
  expect(admit({ running: 1 }, { urgency: "urgent" })).toEqual([0]);
  expect(admit({ places: 3 }, { places: 3 }, { places: 3 }, { places: 3 })).toEqual([0, 1, 2]);
  expect(admit({ places: 16, running: 1 }, {}, { places: 16 })).toEqual([0]);
  const exclusive = { places: 16, exclusiveIn: "repo" };
  expect(admit(exclusive, exclusive, { places: 16 })).toEqual([0, 2]);
});

const LIGHT = { load: 0.01, aloneMs: 5000 };
test.each([
  ["uses every core", undefined, { cpuMs: 39_000, idleMs: 500 }, 1],
  ["uses every core that other programs leave it", undefined, { cpuMs: 12_000, idleMs: 0 }, 1],
  ["uses one core of eight", undefined, { cpuMs: 5000, idleMs: 35_000 }, 8],
  ["waits", undefined, { cpuMs: 50, idleMs: 39_000 }, 16],
  ["waits on a busy machine", undefined, { cpuMs: 50, idleMs: 0 }, 16],
  ["has grown heavy, and crawls beside others", LIGHT, { cpuMs: 39_000, durationMs: 60_000, shared: true }, 1],
  ["timed out beside others on a busy machine", LIGHT, { killed: true, shared: true }, 1],
  ["hung on an idle machine", LIGHT, { killed: true, shared: true, idleMs: 39_000 }, 16],
  ["is heavy, and failed before its heavy part", { load: 1, aloneMs: 5000 }, { passed: false, idleMs: 39_000 }, 1],
])("the places for a check that %s", (_, earlier, usage, places) => {
  const run = { passed: true, durationMs: 5000, cpuMs: 0, idleMs: 0, shared: false, ...usage };
  expect(placesAt(estimate(earlier, run, 8).load)).toBe(places);
});

test("an early check takes only an idle place and gives it up, and a dead process leaves the queue", async () => {
  await using box = await createSandbox();
  using _home = withVariables({ HOME: box.home, HEKATE_HOME: join(box.home, "queue") });
  using db = openDatabase({ path: ":memory:" });
  const take = (urgency, options) => takePlace(db, () => ({ ...usual, urgency }), options);
  insert(db, "checkQueue", { ...usual, id: 7, queuedAt: 0, running: 1 });

  const early = await take("early");
  const waits = [];
  const needed = take("normal", { onWait: (waiting) => waits.push(waiting) });
  await new Promise((revoked) => early.revoked.addEventListener("abort", revoked));
  expect(waits).toEqual([true]);
  early[Symbol.dispose]();
  {
    using _place = await needed;
    expect([waits, freePlaces(db, 1)]).toEqual([[true, false], 0]);
    await expect(take("early")).rejects.toThrow(NoPlace);
  }
  expect(freePlaces(db, 1)).toBe(1);
});
