import { expect, test } from "bun:test";
import { objectWith } from "../../src/agents/extract-json.ts";

test.each([
  ['{"tasks":[1]}'],
  ['Sure! Here is {my} plan:\n```json\n{"tasks":[1]}\n```\nAnything else?'],
  ['An unclosed { brace, then\n```\n{"tasks":[1]}\n```'],
  ['First {"other":2}, then {"tasks": [1,],} and again {"tasks":[1]}.'],
  ["{tasks: [1] // one\n}"],
])("the one answer is found in %j", (text) => {
  expect(objectWith("tasks", text)).toEqual({ tasks: [1] });
});

test("braces inside strings do not end the object", () => {
  expect(objectWith("tasks", 'So: {"tasks":["use \\"}\\" and ```"]}')).toEqual({ tasks: ['use "}" and ```'] });
});

test("two different answers, or one that was cut off, are not guessed at", () => {
  expect(() => objectWith("tasks", '{"tasks":[1]} or {"tasks":[2]}')).toThrow("more than one");
  expect(() => objectWith("tasks", '{"tasks":[{"id":"a"},{"id":"b')).toThrow("no complete");
});
