import * as v from "valibot";
import type { Form } from "../agents/ask-json.ts";
import { validate } from "../config/validate.ts";
import { listOf, number, oneOf } from "../config/values.ts";
import { redact } from "../system/redact.ts";
import { oneLine } from "../system/text.ts";

const VERDICTS = ["pass", "fail", "unsure"] as const;

/** Some models give a finding as an object of its file, line and text. */
const finding = v.pipe(
  v.union([v.string(), v.record(v.string(), v.unknown())], "must be text"),
  v.transform((given) => oneLine(redact(typeof given === "string" ? given : Object.values(given).join(": ")), 1000)),
);

export const verdictSchema = v.pipe(
  v.object({
    verdict: oneOf(VERDICTS),
    confidence: number(0, 1),
    findings: v.optional(
      v.pipe(
        listOf(finding),
        v.filterItems((text) => text !== ""),
      ),
      [],
    ),
  }),
  v.forward(
    v.check(({ verdict, findings }) => verdict !== "fail" || findings.length > 0, "must say what is wrong"),
    ["findings"],
  ),
);
export type ReviewVerdict = v.InferOutput<typeof verdictSchema>;

export const VERDICT_FORM: Form<ReviewVerdict> = {
  field: "verdict",
  schema: {
    type: "object",
    properties: {
      verdict: { type: "string", enum: VERDICTS },
      confidence: { type: "number", description: "From 0 to 1" },
      findings: { type: "array", items: { type: "string" } },
    },
    required: ["verdict", "confidence", "findings"],
  },
  read: (answer) => validate(verdictSchema, answer, { name: "the verdict" }),
};

export const ANSWER_SHAPE =
  'Answer with one JSON object: { "verdict": "pass" | "fail" | "unsure", "confidence": 0 to 1, "findings": ["…"] }.';

/** A confident verdict ends the cascade. */
export const isConfident = ({ verdict, confidence }: ReviewVerdict) => verdict !== "unsure" && confidence >= 0.7;

/** A likely verdict counts only when no reviewer is left to ask. */
export const isLikely = ({ verdict, confidence }: ReviewVerdict) => verdict !== "unsure" && confidence >= 0.5;
