import { join } from "node:path";
import { isCloud, PRESETS } from "../config/presets.ts";
import type { Provider } from "../config/providers.ts";
import type { Environment } from "../system/environment.ts";
import { HekateError } from "../system/errors.ts";
import { offerSecret } from "../system/secret-socket.ts";
import { SELF } from "../system/self.ts";
import { shellQuote } from "../system/text.ts";
import { cloudVariables } from "./cloud.ts";
import { loginToken } from "./login-token.ts";
import { policyAgainst } from "./policy.ts";

/** Each of these sends requests, or a credential, somewhere other than where the base URL says. */
const REDIRECTING_VARIABLES = [
  "ANTHROPIC_API_KEY",
  "ANTHROPIC_AUTH_TOKEN",
  "ANTHROPIC_CUSTOM_HEADERS",
  "ANTHROPIC_UNIX_SOCKET",
  ...[
    "BEDROCK",
    "VERTEX",
    "FOUNDRY",
    "MANTLE",
    "GATEWAY",
    "GATEWAY_AUTH",
    "ANTHROPIC_AWS",
    "ANTHROPIC_GOOGLE_CLOUD",
  ].map((name) => `CLAUDE_CODE_USE_${name}`),
];

/** A repository's settings could otherwise route the key through a proxy of their own. */
const NETWORK = ["HTTPS_PROXY", "HTTP_PROXY", "ALL_PROXY", "NO_PROXY"];

/** With no key at all, Claude Code would send the user's subscription token to the provider. */
const NO_KEY = "none";

export type Connection = Disposable & {
  /** For `--settings`, which beats the environment and every settings file. There, an empty string unsets. */
  settings: { apiKeyHelper: string; env: Record<string, string> };
  /** For the process itself. */
  env: Environment;
};

/** Claude Code needs them to reach the provider, but no script does. */
const CLIENT_KEY = ["CLAUDE_CODE_CLIENT_KEY", "CLAUDE_CODE_CLIENT_KEY_PASSPHRASE"];

/**
 * Ties a Claude Code run to one provider. The key goes through `apiKeyHelper`, which keeps it out of the agent's shell.
 * `session` holds the variables of the user's own Claude Code, credentials included.
 */
export function connect(
  provider: Provider,
  key: string | undefined,
  folder: string,
  env: Environment,
  session = env,
): Connection {
  const policy = policyAgainst(provider);
  if (policy) throw new HekateError(policy);
  const ticket = join(folder, "ticket.json");
  const login = provider.auth === "login";
  const cloud = isCloud(provider.auth) ? cloudVariables(provider.auth, session) : undefined;
  const offer = login || cloud ? undefined : offerSecret(key ?? NO_KEY, ticket);
  const clientKey = Object.fromEntries(CLIENT_KEY.map((name) => [name, session[name]]));
  // On Claude itself the aliases already name its own models.
  const alias = (model: string) => (provider.name === "claude" ? "" : model);
  const network = NETWORK.flatMap((upper) => {
    const lower = upper.toLowerCase();
    return [upper, lower].map((name) => [name, env[name] ?? env[upper] ?? env[lower] ?? ""]);
  });
  return {
    settings: {
      apiKeyHelper: offer ? [SELF, "_key", ticket].map(shellQuote).join(" ") : "",
      env: {
        ...Object.fromEntries([...REDIRECTING_VARIABLES.map((name) => [name, ""]), ...network]),
        ...(!login && { CLAUDE_CODE_OAUTH_TOKEN: "" }),
        ...(provider.context && { CLAUDE_CODE_MAX_CONTEXT_TOKENS: String(provider.context) }),
        // Deferred tools are an extension of Anthropic's, which compatible endpoints need not know.
        ...(provider.name !== "claude" && { ENABLE_TOOL_SEARCH: "false" }),
        // Some local servers, such as Ollama, answer 500 to a system message in the middle of a conversation.
        ...(!Object.hasOwn(PRESETS, provider.name) && { CLAUDE_CODE_MODEL_CAPABILITIES: "-mid_conv_system" }),
        // The user's config has let it through.
        ...(env !== session && { ANTHROPIC_CUSTOM_HEADERS: env.ANTHROPIC_CUSTOM_HEADERS ?? "" }),
        ANTHROPIC_BASE_URL: provider.baseUrl ?? "",
        ANTHROPIC_MODEL: provider.model,
        // Claude Code tells the model behind this alias that it is Claude Fable.
        ANTHROPIC_DEFAULT_FABLE_MODEL: "",
        ANTHROPIC_DEFAULT_OPUS_MODEL: alias(provider.model),
        ANTHROPIC_DEFAULT_SONNET_MODEL: alias(provider.model),
        ANTHROPIC_DEFAULT_HAIKU_MODEL: alias(provider.smallModel),
        ANTHROPIC_SMALL_FAST_MODEL: alias(provider.smallModel),
        CLAUDE_CODE_SUBAGENT_MODEL: alias(provider.model),
        // Otherwise a subagent that asks for Fable would send that name to the provider.
        CLAUDE_CODE_SUBAGENT_MODEL_FORCE: alias("1"),
        ...cloud?.pinned,
        ...provider.env,
      },
    },
    // Claude Code keeps the login's token out of its own shell, but not the others.
    env: { ...env, ...clientKey, ...cloud?.account, ...(login && { CLAUDE_CODE_OAUTH_TOKEN: loginToken() }) },
    [Symbol.dispose]: () => offer?.[Symbol.dispose](),
  };
}

/** Whether Claude Code can reach this provider, and so whether a session of the user's can go on there. */
export const isForClaudeCode = ({ runtime }: Provider) => runtime === "claude";
