import { paths } from "../config/paths.ts";
import { filled } from "../config/values.ts";
import { maskEnvironment } from "../memory/agent-events.ts";
import { commandKey } from "../memory/commands.ts";
import { describeLesson } from "../memory/delivery.ts";
import { addLesson, forgetLesson, type Lesson, MAX_ADVICE, redactedLine, stateOf } from "../memory/lessons.ts";
import { importPeerLessons } from "../memory/peers.ts";
import { lessonsForError, listLessons, searchLessons } from "../memory/recall.ts";
import { identifyRepository, type Repository } from "../memory/repository.ts";
import { errorLines } from "../memory/signature.ts";
import { syncShared } from "../redis/sync.ts";
import { iso } from "../system/clock.ts";
import { badInput } from "../system/errors.ts";
import { listSome, oneLine } from "../system/text.ts";
import { action, type Context, optionalText } from "./action.ts";

/** All of this repository's lessons, or those that match a search. */
export const findLessons = action({
  input: { search: optionalText },
  agents: "allowed",
  async run(context, { search }) {
    const { db } = context;
    const repository = await syncedRepository(context);
    if (search === undefined) return listLessons(db, repository).map(describe);
    // What an agent would be given after this error comes first.
    const found = [...lessonsForError(db, repository, errorLines(search)), ...searchLessons(db, repository, search)];
    return [...new Map(found.map((lesson) => [lesson.id, lesson])).values()].map(describe);
  },
});

export const remember = action({
  input: { advice: filled, error: optionalText, command: optionalText },
  agents: "allowed",
  async run(context, { advice, ...input }) {
    const { db, config, actor } = context;
    const repository = await syncedRepository(context);
    const agent = actor.kind === "agent" ? actor : undefined;
    if (agent) maskEnvironment();
    const { length } = redactedLine(advice, Infinity);
    if (length > MAX_ADVICE) {
      const message = `a lesson holds at most ${MAX_ADVICE} characters, and this has ${length}; nothing was added`;
      throw badInput(message, "shorten it, or add it as several lessons");
    }
    const error = input.error && errorLines(input.error);
    if (input.error !== undefined && !error) {
      throw badInput("--error holds nothing to know an error by; nothing was added", "give the line with the message");
    }
    // An agent's lesson is trusted less than the user's: it fades unless it helps, and cannot restore a forgotten one.
    const source = agent ? "summary" : "user";
    const command = input.command && commandKey(input.command, agent?.worktree);
    const lesson = addLesson(db, config.memory, { repository, source, advice, error, command });
    if (lesson) return share(context, lesson);
    if (config.memory.enabled)
      throw badInput("this lesson was forgotten; nothing was added", "only the user can add it back");
    throw badInput(
      "memory is switched off; nothing was added",
      `set enabled = true under [memory] in ${paths.config()}`,
    );
  },
});

export const forget = action({
  input: { prefix: filled },
  agents: "allowed",
  async run(context, { prefix }) {
    const { db } = context;
    const repository = await syncedRepository(context);
    const matches = listLessons(db, repository).filter(({ id }) => id.startsWith(prefix.trim().toLowerCase()));
    const [lesson] = matches;
    if (!lesson) throw badInput(`this repository has no lesson ${oneLine(prefix, 40)}`, "see hekate memory list");
    if (matches.length > 1) {
      const message = `${prefix} could be ${listSome(matches.map(({ id }) => id))}; nothing was forgotten`;
      throw badInput(message, "give more of the id");
    }
    forgetLesson(db, lesson);
    return share(context, lesson);
  },
});

/** Also takes in the lessons of other machines. */
async function syncedRepository({ db, config, cwd }: Context): Promise<Repository> {
  const repository = await identifyRepository(db, cwd);
  await syncShared(db, config.redis.url);
  importPeerLessons(db);
  return repository;
}

async function share({ db, config, progress }: Context, lesson: Lesson) {
  const redis = await syncShared(db, config.redis.url);
  if (redis.kind === "away") progress?.warn(`other machines will hear of this when Redis is back (${redis.reason})`);
  return describe(lesson);
}

function describe(lesson: Lesson) {
  const { id, source, advice, error, command, task, kept } = lesson;
  const counts = { hits: lesson.hits + lesson.peerHits, helped: lesson.helps + lesson.peerHelps };
  const times = { learned_at: iso(lesson.learnedAt), fades_at: kept ? null : iso(lesson.fadesAt) };
  const document = {
    id,
    state: stateOf(lesson),
    source,
    advice,
    error: error || null,
    command,
    task,
    ...counts,
    ...times,
  };
  return { document, sentence: describeLesson(lesson) };
}
