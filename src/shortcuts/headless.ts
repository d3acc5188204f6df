import { loadConfig } from "../config/config.ts";
import { logError, orLogged } from "../store/error-log.ts";
import { bundleOf } from "./bundle.ts";
import { mentionsIn } from "./mentions.ts";
import { fitToLimit } from "./overflow.ts";
import { loadRegistry } from "./registry.ts";
import { despiteDatabase, type Session, saveLoads } from "./session.ts";
import { placeAt } from "./sources.ts";

/** Leaves most of the smallest model's context for the task itself. */
const PROMPT_LIMIT = 100_000;

const PREFACE = {
  plan: "The epic names these shortcuts. Plan with them in mind, and write a shortcut's ~name in the description of each task that should use it.",
  exec: "Your work names these shortcuts. Follow them. Nobody attends this run, so where one calls for an answer, decide yourself.",
};

type Run = {
  checkout: string;
  mode: "plan" | "exec";
  /** The session that the prompt starts. The shortcuts are recorded as loaded in it. */
  session?: Session;
};

/** The bundles of the shortcuts in an epic's or a task's text, for a prompt that no person reads. */
export function bundlesIn(text: string, { checkout, mode, session }: Run): string {
  try {
    const mentions = mentionsIn(text);
    if (mentions.length === 0) return "";
    // If the config broke while the epic ran, only the folders that it names are lost.
    const folders = orLogged("shortcuts", () => loadConfig().shortcuts.folders) ?? [];
    const registry = loadRegistry(placeAt(checkout, folders));
    const audience = mode === "plan" ? "planner" : "agent";
    const { loaded, parts, misses } = bundleOf(mentions, registry, { mode, audience });
    if (session) despiteDatabase(() => saveLoads(session, loaded, "shortcut"));
    const notes = misses
      .filter(({ doubtful }) => !doubtful)
      .map(({ message, hint }) => `Not loaded: ${message} (${hint})`);
    return fitToLimit([...(parts.length > 0 ? [PREFACE[mode]] : []), ...notes, ...parts], PROMPT_LIMIT);
  } catch (error) {
    logError("shortcuts", error);
    return "";
  }
}
