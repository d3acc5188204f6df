import * as v from "valibot";
import type { Form } from "../agents/ask-json.ts";
import { conversationIn } from "../claude/transcript.ts";
import type { Config } from "../config/config.ts";
import { paths } from "../config/paths.ts";
import { validate } from "../config/validate.ts";
import { listOf, text } from "../config/values.ts";
import { repositoryAround } from "../git/repository.ts";
import { addLesson, MAX_ADVICE } from "../memory/lessons.ts";
import { identifyRepository } from "../memory/repository.ts";
import type { Db } from "../store/database.ts";
import { DAY, MINUTE } from "../system/clock.ts";
import { lock } from "../system/lock.ts";
import { paragraphs } from "../system/text.ts";
import type { Task } from "../tasks/tasks.ts";
import { askSmallModel, quoteTurns, type Session } from "./ask-small-model.ts";

const MAX_LESSONS = 5;
const QUOTED_CHARACTERS = 60_000;

const INSTRUCTIONS = [
  "You are summarising a coding session for agents that will work in the same repository later.",
  `Give at most ${MAX_LESSONS} lessons that will still be true then: a decision and its reason, a convention, a trap and the way round it.`,
  `Each must stand by itself, in under ${MAX_ADVICE} characters. Leave out what was merely done. Often there is no lesson.`,
].join(" ");

const FORM: Form<string[]> = {
  field: "lessons",
  schema: {
    type: "object",
    properties: { lessons: { type: "array", items: { type: "string" } } },
    required: ["lessons"],
  },
  read: (answer) => validate(v.object({ lessons: listOf(text) }), answer, { name: "the summary" }).lessons,
};

/** Turns what a session said up to `until`, and since its last summary, into lessons. */
export async function summarise(db: Db, config: Config, session: Session, until: number, task?: Task): Promise<void> {
  const checkout = await repositoryAround(session.cwd);
  if (!checkout) return;
  const repository = await identifyRepository(db, checkout.repo);
  // A session may end while the summary from its compaction is still being written.
  using _turn = await lock(paths.lock("summaries"));
  const since = db.query<{ at: number }, [string]>("SELECT at FROM summaries WHERE sessionId = ?").get(session.id)?.at;
  if (since !== undefined && since >= until) return;
  const known = new Set(since ? (await conversationIn(session.transcript, since)).map((turn) => turn.text) : []);
  const turns = (await conversationIn(session.transcript, until)).filter((turn) => !known.has(turn.text));
  if (!turns.some(({ speaker }) => speaker === "assistant")) return;

  const lessons = await askSmallModel(db, config, session, {
    role: "summary",
    prompt: paragraphs(
      INSTRUCTIONS,
      quoteTurns(turns, QUOTED_CHARACTERS),
      'Answer with one JSON object: { "lessons": ["…"] }.',
    ),
    form: FORM,
    account: { epicId: task?.epicId, taskId: task?.id },
    limitMs: 3 * MINUTE,
  });
  for (const advice of lessons.slice(0, MAX_LESSONS))
    addLesson(db, config.memory, { repository, source: "summary", advice, session: session.id, task: task?.id });
  db.query("DELETE FROM summaries WHERE at < ?").run(Date.now() - 90 * DAY);
  db.query("INSERT OR REPLACE INTO summaries (sessionId, at) VALUES (?, ?)").run(session.id, until);
}
