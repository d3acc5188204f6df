import { paths } from "../config/paths.ts";
import { environment } from "../system/environment.ts";
import { readIfPresent } from "../system/files.ts";
import { shellQuote } from "../system/text.ts";

/** Claude Code gives its hooks and its shell no CLAUDE_CODE_OAUTH_TOKEN, so an epic that starts there needs this file. */
export const loginTokenFile = () => paths.key("claude-login");

export function loginToken(): string | undefined {
  return environment().variables.CLAUDE_CODE_OAUTH_TOKEN || readIfPresent(loginTokenFile())?.trim() || undefined;
}

/** A shell command that saves it. */
export const saveLoginToken = () =>
  `(umask 077; mkdir -p ${shellQuote(paths.keys())}; echo "$CLAUDE_CODE_OAUTH_TOKEN" > ${shellQuote(loginTokenFile())})`;
