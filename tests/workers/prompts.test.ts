import { expect, test } from "bun:test";
import { parseFinalMessage } from "../../src/workers/attempt/prompts.ts";

test.each(["None.", "N/A", "(none)", "No questions.", "None — all done.", "none\n\nI added `parse`."])(
  "QUESTION: %p holds no task up",
  (text) => expect(parseFinalMessage(`Done.\nQUESTION: ${text}`).question).toBeUndefined(),
);

test.each(["No schema exists. Name the database.", "None of these work; which next?", "None, but may I drop v1?"])(
  "QUESTION: %p is asked",
  (text) => expect(parseFinalMessage(`Stuck.\nQUESTION: ${text}`).question).toBe(text),
);
