import { type Config, loadConfig } from "../../config/config.ts";
import { paths } from "../../config/paths.ts";
import { maskEnvironment } from "../../memory/agent-events.ts";
import { commandKey } from "../../memory/commands.ts";
import { sentenceOf } from "../../memory/delivery.ts";
import { addLesson, forgetLesson, type Lesson, MAX_ADVICE, stateOf, tidy } from "../../memory/lessons.ts";
import { absorbArrivals } from "../../memory/peers.ts";
import { lessonsForError, listLessons, searchLessons } from "../../memory/recall.ts";
import { identifyRepository, type Repository } from "../../memory/repository.ts";
import { errorLines } from "../../memory/signature.ts";
import { syncShared } from "../../redis/sync.ts";
import { type Db, openDatabase } from "../../store/database.ts";
import { formatDuration, iso } from "../../system/clock.ts";
import { environment } from "../../system/environment.ts";
import { badInput } from "../../system/errors.ts";
import { count, listSome, oneLine } from "../../system/text.ts";
import { command, jsonFlag } from "../command.ts";
import { columns, narrate, report } from "../output.ts";
import { choice } from "../parse.ts";

const ACTIONS = ["list", "search", "add", "forget"] as const;
const OPERANDS: Record<string, string> = { search: '"words or an error"', add: '"what to know"', forget: "ID" };

type Memory = { db: Db; config: Config; repository: Repository };

export default command({
  summary: "List, search, add or forget what agents have learned in this repository",
  examples: [
    "hekate memory list",
    "hekate memory search \"Cannot find module 'pg'\"",
    "hekate memory add 'Run `npm run codegen` after a change to schema.graphql'",
    'hekate memory add "Start the database first" --error ECONNREFUSED --command "npm test"',
    "hekate memory forget 3fa9",
  ],
  args: {
    action: { type: "positional", required: false, valueHint: ACTIONS.join("|"), description: "By default, list" },
    text: { type: "positional", required: false, description: "What to search for or add, or the id to forget" },
    error: { type: "string", valueHint: "TEXT", description: "add: give the lesson after an error like this" },
    command: { type: "string", valueHint: "CMD", description: "add: give the lesson before this command" },
    limit: { type: "string", valueHint: "N", description: "list, search: how many to show (50; 0 for all)" },
    ...jsonFlag,
  },
  async run(args) {
    const { text = "", limit = "50", json } = args;
    const action = choice("action of hekate memory", args.action ?? "list", ACTIONS);
    checkUsage(action, text, limit, args.error ?? args.command);
    const config = loadConfig();
    using db = openDatabase();
    const repository = await identifyRepository(db, process.cwd());
    await syncShared(db, config.redis.url);
    absorbArrivals(db);
    const memory = { db, config, repository };

    if (action === "list" || action === "search") {
      const all = action === "list" ? listLessons(db, repository) : search(memory, text);
      const shown = all.slice(0, Number(limit) || Infinity);
      const none = action === "list" ? "No lessons yet in this repository." : "No lesson matches.";
      report(json, { lessons: shown.map(documentOf), total: all.length }, all.length > 0 ? tableOf(shown) : none);
      if (shown.length < all.length) narrate.log(`${count(all.length - shown.length, "more lesson")}: add --limit 0`);
      return;
    }
    const lesson = action === "add" ? add(memory, text, args.error, args.command) : forget(memory, text);
    const redis = await syncShared(db, config.redis.url);
    if (redis.kind === "away") narrate.warn(`other machines will hear of this when Redis is back (${redis.reason})`);
    report(json, documentOf(lesson), `${action === "add" ? "Added" : "Forgot"} ${lesson.id}: ${sentenceOf(lesson)}`);
  },
});

function checkUsage(action: string, text: string, limit: string, trigger: string | undefined): void {
  const operand = OPERANDS[action];
  if (operand && !oneLine(text)) {
    throw badInput(`hekate memory ${action} needs an argument`, `hekate memory ${action} ${operand}`);
  }
  if (!operand && text) throw badInput("hekate memory list takes no text", "use hekate memory search");
  if (trigger !== undefined && action !== "add") {
    throw badInput("--error and --command go only with add", "see hekate memory --help");
  }
  if (!/^\d+$/.test(limit))
    throw badInput(`--limit must be a whole number, not "${oneLine(limit, 40)}"`, "0 shows all");
}

/** What an agent would be given after this error comes first. */
function search({ db, repository }: Memory, text: string): Lesson[] {
  const found = [...lessonsForError(db, repository, errorLines(text)), ...searchLessons(db, repository, text)];
  return [...new Map(found.map((lesson) => [lesson.id, lesson])).values()];
}

function add({ db, config, repository }: Memory, advice: string, output?: string, typed?: string): Lesson {
  const isAgent = Boolean(environment().role);
  if (isAgent) maskEnvironment();
  const { length } = tidy(advice, Infinity);
  if (length > MAX_ADVICE) {
    const message = `a lesson holds at most ${MAX_ADVICE} characters, and this has ${length}; nothing was added`;
    throw badInput(message, "shorten it, or add it as several lessons");
  }
  const error = output && errorLines(output);
  if (output !== undefined && !error) {
    throw badInput("--error holds nothing to know an error by; nothing was added", "give the line with the message");
  }
  // An agent's word is no developer's: it fades unless it helps, and brings back nothing that was forgotten.
  const source = isAgent ? "summary" : "user";
  const command = typed && commandKey(typed, environment().worktree);
  const lesson = addLesson(db, config.memory, { repository, source, advice, error, command });
  if (lesson) return lesson;
  if (config.memory.enabled)
    throw badInput("this lesson was forgotten; nothing was added", "only the user can add it back");
  throw badInput("memory is switched off; nothing was added", `set enabled = true under [memory] in ${paths.config()}`);
}

function forget({ db, repository }: Memory, prefix: string): Lesson {
  const fitting = listLessons(db, repository).filter(({ id }) => id.startsWith(prefix.trim().toLowerCase()));
  const [lesson] = fitting;
  if (!lesson) throw badInput(`this repository has no lesson ${oneLine(prefix, 40)}`, "see hekate memory list");
  if (fitting.length > 1) {
    const message = `${prefix} could be ${listSome(fitting.map(({ id }) => id))}; nothing was forgotten`;
    throw badInput(message, "give more of the id");
  }
  forgetLesson(db, lesson);
  return lesson;
}

function documentOf(lesson: Lesson) {
  const { id, source, advice, error, command, task, kept } = lesson;
  return {
    ...{ id, state: stateOf(lesson), source, advice, error: error || null, command, task },
    hits: lesson.hits + lesson.peerHits,
    helped: lesson.helps + lesson.peerHelps,
    learned_at: iso(lesson.learnedAt),
    fades_at: kept ? null : iso(lesson.fadesAt),
  };
}

function tableOf(lessons: Lesson[]): string {
  const rows = lessons.map((lesson) => {
    const { id, state, hits, helped } = documentOf(lesson);
    return [id, state, formatDuration(Date.now() - lesson.learnedAt), `${hits}`, `${helped}`, sentenceOf(lesson)];
  });
  return columns([["ID", "STATE", "AGE", "HITS", "HELPED", "LESSON"], ...rows]);
}
