import { expect, test } from "bun:test";
import { epicIn } from "../../src/hooks/steps/trigger.ts";

test.each([
  ["create epic: Add OAuth", "Add OAuth"],
  ["  NEW EPIC Add OAuth\n\n- with PKCE", "Add OAuth\n\n- with PKCE"],
  ["Epic:x", "x"],
  ["create epic\nadd it", "add it"],
  ["epic:", ""],
  ["epic fail in the build", undefined],
  ["create epics page", undefined],
  ["new epic-list component", undefined],
  ["please create epic: x", undefined],
  ["`epic: x`", undefined],
])("%j gives %j", (prompt, epic) => {
  expect(epicIn(prompt)).toBe(epic);
});
