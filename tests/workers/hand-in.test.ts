import { expect, test } from "bun:test";
import { handInFromProse } from "../../src/workers/attempt/hand-in.ts";

test.each(["None.", "N/A", "(none)", "No questions.", "None — all done.", "none\n\nI added `parse`."])(
  "QUESTION: %p holds no task up",
  (text) => expect(handInFromProse(`Done.\nQUESTION: ${text}`, true).status).toBe("done"),
);

test.each(["No schema exists. Name the database.", "None of these work; which next?", "None, but may I drop v1?"])(
  "QUESTION: %p is asked",
  (text) => expect(handInFromProse(`Stuck.\nQUESTION: ${text}`, true)).toEqual({ status: "question", summary: text }),
);
