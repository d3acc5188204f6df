import { existsSync } from "node:fs";
import type { Context } from "../actions/action.ts";
import { type Config, loadConfig } from "../config/config.ts";
import { paths } from "../config/paths.ts";
import { readText } from "../config/read-text.ts";
import { type Db, openDatabase, openUntilExit } from "../store/database.ts";
import { logError } from "../store/error-log.ts";
import { environment } from "../system/environment.ts";
import { orUndefined } from "../system/errors.ts";
import { readIfPresent, writeAtomically } from "../system/files.ts";
import { once } from "../system/once.ts";
import { narrate } from "./output.ts";

/** The config and the database open at first use, because some commands must work without them or create no state. */
export function commandContext(): Context {
  const { role, worker, task, worktree, checkout } = environment();
  const config = once(() => loadConfig());
  const db = once(() => {
    // A broken config is reported before any state is created.
    config();
    return openUntilExit();
  });
  return {
    get config() {
      return config();
    },
    get db() {
      return db();
    },
    cwd: process.cwd(),
    actor: role || worker ? { kind: "agent", role: role ?? "script", task, worktree, checkout } : { kind: "user" },
    progress: narrate,
  };
}

/** For a command that runs for days. Returns the current config, or the last valid one while the file has an error. */
export function reloading(first: Config): () => Config {
  let config = first;
  return () => {
    // Other commands report the error.
    config = orUndefined(loadConfig) ?? config;
    return config;
  };
}

const lastGoodConfig = () => paths.cache("config.toml");

/** For a detached process. It can only log an error, and a mistake in the config must not stop a running epic. */
export async function inBackground(who: string, work: (db: Db, config: Config) => Promise<void>): Promise<void> {
  try {
    const config = configOrLastGood(who);
    await work(openDatabase(), config);
  } catch (error) {
    logError(who, error);
    throw error;
  }
}

function configOrLastGood(who: string): Config {
  try {
    const config = loadConfig();
    const text = existsSync(paths.config()) ? readText(paths.config()) : "";
    if (text !== readIfPresent(lastGoodConfig())) writeAtomically(lastGoodConfig(), text);
    return config;
  } catch (error) {
    if (!existsSync(lastGoodConfig())) throw error;
    logError(`${who} goes on with the last config that could be read`, error);
    return loadConfig(lastGoodConfig());
  }
}
