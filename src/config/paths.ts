import { join, resolve } from "node:path";

export function userHome(): string {
  return process.env.HOME ?? "/";
}

/** A path as people write it, with `~` or `$HOME` at its start spelt out. */
export function withHome(path: string, home = userHome()): string {
  return path.replace(/^(~|\$HOME|\$\{HOME\})(?=\/|$)/, () => home);
}

function folder(xdgVariable: string, fallback: string): string {
  const home = process.env.HEKATE_HOME;
  if (home) {
    // Workers and agents run in other folders, so they must inherit it as an absolute path.
    process.env.HEKATE_HOME = resolve(home);
    return process.env.HEKATE_HOME;
  }
  const xdg = process.env[xdgVariable];
  return join(xdg?.startsWith("/") ? xdg : join(userHome(), fallback), "hekate");
}

const configDir = () => folder("XDG_CONFIG_HOME", ".config");
const stateDir = () => folder("XDG_STATE_HOME", ".local/state");

/** Where everything is. Each is computed when asked for, and none is created by asking. */
export const paths = {
  configDir,
  config: () => join(configDir(), "config.toml"),
  keys: () => join(configDir(), "keys"),
  key: (provider: string) => join(configDir(), "keys", provider),

  stateDir,
  database: () => join(stateDir(), "hekate.db"),
  cache: (name: string) => join(stateDir(), "cache", name),
  lock: (name: string) => join(stateDir(), "locks", name),
  /** Files that live only as long as one worker. */
  worker: (id: string) => join(stateDir(), "workers", id),
  faultLog: () => join(stateDir(), "logs", "hekate.log"),
  logs: (epic = "") => join(stateDir(), "logs", epic),
  worktrees: (epic = "") => join(stateDir(), "worktrees", epic),

  claudeDir: () => process.env.CLAUDE_CONFIG_DIR || join(userHome(), ".claude"),
};
