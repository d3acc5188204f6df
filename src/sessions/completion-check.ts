import { conversationIn } from "../claude/transcript.ts";
import type { Config } from "../config/config.ts";
import { ANSWER_SHAPE, isConfident, VERDICT_FORM } from "../review/verdict.ts";
import type { Db } from "../store/database.ts";
import { recordEvent } from "../store/events.ts";
import { SECOND } from "../system/clock.ts";
import { paragraphs } from "../system/text.ts";
import { askSmallModel, quoteTurns, type Session } from "./ask-small-model.ts";

const INSTRUCTIONS = [
  "You are checking whether an assistant that is about to stop has done all the work that its user asked for.",
  'Answer "fail" only if the conversation shows that something the user asked for is left undone, with one finding for each such thing.',
  'Answer "pass" if it is all done, if no work was asked for, or if the assistant has asked the user something or said why it cannot go on.',
  "Its tool calls are not shown, so take its word for what it did.",
].join(" ");

const QUOTED_CHARACTERS = 24_000;
/** Short, because the user is waiting. */
const LIMIT_MS = 25 * SECOND;

/** What the session has left undone, if a model is sure of that. */
export async function workLeft(db: Db, config: Config, session: Session, finalMessage = ""): Promise<string[]> {
  const turns = await conversationIn(session.transcript, Infinity);
  if (!turns.some(({ speaker }) => speaker === "user")) return [];
  // The transcript may not hold the final message yet when the hook runs.
  const missing = finalMessage.trim() && !turns.at(-1)?.text.includes(finalMessage.trim());
  const said = missing ? [...turns, { speaker: "assistant" as const, text: finalMessage }] : turns;
  const verdict = await askSmallModel(db, config, session, {
    role: "completion check",
    prompt: paragraphs(INSTRUCTIONS, quoteTurns(said, QUOTED_CHARACTERS), ANSWER_SHAPE),
    form: VERDICT_FORM,
    account: {},
    limitMs: LIMIT_MS,
  });
  recordEvent(db, "completion_checked", { session: session.id, ...verdict });
  return verdict.verdict === "fail" && isConfident(verdict) ? verdict.findings : [];
}
