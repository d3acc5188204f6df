// The four points in an agent's work at which memory acts. The first three may return a note for the model.
import type { MemorySettings } from "../config/schema.ts";
import { type Db, transaction } from "../store/database.ts";
import { environment } from "../system/environment.ts";
import { rememberSecret } from "../system/redact.ts";
import { commandKey, isReadOnly } from "./commands.ts";
import { creditFollowed, creditLessons, giveLessons } from "./delivery.ts";
import { type Action, recordFailure, recordSuccess } from "./evidence.ts";
import { addLesson, redactedLine } from "./lessons.ts";
import { importPeerLessons } from "./peers.ts";
import { lessonsForCommand, lessonsForError, lessonsForTask } from "./recall.ts";
import { identifyRepository, knownRepository } from "./repository.ts";
import { errorLines } from "./signature.ts";

export type Agent = {
  db: Db;
  settings: MemorySettings;
  session: string;
  task: string | undefined;
  worktree: string;
  /** The user's checkout, which outlives the worktree. */
  checkout: string;
  readTask(): Promise<{ title: string; description: string; files: string[] } | undefined>;
};

/** How many of other machines' lessons are imported at once. A tool call must stay fast. */
const IMPORT_LIMITS = { perCall: 25, atStart: 2000 };

export async function atTaskStart(agent: Agent): Promise<string | undefined> {
  const { db } = agent;
  const repository = await identifyRepository(db, agent.checkout);
  importPeerLessons(db, IMPORT_LIMITS.atStart);
  const task = await agent.readTask();
  if (!task) return undefined;
  const about = [task.title, ...task.files, task.description].join(" ");
  return giveLessons(db, agent, "start", lessonsForTask(db, repository, about));
}

export async function beforeCommand(agent: Agent, typed: string): Promise<string | undefined> {
  const { db } = agent;
  importPeerLessons(db, IMPORT_LIMITS.perCall);
  const repository = await knownRepository(db, agent.checkout);
  return giveLessons(db, agent, "command", lessonsForCommand(db, repository, commandKey(typed, agent.worktree)));
}

export async function afterFailure(agent: Agent, typed: string, output: string): Promise<string | undefined> {
  const { db } = agent;
  maskEnvironment();
  const command = redactedLine(commandKey(typed, agent.worktree));
  // Read-only commands often fail harmlessly, as when grep finds no match.
  if (isReadOnly(command) && !command.startsWith("git ")) return undefined;
  importPeerLessons(db, IMPORT_LIMITS.perCall);
  const error = errorLines(output);
  const lessons = lessonsForError(db, await knownRepository(db, agent.checkout), error);
  return transaction(db, () => {
    recordFailure(db, agent.session, command, error, lessons);
    return giveLessons(db, agent, "error", lessons);
  });
}

export async function afterSuccess(agent: Agent, done: Action): Promise<void> {
  const { db, session, worktree } = agent;
  maskEnvironment();
  const action =
    "command" in done
      ? { ...done, command: redactedLine(commandKey(done.command, worktree)) }
      : { ...done, file: done.file.replace(`${worktree}/`, "") };
  if ("command" in action) creditFollowed(db, agent, action.command);

  for (const { matched, ...fix } of recordSuccess(db, session, action)) {
    const repository = await knownRepository(db, agent.checkout);
    const task = await agent.readTask();
    const topic = task && [task.title, ...task.files].join(" ");
    creditLessons(db, agent, matched);
    addLesson(db, agent.settings, { repository, source: "fix", ...fix, topic, task: agent.task, session });
  }
}

/** Marks the values of secret-looking variables for redaction: no pattern finds them, and a command may print them. */
export function maskEnvironment(): void {
  for (const [name, value = ""] of Object.entries(environment().variables)) {
    if (/(?:KEY|TOKEN|SECRET|PASSWORD)$/i.test(name)) rememberSecret(value);
  }
}
