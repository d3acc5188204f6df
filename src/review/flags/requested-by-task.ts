// Whether a task's text asks for what was flagged. In doubt the answer is no, which costs the user one approval.
import { withoutFencedText } from "../../system/code-fence.ts";
import type { Flag } from "./types.ts";

const NEGATION = /\b(?:not|never|no|nor|without|avoid|cannot|instead of|rather than)\b|n['’]t\b/;

/** What precedes a verb that is an instruction. In "add a delete button and tests", "delete" is not one. */
const BEFORE_INSTRUCTION =
  /(?:^|[,:]|\b(?:and|or|then|also|please|just|now|should|must|may|can|is|are|be|been|(?:need|have|want|free|is) to))[ *_]*$/;

/** These words start a purpose or an exception, and so end the verb's object. */
const END_OF_OBJECT =
  /\b(?:so|until|such that|because|but|while|unless|except|without|make|makes|ensure|keep|keeping|run|pass|with (?:unit |new )?tests)\b/;

/** Another instruction starts: in "remove the flag and update the tests" no test is to be removed. */
const NEXT_VERB = /(?:\band|\bthen|,) (?:then )?(?:add|update|write|fix|adjust|adapt|extend|cover|check|verify|test)\b/;

export function isAskedFor({ askedBy: { verb, objects } }: Flag, taskText: string): boolean {
  // Quoted text, such as a log that says "3 tests are skipped", is not a request.
  return withoutFencedText(taskText)
    .toLowerCase()
    .split(/[.!?;](?=\s|$)|\n\s*(?:[-*\n]|\d+\.)/)
    .some((written) => {
      const sentence = written.replace(/\s+/g, " ");
      return [...sentence.matchAll(new RegExp(`\\b(?:${verb.source})(?:s|d|p?ed)?\\b`, "g"))].some(
        ({ 0: word, index }) => {
          const lead = sentence.slice(0, index);
          const rest = sentence.slice(index + word.length);
          if (!BEFORE_INSTRUCTION.test(lead) || NEGATION.test(lead.replace(/\bno longer\b/g, ""))) return false;
          // "The old tests are removed" names its object first.
          const passive = /\b(?:is|are|be|been) $/.test(lead);
          const object = passive ? lead : (rest.split(END_OF_OBJECT)[0]?.split(NEXT_VERB)[0]?.split(NEGATION)[0] ?? "");
          return objects.some((each) => (typeof each === "string" ? names(object, each) : each.test(object)));
        },
      );
    });
}

const wordsOf = (text: string) => ` ${(text.toLowerCase().match(/[\p{L}\d]+/gu) ?? []).join(" ")} `;

/** Compares words, however they are joined: "legacy exporter" matches legacy-exporter and LegacyExporter. */
function names(text: string, name: string): boolean {
  const spellings = [name, name.replace(/([a-z])([A-Z])/g, "$1 $2")].map(wordsOf);
  return spellings.some((words) => words.trim() !== "" && wordsOf(text).includes(words));
}
