import { join } from "node:path";
import { environment } from "../system/environment.ts";

export function userHome(): string {
  return environment().userHome;
}

/** A path as people write it, with `~` or `$HOME` at its start spelt out. */
export function withHome(path: string, home = userHome()): string {
  return path.replace(/^(~|\$HOME|\$\{HOME\})(?=\/|$)/, () => home);
}

const configDir = () => environment().configDir;
const stateDir = () => environment().stateDir;

/** Hekate's files and folders. Asking for a path does not create it. */
export const paths = {
  configDir,
  config: () => join(configDir(), "config.toml"),
  keys: () => join(configDir(), "keys"),
  key: (provider: string) => join(configDir(), "keys", provider),

  remoteSecret: () => join(configDir(), "keys", "remote-secret"),
  stateDir,
  database: () => join(stateDir(), "hekate.db"),
  cache: (name: string) => join(stateDir(), "cache", name),
  lock: (name: string) => join(stateDir(), "locks", name),
  /** Held while an epic is offered, accepted or fetched. */
  remoteEpicLock: (epic: string) => join(stateDir(), "locks", `remote-epic-${epic}`),
  /** Held for as long as `hekate worker` runs. */
  remoteWorkerLock: () => join(stateDir(), "locks", "remote-worker"),
  /** Files that live only as long as one worker. */
  worker: (id: string) => join(stateDir(), "workers", id),
  errorLog: () => join(stateDir(), "logs", "hekate.log"),
  logs: (epic = "") => join(stateDir(), "logs", epic),
  worktrees: (epic = "") => join(stateDir(), "worktrees", epic),

  /** Copies of what an epic's set-up installed, for its other worktrees. */
  installs: (epic = "") => join(stateDir(), "installs", epic),
  /** Which of Codex's threads a conversation is. */
  thread: (session = "") => join(stateDir(), "threads", session),
  claudeDir: () => environment().variables.CLAUDE_CONFIG_DIR || join(userHome(), ".claude"),
};
