// The cases in which a promise hangs on one write. `npm run chaos -- --remote N` runs the rest.
import { expect, test } from "bun:test";
import { runRemoteChaos } from "./run.ts";

test.each([
  ["epic", "start: claim worker 2", "the user runs the epic here"],
  ["epic", "start: claim caller 1", "Redis loses the message"],
  ["epic", "start: grant job", "Redis restarts empty"],
  ["epic", "start: grant caller 3", "the worker freezes"],
  ["epic", "start: grant worker 1", "the laptop's link is cut"],
  ["epic", "steer: action worker 0", "the worker is killed"],
  ["epic", "result: fetch worker 1", "the worker's link is cut"],
  ["checks", "checks: check worker 1", "the worker's machine loses power"],
])("no promise of the %s story is broken when, at %s, %s", async (story, at, fault) => {
  expect(await runRemoteChaos({ story, at, fault })).toMatchObject({ injected: true, broken: [], log: "" });
});
