// How an agent says that it has finished, and what is read from a turn that ended in another way.
import * as v from "valibot";
import { objectWith } from "../../agents/extract-json.ts";
import type { RunEnding } from "../../runtime/types.ts";
import { redact } from "../../system/redact.ts";

const STATUSES = ["done", "already_done", "question", "blocked"] as const;

export const HAND_IN_SCHEMA = {
  type: "object",
  properties: {
    status: {
      type: "string",
      enum: STATUSES,
      description:
        "done: all of the task is finished. already_done: it needed no change. question: a person must decide. blocked: you cannot finish it. If work is left that you can do, do it first.",
    },
    summary: {
      type: "string",
      description:
        "A short note for later tasks: what the whole change adds, and how to use it. Or else where the work already is, your question, or what blocks you.",
    },
    commit_subject: { type: "string", description: "Only after a commit hook has refused the subject." },
    commit_body: { type: "string", description: "Why the whole change was made." },
  },
  required: ["status", "summary"],
};

const text = v.pipe(v.string(), v.trim(), v.transform<string, string>(redact));
const optionalText = v.fallback(v.optional(v.pipe(text, v.nonEmpty())), undefined);

const handInSchema = v.pipe(
  v.object({ status: v.picklist(STATUSES), summary: text, commit_subject: optionalText, commit_body: optionalText }),
  v.check(({ status, summary }) => status === "done" || summary !== ""),
);
export type HandIn = v.InferOutput<typeof handInSchema>;

/** How a turn that ran to its end was ended. */
export type TurnEnd =
  | { kind: "hand_in"; handIn: HandIn }
  | { kind: "prose"; text: string }
  | { kind: "unfinished"; why: keyof typeof UNFINISHED };

/** Each completes "Your turn ended …", for the agent, and "its last turn ended …", for the user. */
export const UNFINISHED = {
  empty: "with an empty reply",
  markup: "with a tool call written as text, which did not run",
  announcement: "by announcing something that did not follow",
  premature: "before the results of all its tool calls were known",
  unreadable: "with a hand-in that lacks its status or its summary",
};

/** Tool calls as models print them when their provider fails to parse one: tags, special tokens, or bare JSON. */
const TOOL_MARKUP =
  /<\/?(?:[\w-]+:)?(?:tool_?(?:calls?|use|code)|function(?:_calls?)?|invoke|parameter|arg_key)[\s=>]|<[|｜]|\[TOOL_(?:CALLS?|REQUEST)\]|"(?:name|tool)"\s*:\s*"\w+"\s*,\s*"(?:arguments|input|parameters)"\s*:/i;

const CODE = /```[\s\S]*?```|`[^`\n]*`/g;

export function readTurnEnd(ending: Extract<RunEnding, { kind: "finished" }>): TurnEnd {
  if (ending.premature) return { kind: "unfinished", why: "premature" };
  const answer = ending.structured ?? printedHandIn(ending.text);
  if (answer) {
    const { success, output } = v.safeParse(handInSchema, answer);
    return success ? { kind: "hand_in", handIn: output } : { kind: "unfinished", why: "unreadable" };
  }
  const text = redact(ending.text).trim();
  const words = text.replace(CODE, "");
  const hasWords = /\p{L}/u.test(words);
  // Prose may quote markup as code, but a reply that is only code is a call that was never made.
  if (TOOL_MARKUP.test(text.replace(/(?<!`)`[^`\n]+`(?!`)/g, "")) || (!hasWords && words !== text))
    return { kind: "unfinished", why: "markup" };
  if (!hasWords) return { kind: "unfinished", why: "empty" };
  return /[:：]$/.test(text) ? { kind: "unfinished", why: "announcement" } : { kind: "prose", text };
}

/** A model that cannot call the tool may print the hand-in. A printed `blocked` must not pass for prose. */
function printedHandIn(text: string): unknown {
  try {
    const printed = objectWith("status", text);
    return v.is(v.object({ status: v.picklist(STATUSES) }), printed) ? printed : undefined;
  } catch {
    return undefined;
  }
}

/** Models often write "QUESTION: none", and may go on with their note after it. */
const NO_QUESTION = /^\(?(none|n\/a|no( questions?)?)[)*_ ]*($|[.,;\n—–-][^?]*$)/i;

const hasQuestion = (text: string) => /[?؟](?![\w=&.])|？/.test(text.replace(CODE, ""));

/** Prose as a hand-in. From an agent that has nothing to show, any question is one for the user. */
export function handInFromProse(text: string, hasResult: boolean): HandIn {
  const marked = /^[\s*_#]*QUESTION:[\s*_]*(\S[\s\S]*)/m.exec(text)?.[1]?.trim();
  if (marked && !NO_QUESTION.test(marked)) return { status: "question", summary: marked };
  if (!hasResult && hasQuestion(text)) return { status: "question", summary: text };

  const subjectLine = /^[ *_]*SUBJECT:[ *_]*(\S.*)$/m;
  // A paragraph that asks or trails off speaks to the user, and says nothing about the change.
  const statements = text
    .replace(subjectLine, "")
    .split(/\n\s*\n/)
    .filter((paragraph) => !hasQuestion(paragraph) && !/(…|\.\.\.)\s*$/.test(paragraph));
  const summary = statements.join("\n\n").trim();
  return { status: "done", summary, commit_subject: subjectLine.exec(text)?.[1]?.trim() };
}
