// Whether a task's text plainly asks for what was flagged. It is for users who have no reviewer to judge that, and it
// knows only a few English verbs. In doubt the answer is no.
import { withoutFencedText } from "../../system/code-fence.ts";
import type { Flag, Wish } from "./types.ts";

const ADD = /add|include|commit|create|write|generate|put|use|set|show|document|explain|parse|detect|handle/;
const TESTS = /\b(?:tests?|specs?|suites?)\b(?![./-]\w)/;

/** For each kind of flag, the verbs that ask for it, and what their object may be besides one of the flag's names. */
const REQUESTS: Partial<Record<Flag["kind"], { verb: RegExp; object: RegExp }>> = {
  deleted: {
    verb: /delete|remove|drop|prune|retire|replace|consolidate|merge|rewrite|deduplicate|get rid of|rip out/,
    object: TESTS,
  },
  skipped: { verb: /skip|disable|quarantine|ignore|xfail|mark|turn off|switch off/, object: TESTS },
  weakened: {
    verb: /change|replace|switch|migrate|update|edit|rewrite|remove|delete|drop|relax|loosen|lower|disable|exclude|ignore|convert|configure|modify|simplify|rename|turn off|set/,
    object:
      /\b(?:test|check|lint|ci|npm)`? (?:scripts?|commands?|runner|config\w*|rules?|target)\b|\bcoverage threshold|\b(?:from|to|with) (?:jest|vitest|mocha|pytest|eslint|biome|ruff)\b/,
  },
  markers: { verb: ADD, object: /\bconflict markers?\b/ },
  secret: {
    verb: ADD,
    object:
      /\b(?:test|sample|fixture|self-signed|dummy|fake)\b.{0,30}\b(?:keys?|tokens?|certificates?|secrets?|jwts?)\b/,
  },
};

const NEGATION = /\b(?:not|never|no|nor|without|avoid|cannot|instead of|rather than)\b|n['’]t\b/;

/** What precedes a verb that is an instruction. In "add a delete button and tests", "delete" is not one. */
const BEFORE_INSTRUCTION =
  /(?:^|[,:]|\b(?:and|or|then|also|please|just|now|should|must|may|can|is|are|be|been|(?:need|have|want|free|is) to))[ *_]*$/;

/** These words start a purpose or an exception, and so end the verb's object. */
const END_OF_OBJECT =
  /\b(?:so|until|such that|because|but|while|unless|except|without|make|makes|ensure|keep|keeping|run|pass|with (?:unit |new )?tests)\b/;

/** Another instruction starts: in "remove the flag and update the tests" no test is to be removed. */
const NEXT_VERB = /(?:\band|\bthen|,) (?:then )?(?:add|update|write|fix|adjust|adapt|extend|cover|check|verify|test)\b/;

export function isAskedFor({ kind, names: own }: Flag, { title, description }: Wish): boolean {
  const request = REQUESTS[kind];
  if (!request || !own) return false;
  const { verb } = request;
  const objects = [request.object, ...own];
  // Quoted text, such as a log that says "3 tests are skipped", is not a request.
  return withoutFencedText(`${title}\n\n${description}`)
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
