import { type Environment, environment } from "./environment.ts";
import { maskKnown } from "./redact.ts";

const CREDENTIAL =
  /(^|_)(TOKEN|SECRETS?|PASSWORD|PASSWD|PASSPHRASE|CREDENTIALS?|APIKEY|(API|ACCESS|PRIVATE)_KEY)(_|$)|(_KEY|_PAT|_AUTH|_PASS|_PWD|PASSWORD|AUTHTOKEN)$|^(AWS_|AZURE_|SSH_AUTH_SOCK$|KUBECONFIG$|HEKATE_REDIS_URL$)/i;

/** These choose a back end, or tell Claude Code that it is nested in another session. */
const CLAUDE = /^(ANTHROPIC_|CLAUDE)/;
const CLAUDE_PREFERENCE = /^CLAUDE_(CONFIG_DIR$|CODE_(DISABLE_|CLIENT_CERT$|TMPDIR$|SHELL$|MAX_OUTPUT_TOKENS$))/;

/** Set when git runs a hook or an alias; they would point every git command at that repository. */
const GIT_LOCATION = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|OBJECT_DIRECTORY|NAMESPACE)$/;

/** These identify one agent or script, so another must never inherit them. */
const OWN = /^HEKATE_(ROLE|TASK|WORKTREE|REPO|EPIC|SCRIPT)$/;

/**
 * The environment for code that a model wrote or runs: no credential unless it is `allowed`, and never a provider's
 * key, whether under its own name (`withheld`) or as a known value under any other.
 */
export function withoutCredentials(env: Environment, allowed: string[], withheld: string[]): Environment {
  return Object.fromEntries(
    Object.entries(env).filter(([name, value = ""]) => {
      if (withheld.includes(name) || OWN.test(name) || GIT_LOCATION.test(name) || maskKnown(value) !== value)
        return false;
      if (CLAUDE.test(name)) return CLAUDE_PREFERENCE.test(name);
      return allowed.includes(name) || !CREDENTIAL.test(name);
    }),
  );
}

/** The environment for the user's own tools, such as git: all of it, less providers' keys and git's location. */
export function withoutKeys(env = environment().variables): Environment {
  return Object.fromEntries(
    Object.entries(env).filter(([name, value = ""]) => !GIT_LOCATION.test(name) && maskKnown(value) === value),
  );
}
