import { existsSync } from "node:fs";
import { type Config, loadConfig } from "../config/config.ts";
import { paths } from "../config/paths.ts";
import { readText } from "../config/read-text.ts";
import { reconcile } from "../scheduler/reconcile.ts";
import { type Db, openDatabase } from "../store/database.ts";
import { logError } from "../store/error-log.ts";
import { readIfPresent, writeAtomically } from "../system/files.ts";

export type Home = { db: Db; config: Config };

const lastGoodConfig = () => paths.cache("config.toml");

/** The config and the state as they are. */
export function openHome(): Home {
  const config = loadConfig();
  return { config, db: openDatabase() };
}

/** The same, after taking up whatever was left when processes died. */
export async function openReconciled(): Promise<Home> {
  const home = openHome();
  await reconcile(home.db, home.config);
  return home;
}

/** For a detached process, which has nobody to tell: a slip in the config must not end a night's work. */
export function openForBackground(who: string): Home {
  try {
    return { config: lastingConfig(who), db: openDatabase() };
  } catch (error) {
    logError(who, error);
    throw error;
  }
}

function lastingConfig(who: string): Config {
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
