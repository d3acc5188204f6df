import { existsSync, mkdtempSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import * as v from "valibot";
import { paths } from "../config/paths.ts";
import { MINUTE } from "../system/clock.ts";
import { withoutCredentials } from "../system/credentials.ts";
import { environment } from "../system/environment.ts";
import { HekateError } from "../system/errors.ts";
import { parseJson } from "../system/files.ts";
import { run } from "../system/run.ts";
import { oneLine } from "../system/text.ts";
import { findClaude } from "./executable.ts";
import { loginToken } from "./login-token.ts";
import { accountFile } from "./user-setup.ts";
import { versionIn } from "./version.ts";

export type ClaudeCode = { path: string; version: string; loggedIn: boolean };

const statusSchema = v.fallback(v.object({ loggedIn: v.boolean() }), { loggedIn: false });

/** Asks Claude Code for its version, and whether an agent would have the user's login. Throws if it does not run. */
export async function inspectClaude(name: string, scratch: string): Promise<ClaudeCode> {
  const path = findClaude(name);
  // A key in the environment or a key helper in the settings would count as a login, and no agent gets those.
  const CLAUDE_CODE_OAUTH_TOKEN = loginToken();
  const env = {
    ...withoutCredentials(environment().variables, [], []),
    CLAUDE_CODE_OAUTH_TOKEN,
    ...scratchConfigDir(scratch),
  };
  const ask = (...args: string[]) => run([path, ...args], { cwd: scratch, env, timeoutMs: MINUTE });
  const [about, status] = await Promise.all([ask("--version"), ask("--setting-sources", "", "auth", "status")]);

  const version = versionIn(about.stdout);
  if (about.code !== 0 || !version) {
    const detail = oneLine(about.stderr + about.stdout) || `exit ${about.code}`;
    throw new HekateError(`${path} --version gave no version: ${detail}`, {
      hint: "install Claude Code again, or set [agents] claude to its path",
    });
  }
  return { path, version, loggedIn: v.parse(statusSchema, parseJson(status.stdout)).loggedIn };
}

/** If Claude Code has never run, any command creates its files in the user's home. This sends them to `scratch`. */
function scratchConfigDir(scratch: string): { CLAUDE_CONFIG_DIR?: string } {
  if (existsSync(accountFile())) return {};
  const folder = mkdtempSync(join(scratch, "claude-"));
  symlinkSync(resolve(paths.claudeDir(), ".credentials.json"), join(folder, ".credentials.json"));
  return { CLAUDE_CONFIG_DIR: folder };
}
