import { loadConfig } from "../config/config.ts";
import { logError } from "../store/error-log.ts";
import { bundleOf } from "./bundle.ts";
import { mentionsIn } from "./mentions.ts";
import { withinRoom } from "./overflow.ts";
import { loadRegistry } from "./registry.ts";
import { despiteDatabase, type Session, saveLoads } from "./session.ts";
import { placeAt } from "./sources.ts";

/** A prompt has no cap, but the task must still have most of the smallest model's context. */
const PROMPT_ROOM = 100_000;

const PREFACE = {
  plan: "The epic names these shortcuts. Plan with them in mind, and write a shortcut's ~name in the description of each task that should use it.",
  exec: "Your work names these shortcuts. Follow them. Nobody attends this run, so where one calls for an answer, decide yourself.",
};

type Run = {
  checkout: string;
  mode: "plan" | "exec";
  /** The conversation that the prompt starts, in which they then count as loaded. */
  session?: Session;
};

/** The bundles of the shortcuts in an epic's or a task's text, for a prompt that no person reads. */
export function bundlesIn(text: string, { checkout, mode, session }: Run): string {
  try {
    const mentions = mentionsIn(text);
    if (mentions.length === 0) return "";
    const registry = loadRegistry(placeAt(checkout, configuredFolders()));
    const audience = mode === "plan" ? "planner" : "agent";
    const { loaded, parts, misses } = bundleOf(mentions, registry, { mode, audience });
    if (session) despiteDatabase(() => saveLoads(session, loaded, "shortcut"));
    const notes = misses
      .filter(({ doubtful }) => !doubtful)
      .map(({ message, hint }) => `Not loaded: ${message} (${hint})`);
    return withinRoom([...(parts.length > 0 ? [PREFACE[mode]] : []), ...notes, ...parts], PROMPT_ROOM);
  } catch (error) {
    logError("shortcuts", error);
    return "";
  }
}

/** A config that was broken while the epic ran costs only the folders that it names. */
function configuredFolders(): string[] {
  try {
    return loadConfig().shortcuts.folders;
  } catch (error) {
    logError("shortcuts", error);
    return [];
  }
}
