import { type Environment, environment } from "./environment.ts";
import { maskKnown } from "./redact.ts";

const CREDENTIAL =
  /(^|_)(TOKEN|SECRETS?|PASSWORD|PASSWD|PASSPHRASE|CREDENTIALS?|APIKEY|(API|ACCESS|PRIVATE)_KEY)(_|$)|(_KEY|_PAT|_AUTH|_PASS|_PWD|PASSWORD|AUTHTOKEN)$|^(AWS_|AZURE_|SSH_AUTH_SOCK$|KUBECONFIG$|HEKATE_REDIS_URL$)/i;

const PROVIDER_CHOICE =
  /^(ANTHROPIC_(BASE_URL|API_KEY|AUTH_TOKEN|UNIX_SOCKET|(DEFAULT_\w+_|SMALL_FAST_)?MODEL)|CLAUDE_CODE_(OAUTH_TOKEN|SUBAGENT_MODEL|USE_(BEDROCK|VERTEX|FOUNDRY|MANTLE|GATEWAY|ANTHROPIC_\w+)))$/;

/** Whether this variable tells Claude Code where requests go, with which key, or for which model. */
export const choosesProvider = (name: string) => PROVIDER_CHOICE.test(name);

/** Any of these may choose a back end, or tell Claude Code that it is nested in another session. */
const CLAUDE = /^(ANTHROPIC_|CLAUDE)/;
const CLAUDE_PREFERENCE =
  /^CLAUDE_(CONFIG_DIR$|CODE_(DISABLE_|CLIENT_CERT$|CERT_STORE$|PROXY_RESOLVES_HOSTS$|TMPDIR$|SHELL$|MAX_OUTPUT_TOKENS$))/;

/** Set when git runs a hook or an alias; they would point every git command at that repository. */
const GIT_LOCATION = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|OBJECT_DIRECTORY|NAMESPACE)$/;

/** These identify one agent or script, so another must never inherit them. */
const OWN = /^HEKATE_(ROLE|TASK|WORKTREE|REPO|EPIC|SCRIPT|HOOK_MARK|THREAD_FILE|PERMITS_TOOLS)$/;

/**
 * The environment for code that a model wrote or runs: no credential unless it is `allowed`, and never a provider's
 * key, whether under its own name (`withheld`) or as a known value under any other.
 */
export function withoutCredentials(env: Environment, allowed: string[], withheld: string[]): Environment {
  return Object.fromEntries(
    Object.entries(env).filter(([name, value = ""]) => {
      if (withheld.includes(name) || OWN.test(name) || GIT_LOCATION.test(name) || maskKnown(value) !== value)
        return false;
      if (allowed.includes(name)) return !choosesProvider(name);
      return CLAUDE.test(name) ? CLAUDE_PREFERENCE.test(name) : !CREDENTIAL.test(name);
    }),
  );
}

/** The environment for the user's own tools, such as git: all of it, less providers' keys and git's location. */
export function withoutKeys(env = environment().variables): Environment {
  return Object.fromEntries(
    Object.entries(env).filter(([name, value = ""]) => !GIT_LOCATION.test(name) && maskKnown(value) === value),
  );
}
