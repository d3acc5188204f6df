import * as v from "valibot";
import type { Config } from "../config/config.ts";
import type { ConfigFile } from "../config/schema.ts";
import type { Db } from "../store/database.ts";
import { environment } from "../system/environment.ts";
import { once } from "../system/once.ts";
import { hookConfig, hookSettings } from "./config.ts";

// A field of an unexpected type counts as absent, so that one bad field cannot switch the guard off.
const optionalText = v.fallback(v.optional(v.string()), undefined);

export const payloadSchema = v.looseObject({
  hook_event_name: v.string(),
  session_id: v.fallback(v.string(), ""),
  cwd: v.fallback(v.string(), () => process.cwd()),
  transcript_path: optionalText,
  source: optionalText,
  reason: optionalText,
  prompt: optionalText,
  message: optionalText,
  error: optionalText,
  last_assistant_message: optionalText,
  stop_hook_active: v.fallback(v.boolean(), false),
  tool_name: optionalText,
  tool_input: v.fallback(v.record(v.string(), v.unknown()), {}),
  tool_response: v.optional(v.unknown()),
});
export type Payload = v.InferOutput<typeof payloadSchema>;

/** A Claude Code run that Hekate started. Only an agent has a task and a worktree. */
export type Inside = { role: string; worker: string; task: string | undefined; worktree: string | undefined };

export type HookCall = {
  payload: Payload;
  /** Undefined in the user's own session. */
  inside: Inside | undefined;
  /** The user's config, or when it is broken the defaults, with no provider, events URL or memory. */
  config(): Config;
  /** The parsed config file, if it is valid. Much cheaper than `config`, because providers are not resolved. */
  settings(): ConfigFile | undefined;
  /** The database if there is one. It is never created. */
  read(): Db | undefined;
  /** The database, created if need be. */
  write(): Db;
};

export type Reply = {
  /** For the model. */
  context?: string;
  /** For the user. */
  notice?: string;
  /** PreToolUse: the call does not run, and the model reads this. */
  deny?: string;
  /** PreToolUse: the user is asked first. */
  ask?: string;
  /** PreToolUse: the call runs with this input. */
  input?: Record<string, unknown>;
  /** PermissionRequest: the call runs. */
  permit?: true;
  /** UserPromptSubmit: no model is called, and the user reads this. Stop: the model reads it and goes on. */
  block?: string;
  /** Ends the whole run. */
  stop?: string;
};

/** One feature's part in an event. */
export type Step = (call: HookCall) => Reply | undefined | Promise<Reply | undefined>;

/** A hook would rather lose one write than hold up the session. */
const WAIT_MS = 2000;

/** Most hooks in a user's session never open the database, and so need not load SQLite. */
const store = (): typeof import("../store/database.ts") => require("../store/database.ts");

export function hookCall(payload: Payload): HookCall & { close(): void } {
  const { role, task, worktree, worker } = environment();
  const settings = once(hookSettings);
  let db: Db | undefined;
  return {
    payload,
    inside: role || worker ? { role: role ?? "script", worker: worker ?? "", task, worktree } : undefined,
    config: once(() => hookConfig(settings())),
    settings,
    read: () => (db ??= store().openIfPresent({ waitMs: WAIT_MS })),
    write: () => (db ??= store().openDatabase({ waitMs: WAIT_MS })),
    close: () => db?.close(),
  };
}
